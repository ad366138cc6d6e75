import { execFileSync } from "node:child_process";
/** Without what `npm run` sets, which would point an inner npm at this checkout. */
export const CLEAN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:config_(?:local_|global_)?prefix|package_|lifecycle_)/.test(name),
  ),
);

export function run(cwd: string, command: string, args: string[], env = {}) {
  return execFileSync(command, args, { cwd, env: { ...CLEAN_ENV, ...env }, encoding: "utf8", stdio: "pipe" });
}

export function commitAll(folder: string) {
  run(folder, "git", ["init", "--quiet"]);
  run(folder, "git", ["add", "--all"]);
  run(folder, "git", [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.invalid",
    "commit",
    "--quiet",
    "-m",
    "Test",
  ]);
  return run(folder, "git", ["rev-parse", "HEAD"]).trim();
}

import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith, ROOT } from "../support/adl.ts";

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

/** This project as a fresh clone has it, with the changes that are not committed yet. */
export function freshClone() {
  const folder = folderWith();
  const paths = run(ROOT, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const path of paths.filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, path), join(folder, path));
  return { folder, commit: commitAll(folder) };
}

/** Packs this checkout as it was last built, into a folder, and gives the tarball's path. */
export function pack(folder: string) {
  const printed = run(ROOT, "npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", folder]);
  return join(folder, printed.trim().split("\n").at(-1));
}

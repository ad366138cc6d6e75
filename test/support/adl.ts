import { execFile, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const ADL = join(ROOT, "dist/adl.cjs");

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** A folder with these files, removed when the test ends. */
export function folderWith(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "adl-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

/** Runs the built `adl`. */
export function adl(
  cwd: string,
  args: string[],
  options: { input?: string | Uint8Array; env?: NodeJS.ProcessEnv } = {},
) {
  const env = { ...process.env, ...options.env };
  const run = spawnSync(process.execPath, [ADL, ...args], {
    cwd,
    env,
    input: options.input,
    encoding: "utf8",
    maxBuffer: 2 ** 29,
  });
  return { status: run.status, stdout: run.stdout, stderr: run.stderr };
}

/** The same, for a test that serves what `adl` calls. */
export function adlAsync(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  return new Promise<ReturnType<typeof adl>>((resolve) => {
    const child = execFile(
      process.execPath,
      [ADL, ...args],
      { cwd, env: { ...process.env, ...env } },
      (_, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
}

/** The findings of `adl check`, as `file:line rule`. */
export function findings(cwd: string, ...args: string[]): string[] {
  const { stdout, stderr } = adl(cwd, ["check", "--format", "json", ...args]);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout).diagnostics.map(
    ({ file, line, rule }: Record<string, string>) => `${file}:${line} ${rule}`,
  );
}

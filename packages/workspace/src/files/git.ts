// Starts git. What it is asked is in repository.ts, about a checkout, and in history.ts, about its commits.

import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { errorCode, UsageError } from "./errors.ts";

export class GitError extends UsageError {
  constructor(
    message: string,
    /** What git said. Nothing if there is no git. */
    readonly output?: string,
  ) {
    super(message);
  }
}

export interface GitOptions {
  readonly input?: string;
  /** Variables to set, or with `undefined` to remove. */
  readonly env?: NodeJS.ProcessEnv;
}

/** A commit hook gets these for its own repository, and they would send a question about another one there. */
const HOOK_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

/** A partial clone would fetch a missing object, with a program that its configuration names. */
export const OFFLINE = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };

/** What git prints. It takes no lock, writes no index, and starts no file system monitor. */
export function runGit(folder: string, args: readonly string[], { input = "", env }: GitOptions = {}): Buffer {
  const inherited = Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.includes(name));
  const flags = ["-C", folder, "--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor="];
  const { error, status, stdout, stderr } = spawnSync("git", [...flags, ...args], {
    // Windows looks for a program in the working directory first, and would find a git.exe of the project's.
    cwd: dirname(process.execPath),
    env: { ...Object.fromEntries(inherited), ...env },
    input,
    maxBuffer: Infinity,
    windowsHide: true,
  });
  if (errorCode(error) === "ENOENT") throw new GitError("git is not on the PATH; install it (https://git-scm.com)");
  if (status === 0) return stdout;
  const output = error?.message ?? stderr.toString().trim();
  throw new GitError(`git ${args[0] ?? ""} failed: ${output}`, output);
}

/** The entries of what git prints with `-z`. */
export function entriesIn(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}

export type GitType = "file" | "executable" | "link" | "submodule";

const TYPES: Readonly<Record<string, GitType>> = { 100755: "executable", 120000: "link", 160000: "submodule" };

export function typeOfMode(mode: string): GitType {
  return TYPES[mode] ?? "file";
}

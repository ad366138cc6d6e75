// Reads a repository's history with git's plumbing, which changes neither the checkout nor git's own state.

import { spawnSync } from "node:child_process";
import { quote } from "@adl/model";
import { errorCode, UsageError } from "./errors.ts";
import { absolutePath } from "./paths.ts";

export interface Revision {
  /** The root of the checkout. */
  readonly top: string;
  readonly commit: string;
}

export interface TreeEntry {
  /** From the root of the checkout. */
  readonly path: string;
  readonly type: "file" | "executable" | "link" | "submodule";
  readonly id: string;
  readonly size: number;
}

const TYPES: Readonly<Record<string, TreeEntry["type"]>> = {
  100755: "executable",
  120000: "link",
  160000: "submodule",
};

function runGit(folder: string, args: readonly string[], input = ""): { output: Buffer; failure?: string } {
  const { error, status, stdout, stderr } = spawnSync("git", ["-C", folder, ...args], { input, maxBuffer: Infinity });
  if (errorCode(error) === "ENOENT")
    throw new UsageError("git is not on the PATH, and the earlier revision is read with it");
  if (error) throw error;
  return status === 0 ? { output: stdout } : { output: stdout, failure: stderr.toString().trim() };
}

function gitOutput(folder: string, args: readonly string[], input?: string): Buffer {
  const { output, failure } = runGit(folder, args, input);
  if (failure !== undefined) throw new UsageError(`git ${args[0] ?? ""} failed: ${failure}`);
  return output;
}

/** The commit at which the checkout around a folder left `base`. */
export function mergeBaseOf(folder: string, base: string): Revision {
  const answer = (...args: string[]): string | undefined => {
    const { output, failure } = runGit(folder, args);
    return failure === undefined ? output.toString().trim() : undefined;
  };
  // The way up, and not git's own path of the root, in which links are resolved.
  const { output, failure } = runGit(folder, ["rev-parse", "--show-cdup"]);
  if (failure !== undefined) throw new UsageError(`there is no git history to compare with; git says: ${failure}`);
  const named = answer("rev-parse", "--verify", "--quiet", "--end-of-options", `${base}^{commit}`);
  const commit = named && answer("merge-base", named, "HEAD");
  if (commit) return { top: absolutePath(folder, output.toString().trim()), commit };

  const problem = named ? `${quote(base)} has no commit in common with HEAD` : `git knows no revision ${quote(base)}`;
  if (answer("rev-parse", "--is-shallow-repository") === "true")
    throw new UsageError(
      `${problem}, and this clone is shallow; run "git fetch --unshallow", or in GitHub Actions check out with "fetch-depth: 0"`,
    );
  const remote = answer("rev-parse", "--verify", "--quiet", "--end-of-options", `origin/${base}`);
  const advice = remote
    ? `did you mean ${quote(`origin/${base}`)}?`
    : "name a branch, tag or commit, and fetch it first if it is on a remote";
  throw new UsageError(named ? problem : `${problem}; ${advice}`);
}

export function treeOf({ top, commit }: Revision): TreeEntry[] {
  const listing = gitOutput(top, ["ls-tree", "-r", "-z", "--long", "--full-tree", commit]).toString();
  return Array.from(
    listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g),
    ([, mode = "", id = "", size, path = ""]) => ({
      path,
      type: TYPES[mode] ?? "file",
      id,
      size: Number(size) || 0,
    }),
  );
}

/** The contents of files, in their order, for one start of git. */
export function readBlobs({ top }: Revision, entries: readonly TreeEntry[]): Uint8Array[] {
  const output = gitOutput(top, ["cat-file", "--batch"], entries.map(({ id }) => `${id}\n`).join(""));
  let next = 0;
  return entries.map(({ size }) => {
    const start = output.indexOf("\n", next) + 1;
    next = start + size + 1;
    return output.subarray(start, start + size);
  });
}

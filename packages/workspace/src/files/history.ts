// Which files of a checkout differ from a commit, and what they held. Git decides both, with the repository's own
// filters, so this is only for a checkout that the user trusts.

import { randomUUID } from "node:crypto";
import { quote } from "@adl/model";
import { UsageError } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import { entriesIn, GitError, OFFLINE, runGit, typeOfMode, type GitType } from "./git.ts";
import { absolutePath, childOf, relativePath } from "./paths.ts";

export interface Revision {
  /** The root of the checkout, with no link in it. */
  readonly top: string;
  readonly commit: string;
}

export interface ChangedFile {
  readonly path: string;
  /** Of its own repository, which may be a submodule. */
  readonly top: string;
  /** Nothing if the commit does not have it. */
  readonly before: { readonly type: GitType; readonly id: string } | undefined;
  /** It is, or was, a submodule whose files git cannot compare here. */
  readonly isOpaque?: boolean;
  readonly isUntracked?: boolean;
}

function answerOf(folder: string, ...args: string[]): string | undefined {
  try {
    return runGit(folder, args).toString().trim();
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

function commitNamed(folder: string, name: string): string | undefined {
  return answerOf(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`);
}

/** The commit at which the checkout around a folder left `base`. */
export function mergeBaseOf(folder: string, base: string): Revision {
  let top: string;
  try {
    top = absolutePath(runGit(folder, ["rev-parse", "--show-toplevel"]).toString().replace(/\n$/, ""));
  } catch (error) {
    if (!(error instanceof GitError) || error.output === undefined) throw error;
    throw new UsageError(`there is no git history to compare with; git says: ${error.output}`);
  }
  const named = commitNamed(top, base);
  const commit = named && answerOf(top, "merge-base", named, "HEAD");
  if (commit) return { top, commit };

  const problem = named ? `${quote(base)} has no commit in common with HEAD` : `git knows no revision ${quote(base)}`;
  if (answerOf(top, "rev-parse", "--is-shallow-repository") === "true")
    throw new UsageError(
      `${problem}, and this clone is shallow; run "git fetch --unshallow", or in GitHub Actions check out with "fetch-depth: 0"`,
    );
  const advice = commitNamed(top, `origin/${base}`)
    ? `did you mean ${quote(`origin/${base}`)}?`
    : "name a branch, tag or commit, and fetch it first if it is on a remote";
  throw new UsageError(named ? problem : `${problem}; ${advice}`);
}

/** The files that the commit in the making deletes, by absolute path. Git reads no file for this, and so runs no filter. */
export function stagedDeletions(folder: string): string[] {
  // `git commit -a` gives its hooks an index of their own.
  const env = { ...OFFLINE, GIT_INDEX_FILE: process.env.GIT_INDEX_FILE };
  const args = ["diff", "--cached", "--name-only", "--diff-filter=D", "--relative", "--no-renames", "-z"];
  return entriesIn(runGit(folder, args, { env })).map((name) => childOf(folder, name));
}

/** A line of `git status --porcelain=v2` for a tracked file that differs from the index, with the index's mode and id. */
const EDITED = /^1 .[^.] \S+ \d+ (\d+) \d+ \w+ (\w+) (.*)/s;
/** A line of `git ls-files -v --stage` for a file that is marked assume-unchanged or skip-worktree. */
const UNWATCHED = /^([hsS]) (100\d+) (\w+) 0\t(.*)/s;
const STAGED = /:(\d+) (\d+) (\w+) \w+ \w\0([^\0]*)\0/g;
const EVERY_CHANGE = ["-z", "--no-renames", "--ignore-submodules=none"];

/** Untracked files count as added. Another repository that only lies in the checkout is no part of it. */
export function changesSince({ top, commit }: Revision, disk: FileSystem): ChangedFile[] {
  const fileOf = (name: string, mode = "", id = ""): ChangedFile => {
    const before = /[^0]/.test(mode) ? { type: typeOfMode(mode), id } : undefined;
    return { path: childOf(top, name), top, before };
  };
  const files = new Map<string, ChangedFile>();
  for (const entry of entriesIn(runGit(top, ["status", "--porcelain=v2", "--untracked-files=all", ...EVERY_CHANGE]))) {
    const [, mode, id, name] = EDITED.exec(entry) ?? [];
    if (name !== undefined) files.set(name, fileOf(name, mode, id));
    else if (entry.startsWith("? ") && !entry.endsWith("/"))
      files.set(entry.slice(2), { ...fileOf(entry.slice(2)), isUntracked: true });
  }
  // Git does not look at these, but a host and a build do. One that a sparse checkout leaves out is not deleted.
  for (const entry of entriesIn(runGit(top, ["ls-files", "-z", "-v", "--stage"]))) {
    const [, mark, mode, id, name] = UNWATCHED.exec(entry) ?? [];
    if (name !== undefined && (mark === "h" || disk.lstat(childOf(top, name)))) files.set(name, fileOf(name, mode, id));
  }
  // The working tree may have undone what the index changes, and git goes by a file's size where a filter changes that.
  const uncertain = new Set(files.keys());
  const staged = runGit(top, ["diff-index", "--cached", "--raw", ...EVERY_CHANGE, commit, "--"]).toString();
  for (const [, mode, newMode = "", id, name = ""] of staged.matchAll(STAGED)) {
    const file = { ...fileOf(name, mode, id), isOpaque: typeOfMode(newMode) === "submodule" };
    files.set(name, file);
  }
  const undone = undoneAmong(
    [...uncertain].flatMap((name) => files.get(name) ?? []),
    disk,
  );
  return [...files.values()].flatMap((file) => (undone.has(file) ? [] : throughSubmodule(file, disk)));
}

function undoneAmong(files: readonly ChangedFile[], disk: FileSystem): Set<ChangedFile> {
  const alike = files.filter(({ path, before }) => {
    const stats = disk.lstat(path);
    return stats?.type === "file" && before?.type === (stats.executable ? "executable" : "file");
  });
  const contents = readEarlier(alike);
  return new Set([
    ...files.filter(({ path, before }) => !before && !disk.lstat(path)),
    ...alike.filter(({ path }, at) => contents[at]?.equals(disk.readBytes(path))),
  ]);
}

/** A submodule that is checked out, and has the earlier commit, stands for the files that differ in it. */
function throughSubmodule(file: ChangedFile, disk: FileSystem): ChangedFile[] {
  const { path, before } = file;
  if (before?.type !== "submodule") return [file];
  return disk.stat(childOf(path, ".git")) && commitNamed(path, before.id)
    ? changesSince({ top: path, commit: before.id }, disk)
    : [{ ...file, isOpaque: true }];
}

/** What a checkout of the commit would put in these files of one repository, for one start of git. */
export function readEarlier(files: readonly ChangedFile[]): Buffer[] {
  const [first] = files;
  if (!first) return [];
  // The size that git would print is that before the filters, so a mark parts the files instead.
  const mark = randomUUID();
  const lineOf = ({ top, path, before }: ChangedFile): string =>
    `${before?.id ?? ""} ${relativePath(top, path).replace(/[\r\n]/g, " ")}\n`;
  const output = runGit(first.top, ["cat-file", `--batch=${mark}`, "--filters"], { input: files.map(lineOf).join("") });
  let end = 0;
  return files.map(({ path }) => {
    const start = end + mark.length + 1;
    if (output.toString("latin1", end, start) !== `${mark}\n`)
      throw new GitError(`git does not have the earlier text of ${path}; fetch it first`, "");
    const next = output.indexOf(mark, start);
    end = next < 0 ? output.length : next;
    return output.subarray(start, end - 1);
  });
}

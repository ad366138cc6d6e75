// The files that git tracks, read from its index (see gitformat-index). Running git instead would run the programs that
// a repository's own configuration names, and fails where git is absent or the checkout is another user's.

import { reasonOf, UsageError } from "./errors.ts";
import type { FileSystem } from "./file-system.ts";
import { absolutePath, childOf, relativePath } from "./paths.ts";
import { readSourceFile } from "./read.ts";

const HEADER_BYTES = 12;
/** An entry's times, device, inode, mode, owner and size. */
const STAT_BYTES = 40;
const EXTENDED_FLAG = 0x4000;
/** The flags hold the length of a name, or all ones for a longer one. */
const NAME_LENGTH = 0xfff;

/** One working tree's tracked files. The index is read at the first question. */
export class GitIndex {
  /** As git sorts them: by their bytes, each of which is one character here. */
  private names: readonly string[] | undefined;

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly root: string,
  ) {}

  /** Whether git tracks a file, or anything in a folder. Throws a `UsageError` if the index cannot be read. */
  tracks(path: string): boolean {
    const names = (this.names ??= trackedNames(this.fileSystem, this.root));
    const name = Buffer.from(relativePath(this.root, path)).toString("latin1");
    return firstFrom(names, name) === name || firstFrom(names, `${name}/`)?.startsWith(`${name}/`) === true;
  }
}

function firstFrom(sorted: readonly string[], least: string): string | undefined {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? "") < least) low = middle + 1;
    else high = middle;
  }
  return sorted[low];
}

const listeners = new WeakMap<FileSystem, (message: string) => void>();

/** For an editor, which must go on: an index that cannot be read is reported to `warn`, and then tracks nothing. */
export function warnOfUnreadableIndex(fileSystem: FileSystem, warn: (message: string) => void): void {
  listeners.set(fileSystem, warn);
}

/** Each of the many projects in one repository asks about the same index. */
const lastRead = new WeakMap<FileSystem, { readonly stamp: string; readonly names: readonly string[] }>();

/** In a submodule or a second working tree, .git is a file that names the folder. Working trees share the common one. */
function gitFoldersOf(fileSystem: FileSystem, root: string): { own: string; common: string } {
  const named = (folder: string, name: string): string =>
    fileSystem.stat(childOf(folder, name))?.type === "file"
      ? readSourceFile(fileSystem, childOf(folder, name)).text.trim()
      : "";
  const own = absolutePath(root, /^gitdir: (.*)/.exec(named(root, ".git"))?.[1] ?? ".git");
  return { own, common: absolutePath(own, named(own, "commondir")) };
}

/** The patterns that one checkout keeps out of git, for files that are nobody else's to see. */
export function privatePatternsOf(fileSystem: FileSystem, root: string): string {
  return readSourceFile(fileSystem, childOf(gitFoldersOf(fileSystem, root).common, "info/exclude")).text;
}

function trackedNames(fileSystem: FileSystem, root: string): readonly string[] {
  const { own: gitFolder, common } = gitFoldersOf(fileSystem, root);
  const stats = fileSystem.stat(childOf(gitFolder, "index"));
  if (stats?.type !== "file") return [];
  const stamp = `${gitFolder} ${stats.modified} ${stats.size}`;
  const known = lastRead.get(fileSystem);
  if (known?.stamp === stamp) return known.names;
  const config = readSourceFile(fileSystem, childOf(common, "config")).text;
  const names = readIndex(fileSystem, gitFolder, /^\s*objectformat\s*=\s*sha256/im.test(config) ? 32 : 20);
  lastRead.set(fileSystem, { stamp, names });
  return names;
}

function readIndex(fileSystem: FileSystem, gitFolder: string, hashBytes: number): string[] {
  const read = (name: string): IndexFile => {
    const path = childOf(gitFolder, name);
    return parseIndex(Buffer.from(fileSystem.readBytes(path, fileSystem.stat(path)?.size)), hashBytes);
  };
  try {
    const { names, shared } = read("index");
    // A split index keeps most names in a second file. Those removed since it was written still count as tracked.
    return shared === undefined ? names : [...names, ...read(`sharedindex.${shared}`).names].sort();
  } catch (error) {
    // Either guess is wrong: one passes over tracked files, and the other builds what was meant to stay private.
    const message =
      `cannot read ${childOf(gitFolder, "index")} (${error instanceof RangeError ? "it is damaged" : reasonOf(error)}), ` +
      "so it is not known which ignored files git tracks; to make it anew, remove it and run git reset";
    const warn = listeners.get(fileSystem);
    if (!warn) throw new UsageError(message);
    warn(message);
    return [];
  }
}

interface IndexFile {
  readonly names: string[];
  readonly shared: string | undefined;
}

/** Throws a `RangeError` if the bytes are not an index. */
function parseIndex(bytes: Buffer, hashBytes: number): IndexFile {
  const version = bytes.readUInt32BE(4);
  if (bytes.toString("latin1", 0, 4) !== "DIRC" || version < 2 || version > 4) throw new RangeError();
  const names: string[] = [];
  let at = HEADER_BYTES;
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const entry = at;
    at += STAT_BYTES + hashBytes;
    const flags = bytes.readUInt16BE(at);
    at += flags & EXTENDED_FLAG ? 4 : 2;
    let prefix = "";
    if (version === 4) {
      // The name is the one before, less this many bytes, and then its own.
      let dropped = -1;
      do dropped = (dropped + 1) * 128 + (bytes.readUInt8(at) & 0x7f);
      while (bytes.readUInt8(at++) & 0x80);
      const previous = names.at(-1) ?? "";
      prefix = previous.slice(0, previous.length - dropped);
    }
    const end = bytes.indexOf(0, at);
    const name = prefix + bytes.toString("latin1", at, end);
    if (end < 0 || Math.min(name.length, NAME_LENGTH) !== (flags & NAME_LENGTH)) throw new RangeError();
    names.push(name);
    // Before version 4, an entry is padded to a multiple of eight bytes.
    at = version === 4 ? end + 1 : end + 8 - ((end - entry) % 8);
  }
  let shared: string | undefined;
  for (; at + 8 <= bytes.length - hashBytes; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (bytes.toString("latin1", at, at + 4) === "link") shared = bytes.toString("hex", at + 8, at + 8 + hashBytes);
  }
  // Only the checksum is left, and only a split index has entries without a name.
  if (at !== bytes.length - hashBytes || (shared === undefined && names.includes(""))) throw new RangeError();
  // A hash of zeros names no file.
  return { names, shared: shared !== undefined && /[^0]/.test(shared) ? shared : undefined };
}

// The disk, through Node. No other file of the package uses node:fs.
import {
  accessSync,
  chmodSync,
  chownSync,
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
  type Dirent,
  type Stats,
} from "node:fs";
import { tmpdir } from "node:os";
import { folderOf } from "@adl/model";
import { errorCode } from "./errors.ts";
import type { FileStats, FileSystem, FileType, ScratchFile } from "./file-system.ts";
import { withSlashes } from "./paths.ts";
import { GitRepository } from "./repository.ts";

export const nodeFileSystem: FileSystem = {
  stat: (path) => toFileStats(statOrNothing(path)),
  lstat: (path) => toFileStats(lstatOrNothing(path)),
  realPath,
  list: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, type: typeOf(entry) })),
  readBytes: (path, limit) => (limit === undefined ? readFileSync(path) : readStart(path, limit)),
  readLink: (path) => withSlashes(readlinkSync(path)),
  repositoryAt: (top) => new GitRepository(top),
  openScratch,
  createFile: (path, content, options) =>
    writeFileSync(path, content, { flag: "wx", mode: options?.executable ? 0o777 : 0o666 }),
  replaceFile,
  makeFolder,
  rename: renameSync,
  remove(path, { recursive = false } = {}) {
    if (!recursive && lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) rmdirSync(path);
    else rmSync(path, { recursive, force: true });
  },
};

export function readProcessInput(): Uint8Array {
  return readFileSync(0);
}

function typeOf(entry: Dirent | Stats): FileType {
  return entry.isFile() ? "file" : entry.isDirectory() ? "folder" : entry.isSymbolicLink() ? "link" : "other";
}

function toFileStats(stats: Stats | undefined): FileStats | undefined {
  return (
    stats && { type: typeOf(stats), size: stats.size, executable: (stats.mode & 0o100) !== 0, modified: stats.mtimeMs }
  );
}

function statOrNothing(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function lstatOrNothing(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    // A file may stand where a folder was.
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

function realPath(path: string): string | undefined {
  return statOrNothing(path) && withSlashes(realpathSync.native(path));
}

function readStart(path: string, limit: number): Uint8Array {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    // A pipe or a device does not know its size.
    const bytes = Buffer.allocUnsafe(stats.isFile() ? Math.min(stats.size, limit) : limit);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, null));
  } finally {
    closeSync(descriptor);
  }
}

function openScratch(): ScratchFile {
  const path = `${tmpdir()}/adl-${crypto.randomUUID()}.tmp`;
  const descriptor = openSync(path, "wx+", 0o600);
  rmSync(path);
  const requireWhole = (done: number, { length }: Uint8Array): void => {
    if (done < length) throw new Error("the temporary file was cut short");
  };
  return {
    write: (bytes, position) => requireWhole(writeSync(descriptor, bytes, 0, bytes.length, position), bytes),
    read(position, length) {
      const bytes = Buffer.allocUnsafe(length);
      requireWhole(readSync(descriptor, bytes, 0, length, position), bytes);
      return bytes;
    },
    close: () => closeSync(descriptor),
  };
}

function replaceFile(path: string, content: string | Uint8Array): void {
  const target = realPath(path) ?? path;
  const existing = statOrNothing(target);
  if (existing && !existing.isFile()) throw new Error("it is not a regular file");
  // A rename would replace a read-only file too.
  if (existing) accessSync(target, constants.W_OK);
  const temporary = `${folderOf(target)}/.adl-${crypto.randomUUID()}.tmp`;
  try {
    writeFileSync(temporary, content, { flag: "wx", mode: existing?.mode });
    if (existing) copyAttributes(existing, temporary);
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

function copyAttributes({ mode, uid, gid }: Stats, path: string): void {
  try {
    chownSync(path, uid, gid);
  } catch {
    // Only root may give a file away, as when a container works on a checkout of the host's. Others become its owner.
  }
  chmodSync(path, mode);
}

/** A recursive `mkdirSync` never returns on a file system that answers every attempt with ENOENT. */
function makeFolder(folder: string): void {
  try {
    mkdirSync(folder);
  } catch (error) {
    // It may be there already, and another build may have just made it.
    if (statOrNothing(folder)) return;
    const parent = folderOf(folder);
    if (parent === "" || statOrNothing(parent)) throw error;
    makeFolder(parent);
    makeFolder(folder);
  }
}

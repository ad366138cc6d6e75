// Where a project's files are kept: the disk, memory, or a revision. The rest of the package reads and writes only
// through this interface, as bytes (`readSourceFile` makes text of them).

import type { GitType } from "./git.ts";
import { absolutePath, ancestorsOf, relativePath } from "./paths.ts";

export type FileType = "file" | "folder" | "link" | "other";

export interface FileStats {
  readonly type: FileType;
  readonly size: number;
  readonly executable: boolean;
  /** In milliseconds since 1970. */
  readonly modified: number;
}

export interface FolderEntry {
  readonly name: string;
  /** Of the entry itself, and not of what a link leads to. */
  readonly type: FileType;
}

export interface TrackedFile {
  readonly type: GitType;
  /** A sparse checkout leaves it out. */
  readonly isSkipped: boolean;
}

/** One working tree. Paths are absolute and hold no link. Each method throws a `GitError` if git cannot answer. */
export interface Repository {
  /** Whether git names this untracked file or folder as ignored. More questions will come about what is in `scope`. */
  ignores(path: string, scope: string): boolean;
  /** Whether git tracks a file, or anything in a folder. */
  tracks(path: string): boolean;
  trackedFile(path: string): TrackedFile | undefined;
}

/** A file with no name, which is gone once it is closed or the process ends. */
export interface ScratchFile {
  write(bytes: Uint8Array, position: number): void;
  read(position: number, length: number): Uint8Array;
  close(): void;
}

/** Paths are absolute, with `/`. A method that fails throws an error with a POSIX `code`, such as `ENOENT`. */
export interface FileSystem {
  /** Follows links. Nothing for a path that is missing, cannot be entered or is a loop of links. */
  stat(path: string): FileStats | undefined;
  /** Of a link itself. Nothing for a path that is missing. */
  lstat(path: string): FileStats | undefined;
  /** The path with no link in it. Nothing where `stat` gives nothing. */
  realPath(path: string): string | undefined;
  list(folder: string): FolderEntry[];
  /** The file's bytes, or the first `limit` of them. */
  readBytes(path: string, limit?: number): Uint8Array;
  /** Where a link leads, as it is written. */
  readLink(path: string): string;
  /** For a folder with a `.git`. Only what is on the disk has one. */
  readonly repositoryAt?: ((top: string) => Repository) | undefined;
  /** In the system's temporary folder. Only the disk has one. */
  readonly openScratch?: (() => ScratchFile) | undefined;

  /** Makes a file in a folder that exists. Fails with `EEXIST` if the name is taken. */
  createFile(path: string, content: string | Uint8Array, options?: { readonly executable?: boolean }): void;
  /** Writes a file whole or not at all. An existing file keeps its mode, and a link is written through. */
  replaceFile(path: string, content: string | Uint8Array): void;
  /** Makes a folder and those above it, unless they exist. */
  makeFolder(folder: string): void;
  /** Moves a file or a folder. A file at `to` is replaced. */
  rename(from: string, to: string): void;
  /** Removes a file, a link or an empty folder, or with `recursive` any folder. A missing path is no error. */
  remove(path: string, options?: { readonly recursive?: boolean }): void;
}

export function isFolderAt(fileSystem: FileSystem, path: string): boolean {
  return fileSystem.stat(path)?.type === "folder";
}

/** A path with no link in it, even if its end does not exist. */
export function resolvedPath(fileSystem: FileSystem, path: string): string {
  for (const ancestor of ancestorsOf(path)) {
    const real = fileSystem.realPath(ancestor);
    if (real !== undefined) return absolutePath(real, relativePath(ancestor, path));
  }
  return path;
}

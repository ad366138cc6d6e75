// Another file system with changes laid over it in memory, so that a command can try them before it writes anything.

import { compareText, folderOf } from "@adl/model";
import { resolvedPath, type FileStats, type FileSystem, type FolderEntry } from "./file-system.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";
import { childOf } from "./paths.ts";

export class StagedFileSystem implements FileSystem {
  readonly repositoryAt: FileSystem["repositoryAt"];
  private readonly added = new MemoryFileSystem();
  private readonly removed = new Set<string>();

  constructor(private readonly base: FileSystem) {
    this.repositoryAt = base.repositoryAt;
  }

  /** Each file that was removed, and each below a folder that was written. */
  changedIn(folder: string): string[] {
    const writtenIn = (at: string): string[] =>
      this.added
        .list(at)
        .flatMap(({ name, type }) => (type === "folder" ? writtenIn(childOf(at, name)) : childOf(at, name)));
    const removed = [...this.removed].filter((path) => this.base.lstat(path)?.type === "file");
    return [...new Set([...removed, ...(this.added.stat(folder) ? writtenIn(folder) : [])])];
  }

  stat = (path: string): FileStats | undefined => this.holderOf(path).stat(path);
  lstat = (path: string): FileStats | undefined => this.below(path).lstat(path) ?? this.added.lstat(path);
  realPath = (path: string): string | undefined =>
    this.below(path).realPath(path) ?? (this.added.stat(path) && resolvedPath(this.base, path));
  readBytes = (path: string, limit?: number): Uint8Array => this.holderOf(path).readBytes(path, limit);
  readLink = (path: string): string => this.base.readLink(path);
  makeFolder = (folder: string): void => this.added.makeFolder(folder);

  list(folder: string): FolderEntry[] {
    const added = this.added.stat(folder) ? this.added.list(folder) : undefined;
    const below = added && !this.base.stat(folder) ? [] : this.base.list(folder);
    const kept = below.filter(({ name }) => !this.removed.has(childOf(folder, name)));
    const byName = new Map([...(added ?? []), ...kept].map((entry) => [entry.name, entry]));
    return [...byName.values()].sort((a, b) => compareText(a.name, b.name));
  }

  createFile(path: string, content: string | Uint8Array): void {
    if (this.lstat(path)) throw Object.assign(new Error(`EEXIST: ${path}`), { code: "EEXIST", path });
    this.replaceFile(path, content);
  }

  replaceFile(path: string, content: string | Uint8Array): void {
    this.added.makeFolder(folderOf(path));
    this.added.replaceFile(path, content);
  }

  /** Only what was made here can be moved. */
  rename(from: string, to: string): void {
    this.added.makeFolder(folderOf(to));
    this.added.rename(from, to);
  }

  remove(path: string, options?: { readonly recursive?: boolean }): void {
    this.added.remove(path, options);
    this.removed.add(path);
  }

  private below(path: string): FileSystem {
    return this.removed.has(path) ? this.added : this.base;
  }

  private holderOf(path: string): FileSystem {
    return this.added.stat(path) ? this.added : this.below(path);
  }
}

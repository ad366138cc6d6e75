// A checkout as it was at an earlier commit.

import { extname } from "node:path";
import { addTo, fileNameOf, folderOf, isWithin } from "@adl/model";
import type { FileStats, FileSystem, FolderEntry } from "./file-system.ts";
import { readBlobs, treeOf, type Revision, type TreeEntry } from "./git.ts";
import { MemoryFileSystem } from "./memory-file-system.ts";
import { childOf } from "./paths.ts";

/** Files of one type are mostly wanted together, so the first that is read brings this many bytes of the next. */
const BATCH_BYTES = 32 * 1024 * 1024;

/** What git does not hold is read from the disk as it is now: submodules, all outside the checkout, and `untracked`. */
export class RevisionFileSystem implements FileSystem {
  /** The names and links. A file's bytes come from git when they are first read. */
  private readonly tree = new MemoryFileSystem();
  private readonly entries = new Map<string, TreeEntry>();
  private readonly unread = new Map<string, Set<TreeEntry>>();
  private readonly contents = new Map<TreeEntry, Uint8Array>();
  private readonly fromDisk: string[] = [];

  constructor(
    private readonly revision: Revision,
    private readonly disk: FileSystem,
    untracked: readonly string[] = [],
  ) {
    const { tree } = this;
    const entries = treeOf(revision);
    const links = entries.filter(({ type }) => type === "link");
    const targets = links.length > 0 ? readBlobs(revision, links) : [];
    tree.makeFolder(childOf(revision.top, ".git"));
    for (const entry of entries) {
      const path = childOf(revision.top, entry.path);
      tree.makeFolder(entry.type === "submodule" ? path : folderOf(path));
      if (entry.type === "submodule") this.fromDisk.push(path);
      // Every file here is tracked, so none is ignored.
      else if (entry.type !== "link" && fileNameOf(path) !== ".gitignore") {
        tree.createFile(path, "", { executable: entry.type === "executable" });
        this.entries.set(path, entry);
        addTo(this.unread, extname(path), entry);
      }
    }
    links.forEach(({ path }, at) =>
      tree.createLink(childOf(revision.top, path), new TextDecoder().decode(targets[at])),
    );
    this.fromDisk.push(...untracked.filter((path) => !tree.stat(path)));
  }

  stat(path: string): FileStats | undefined {
    return this.isOnDisk(path) ? this.disk.stat(path) : this.withSize(path, this.tree.stat(path));
  }

  lstat(path: string): FileStats | undefined {
    return this.isOnDisk(path) ? this.disk.lstat(path) : this.withSize(path, this.tree.lstat(path));
  }

  realPath(path: string): string | undefined {
    return (this.isOnDisk(path) ? this.disk : this.tree).realPath(path);
  }

  list(folder: string): FolderEntry[] {
    return (this.isOnDisk(folder) ? this.disk : this.tree).list(folder);
  }

  readBytes(path: string, limit?: number): Uint8Array {
    if (this.isOnDisk(path)) return this.disk.readBytes(path, limit);
    const entry = this.entryAt(path);
    if (!entry) return this.tree.readBytes(path);
    if (!this.contents.has(entry)) this.fetchAround(entry);
    return this.contents.get(entry)?.subarray(0, limit) ?? new Uint8Array();
  }

  readonly createFile = refuseWriting;
  readonly replaceFile = refuseWriting;
  readonly makeFolder = refuseWriting;
  readonly rename = refuseWriting;
  readonly remove = refuseWriting;

  private isOnDisk(path: string): boolean {
    return !isWithin(this.revision.top, path) || this.fromDisk.some((folder) => isWithin(folder, path));
  }

  private entryAt(path: string): TreeEntry | undefined {
    return this.entries.get(path) ?? this.entries.get(this.tree.realPath(path) ?? "");
  }

  private withSize(path: string, stats: FileStats | undefined): FileStats | undefined {
    return stats?.type === "file" ? { ...stats, size: this.entryAt(path)?.size ?? 0 } : stats;
  }

  private fetchAround(wanted: TreeEntry): void {
    const alike = this.unread.get(extname(wanted.path)) ?? new Set();
    const batch = [wanted];
    alike.delete(wanted);
    let bytes = wanted.size;
    for (const entry of alike) {
      if ((bytes += entry.size) > BATCH_BYTES) break;
      batch.push(entry);
      alike.delete(entry);
    }
    readBlobs(this.revision, batch).forEach((content, at) => this.contents.set(batch[at] as TreeEntry, content));
  }
}

function refuseWriting(path: string): never {
  throw Object.assign(new Error(`EROFS: ${path}`), { code: "EROFS", path });
}

// The working tree with its changed files put back as a commit has them. All else is the disk as it is, so a checkout
// in which git sees no change is the same on both sides, whatever is sparse, filtered, ignored or untracked in it.

import { extname } from "node:path";
import { compareText, fileNameOf, folderOf, packageAround } from "@adl/model";
import { addTo, appendTo, getOrCompute } from "@adl/util";
import type { FileStats, FileSystem, FolderEntry, Repository } from "./file-system.ts";
import { readEarlier, type ChangedFile } from "./history.ts";
import { packageChangeOf, type PackageChange } from "./package-history.ts";
import { absolutePath, childOf } from "./paths.ts";

const MOST_LINKS = 40;
const FOLDER: FileStats = { type: "folder", size: 0, executable: true, modified: 0 };

export class EarlierFileSystem implements FileSystem {
  /** Why git could not give a file. A reader would take that for the file's own fault, so the caller must look here. */
  failure: Error | undefined;
  /** The packages that have been looked into, by their folders, each with how it has changed. */
  private readonly packages = new Map<string, PackageChange | undefined>();
  private readonly changed = new Map<string, ChangedFile>();
  /** The names in each folder that lead to a file which is put back. */
  private readonly restored = new Map<string, Set<string>>();
  private readonly batches = new Map<string, ChangedFile[]>();
  private readonly contents = new Map<ChangedFile, Uint8Array>();
  private readonly realPaths = new Map<string, string | undefined>();

  /** The files' paths hold no link. */
  constructor(
    private readonly disk: FileSystem,
    files: readonly ChangedFile[],
  ) {
    for (const file of files) {
      this.putBack(file);
      if (file.before) appendTo(this.batches, batchOf(file), file);
    }
  }

  private putBack(file: ChangedFile): void {
    this.changed.set(file.path, file);
    for (let at = file.path; file.before && at.includes("/"); at = folderOf(at))
      addTo(this.restored, folderOf(at), fileNameOf(at));
  }

  /** Of those that a reader has looked into, or that are among `folders`. */
  changedPackages(folders: readonly string[]): PackageChange[] {
    return [...new Set([...this.packages.keys(), ...folders])].flatMap((folder) => this.changeOfPackage(folder) ?? []);
  }

  /** A lock file may change hundreds of packages, so each is put back only when a reader comes to it. */
  private changeOfPackage(folder: string): PackageChange | undefined {
    if (this.packages.has(folder)) return this.packages.get(folder);
    // One that git tracks is put back as any other file is.
    const change = this.restored.has(folder) ? undefined : packageChangeOf(this, this.disk, folder);
    this.packages.set(folder, change);
    // A package that is gone from the disk and from the cache is at least still there.
    const files =
      change?.files ?? (change && !this.disk.lstat(folder) ? new Map([["package.json", new Uint8Array()]]) : undefined);
    const filesIn = (at: string): string[] =>
      this.disk
        .list(at)
        .flatMap(({ name, type }) =>
          type !== "folder" ? childOf(at, name) : name === "node_modules" ? [] : filesIn(childOf(at, name)),
        );
    for (const path of files && this.disk.lstat(folder)?.type === "folder" ? filesIn(folder) : [])
      this.putBack({ path, top: folder, before: undefined });
    for (const [name, bytes] of files ?? []) {
      const file = { path: childOf(folder, name), top: folder, before: { type: "file", id: "" } } as const;
      this.putBack(file);
      this.contents.set(file, bytes);
    }
    return change;
  }

  stat(path: string): FileStats | undefined {
    const real = this.realPath(path);
    return real === undefined ? undefined : this.statsAt(real);
  }

  lstat(path: string): FileStats | undefined {
    const own = this.ownPathOf(path);
    return own === undefined ? undefined : this.statsAt(own);
  }

  realPath(path: string, links = 0): string | undefined {
    return getOrCompute(this.realPaths, path, () => {
      const folder = path.includes("/node_modules/") ? packageAround("", path) : undefined;
      if (folder !== undefined && !fileNameOf(folder).startsWith("@")) this.changeOfPackage(folder);
      const own = this.ownPathOf(path, links);
      const type = own === undefined ? undefined : this.statsAt(own)?.type;
      if (own === undefined || type !== "link") return type && own;
      return links < MOST_LINKS ? this.realPath(absolutePath(own, "..", this.readLink(own)), links + 1) : undefined;
    });
  }

  list(folder: string): FolderEntry[] {
    const real = this.realPath(folder) ?? folder;
    const isOnlyEarlier = this.restored.has(real) && this.disk.lstat(real)?.type !== "folder";
    const types = new Map((isOnlyEarlier ? [] : this.disk.list(real)).map(({ name, type }) => [name, type]));
    const names = [...new Set([...types.keys(), ...(this.restored.get(real) ?? [])])].sort(compareText);
    return names.flatMap((name) => {
      const path = childOf(real, name);
      const type = this.changed.has(path) || this.restored.has(path) ? this.statsAt(path)?.type : types.get(name);
      return type ? { name, type } : [];
    });
  }

  readBytes(path: string, limit?: number): Uint8Array {
    const real = this.realPath(path);
    if (real === undefined) throw Object.assign(new Error(`ENOENT: ${path}`), { code: "ENOENT", path });
    const file = this.changed.get(real);
    return file?.before ? this.contentOf(file).subarray(0, limit) : this.disk.readBytes(real, limit);
  }

  readLink(path: string): string {
    const own = this.ownPathOf(path) ?? path;
    const file = this.changed.get(own);
    return file ? new TextDecoder().decode(this.contentOf(file)) : this.disk.readLink(own);
  }

  /** What is put back was tracked. */
  readonly repositoryAt = (top: string): Repository => {
    const today = this.disk.repositoryAt?.(top);
    const isRestored = (path: string): boolean => this.restored.get(folderOf(path))?.has(fileNameOf(path)) === true;
    return {
      ignores: (path, scope) => !isRestored(path) && today?.ignores(path, scope) === true,
      tracks: (path) => isRestored(path) || today?.tracks(path) === true,
      trackedFile: (path) => today?.trackedFile(path),
    };
  };

  readonly createFile = refuseWriting;
  readonly replaceFile = refuseWriting;
  readonly makeFolder = refuseWriting;
  readonly rename = refuseWriting;
  readonly remove = refuseWriting;

  /** The path with no link before its last name. */
  private ownPathOf(path: string, links = 0): string | undefined {
    const parent = absolutePath(path, "..");
    if (parent === path) return path;
    const folder = this.realPath(parent, links);
    return folder === undefined || this.statsAt(folder)?.type !== "folder"
      ? undefined
      : childOf(folder, fileNameOf(path));
  }

  private statsAt(path: string): FileStats | undefined {
    if (this.restored.has(path)) return FOLDER;
    const file = this.changed.get(path);
    if (!file) return this.disk.lstat(path);
    const size = (): number => this.contentOf(file).length;
    return (
      file.before && {
        type: file.before.type === "link" ? "link" : "file",
        get size() {
          return size();
        },
        executable: file.before.type === "executable",
        modified: 0,
      }
    );
  }

  private contentOf(file: ChangedFile): Uint8Array {
    const batch = this.contents.has(file) ? [] : (this.batches.get(batchOf(file)) ?? []);
    try {
      readEarlier(batch).forEach((bytes, at) => this.contents.set(batch[at] ?? file, bytes));
    } catch (error) {
      if (error instanceof Error) this.failure = error;
      throw error;
    }
    return this.contents.get(file) ?? new Uint8Array();
  }
}

/** Files that are read together. A partial clone fetches each, so unrelated ones are kept apart. */
function batchOf({ top, path }: ChangedFile): string {
  return `${top} ${/\/SKILL\.md$|\.(?:adl|ya?ml|json)$/.exec(path)?.[0] ?? `${folderOf(path)}/*${extname(path)}`}`;
}

function refuseWriting(path: string): never {
  throw Object.assign(new Error(`EROFS: ${path}`), { code: "EROFS", path });
}

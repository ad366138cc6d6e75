import { folderOf } from "@adl/model";
import { areSameBytes, getOrCompute } from "@adl/util";
import { sha256 } from "../files/digest.ts";
import type { FileStats, FileSystem } from "../files/file-system.ts";
import { childOf } from "../files/paths.ts";
import { PathSpeller } from "../files/spelling.ts";

/** A folder that builds write to. It need not exist yet. */
export interface OutputPlace {
  readonly fileSystem: FileSystem;
  readonly path: string;
  /** The folder as messages name it. */
  readonly shown: string;
  /** Whether git has a file, and only this checkout lacks it. */
  readonly isNotCheckedOut?: (path: string) => boolean;
}

/** What keeps a build from writing or removing a path. */
export interface OutputConflict {
  readonly path: string;
  readonly reason: string;
}

/** A file in the output folder. Git may have checked it out with other line ends, which is no edit. */
export class FoundFile {
  private hash: string | undefined;

  constructor(readonly bytes: Uint8Array) {}

  isExactly(hash: string): boolean {
    return (this.hash ??= sha256(this.bytes)) === hash;
  }

  /** Whether it is what a build wrote with this hash. */
  matches(hash: string): boolean {
    return this.isExactly(hash) || ["\n", "\r\n"].some((end) => sha256(withLineEnds(this.bytes, end)) === hash);
  }

  differsOnlyInLineEnds(bytes: Uint8Array): boolean {
    return areSameBytes(withLineEnds(this.bytes, "\n"), withLineEnds(bytes, "\n"));
  }
}

/** As for git, a file with a NUL is not text. */
function withLineEnds(bytes: Uint8Array, end: string): Uint8Array {
  return bytes.includes(0)
    ? bytes
    : Buffer.from(Buffer.from(bytes).toString("latin1").replace(/\r?\n/g, end), "latin1");
}

/** One look at the output folder, which never passes through a symbolic link. */
export class FolderView {
  private readonly seen = new Map<string, FileStats | undefined>();

  private readonly speller: PathSpeller;

  constructor(private readonly place: OutputPlace) {
    this.speller = new PathSpeller(place.fileSystem);
  }

  /** Nothing unless a regular file is there. */
  fileAt(path: string): FoundFile | undefined {
    return this.isFile(path) ? new FoundFile(this.place.fileSystem.readBytes(this.resolve(path))) : undefined;
  }

  isFile(path: string): boolean {
    return this.statsOf(path)?.type === "file";
  }

  isNotCheckedOut(path: string): boolean {
    return this.place.isNotCheckedOut?.(this.resolve(path)) === true;
  }

  /** `""` is the output folder itself. */
  isFolder(path: string): boolean {
    return path === "" || this.statsOf(path)?.type === "folder";
  }

  /** Two spellings are one file on a disk that ignores case. */
  isSameFile(a: string, b: string): boolean {
    return this.speller.spell(this.resolve(a)) === this.speller.spell(this.resolve(b));
  }

  hasRunBit(path: string, expected: boolean): boolean {
    return process.platform === "win32" || this.statsOf(path)?.executable === expected;
  }

  /** Whether removing these files, and the folders that this empties, leaves nothing at a path. */
  isClearedBy(removals: ReadonlySet<string>, path: string): boolean {
    if (!this.isFolder(path)) return removals.has(path);
    const entries = this.place.fileSystem.list(this.resolve(path));
    return entries.length > 0 && entries.every(({ name }) => this.isClearedBy(removals, `${path}/${name}`));
  }

  /** What stands where the file or one of its folders must be. */
  obstacleTo(file: string): OutputConflict | undefined {
    for (let path = file; path !== ""; path = folderOf(path)) {
      const type = this.statsOf(path)?.type;
      if (!type) continue;
      if (type === "link") return { path, reason: "is a symbolic link, and a build never writes through one" };
      if (path === file) return type === "file" ? undefined : { path, reason: "is not a regular file" };
      return type === "folder" ? undefined : { path, reason: "is not a folder" };
    }
    return undefined;
  }

  private resolve(path: string): string {
    return childOf(this.place.path, path);
  }

  private statsOf(path: string): FileStats | undefined {
    // Nothing is in a folder that is not there, so a first build remembers only its top folders.
    if (!this.isFolder(folderOf(path))) return undefined;
    return getOrCompute(this.seen, path, () => this.place.fileSystem.lstat(this.resolve(path)));
  }
}

import { lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import type { OutputFile } from "@adl/compiler";
import { folderOf, listOf } from "@adl/model";
import { childOf, sha256 } from "@adl/workspace";
import { OutputRecord, type Entry } from "./record.ts";

/** What a build wants a folder to hold. */
export interface Output {
  readonly folder: string;
  /** The folder as messages name it. */
  readonly shown: string;
  readonly target: string;
  readonly crews: ReadonlySet<string>;
  /** One of them is the configuration's, and so may replace what was built before the project had a crew. */
  readonly hasDefaultCrew: boolean;
  readonly files: readonly OutputFile[];
  /** Only one agent is built, so the files of the others stay. */
  readonly keepsAgents: boolean;
}

export interface Plan {
  readonly writes: readonly (OutputFile & { readonly isNew: boolean })[];
  readonly removals: readonly string[];
  /** Any one of these refuses the build. */
  readonly conflicts: readonly { readonly path: string; readonly reason: string }[];
  readonly before: OutputRecord;
  readonly after: OutputRecord;
}

/** Compares the output with the folder and its record, and changes nothing. */
export function planBuild({ folder, shown, target, crews, hasDefaultCrew, files, keepsAgents }: Output): Plan {
  const before = OutputRecord.read(folder, shown);
  const after = new OutputRecord(before);
  const disk = new Disk(folder);
  const writes: Plan["writes"][number][] = [];
  const removals = new Set<string>();
  const conflicts = new Map<string, string>();
  const isOwn = (entry: Entry, takesCrewless = false): boolean =>
    entry.target === target && entry.crews.every((crew) => crews.has(crew) || (takesCrewless && crew === ""));
  const edited = "was edited after it was built";

  const wanted = new Set(files.map(({ path }) => path));
  for (const [path, entry] of before) {
    if (wanted.has(path) || !isOwn(entry) || (keepsAgents && /^[^/]+\/agents\//.test(path))) continue;
    after.delete(path);
    const hash = disk.hashOf(path);
    if (hash === entry.hash) removals.add(path);
    else if (hash !== undefined) conflicts.set(path, `${edited}, and is no longer part of the output`);
  }
  for (const file of files) {
    const { path } = file;
    const entry = before.get(path);
    const [hash, found] = [sha256(file.bytes), disk.hashOf(path)];
    const obstacle = disk.obstacleTo(path);
    const isFree = found === undefined || (entry !== undefined && isOwn(entry, hasDefaultCrew));
    if (obstacle && !disk.isClearedBy(removals, obstacle.path)) conflicts.set(obstacle.path, obstacle.reason);
    else if (found === hash && disk.hasRunBit(path, file.executable)) {
      // Someone else's file stays theirs even if it has the right bytes, or a later build could remove it.
      if (!isFree) continue;
    } else if (!isFree) conflicts.set(path, entry ? `was built for ${ownerOf(entry)}` : "was not written by adl build");
    else if (found !== undefined && found !== entry?.hash && found !== hash) conflicts.set(path, edited);
    else writes.push({ ...file, isNew: found === undefined });
    after.set(path, { target, crews: file.crews, hash });
  }
  return {
    writes,
    removals: [...removals],
    conflicts: [...conflicts].map(([path, reason]) => ({ path, reason })),
    before,
    after,
  };
}

function ownerOf({ target, crews }: Entry): string {
  return `the target ${target} and ${listOf(crews.map((crew) => (crew === "" ? "no crew" : `the crew ${crew}`)))}`;
}

/** A look at the output folder that never passes through a symbolic link. */
export class Disk {
  private readonly seen = new Map<string, Stats | undefined>();

  constructor(private readonly folder: string) {}

  /** Nothing unless a regular file is there. */
  hashOf(path: string): string | undefined {
    return this.statsOf(path)?.isFile() ? sha256(readFileSync(childOf(this.folder, path))) : undefined;
  }

  /** `""` is the output folder itself. */
  isFolder(path: string): boolean {
    return path === "" || this.statsOf(path)?.isDirectory() === true;
  }

  hasRunBit(path: string, expected: boolean): boolean {
    return process.platform === "win32" || ((this.statsOf(path)?.mode ?? 0) & 0o100) > 0 === expected;
  }

  /** Whether removing these files, and the folders that this empties, leaves nothing at a path. */
  isClearedBy(removals: ReadonlySet<string>, path: string): boolean {
    if (!this.isFolder(path)) return removals.has(path);
    const names = readdirSync(childOf(this.folder, path));
    return names.length > 0 && names.every((name) => this.isClearedBy(removals, `${path}/${name}`));
  }

  /** What stands where the file or one of its folders must be. */
  obstacleTo(file: string): Plan["conflicts"][number] | undefined {
    for (let path = file; path !== ""; path = folderOf(path)) {
      const stats = this.statsOf(path);
      if (!stats) continue;
      if (stats.isSymbolicLink()) return { path, reason: "is a symbolic link, and a build never writes through one" };
      if (path === file) return stats.isFile() ? undefined : { path, reason: "is not a regular file" };
      return stats.isDirectory() ? undefined : { path, reason: "is not a folder" };
    }
    return undefined;
  }

  private statsOf(path: string): Stats | undefined {
    if (!this.seen.has(path)) {
      const isReachable = this.isFolder(folderOf(path));
      this.seen.set(path, isReachable ? lstatSync(childOf(this.folder, path), { throwIfNoEntry: false }) : undefined);
    }
    return this.seen.get(path);
  }
}

// Compares what builds want an output folder to hold with what it holds and its record, and changes nothing.
// Projects, targets and crews may share the folder: each replaces or removes only the files that it has a claim on.

import { indexText } from "@adl/compiler";
import { compareText, listOf } from "@adl/model";
import { appendTo, getOrCompute, utf8 } from "@adl/util";
import { sha256 } from "../files/digest.ts";
import { STREAM_PROJECT, type RecordedBuild } from "../projects/build-record.ts";
import { FolderView, type FoundFile, type OutputConflict, type OutputPlace } from "./folder.ts";

export interface WantedFile {
  readonly path: string;
  readonly read: () => Uint8Array;
  readonly hash: string;
  readonly executable: boolean;
}

/** What one crew of one project makes for one target. */
export interface NewBuild extends Omit<RecordedBuild, "files"> {
  readonly files: readonly WantedFile[];
  /** The hashes of earlier files that stay as they are. */
  readonly kept: ReadonlyMap<string, string>;
}

/** A change to a folder. Several targets make one change, by joining their lists. */
export interface OutputChange {
  readonly replaced: readonly RecordedBuild[];
  readonly builds: readonly NewBuild[];
}

export interface OutputPlan {
  readonly writes: readonly (Omit<WantedFile, "hash"> & { readonly isNew: boolean })[];
  readonly unchanged: number;
  readonly removals: readonly string[];
  /** Any one of these refuses the build. */
  readonly conflicts: readonly OutputConflict[];
  readonly before: readonly RecordedBuild[];
  readonly after: readonly RecordedBuild[];
}

/** A build's entry in the record that the plan leads to. */
interface Owner extends RecordedBuild {
  readonly files: Map<string, string>;
}

interface Wish {
  readonly file: WantedFile;
  readonly owners: Owner[];
}

interface Claim<Build = RecordedBuild> {
  readonly build: Build;
  readonly hash: string;
}

const EDITED = "was edited after it was built";

export function planOutput(place: OutputPlace, before: readonly RecordedBuild[], change: OutputChange): OutputPlan {
  return { ...new Planner(new FolderView(place), before, change).plan(), before };
}

class Planner {
  private readonly others: readonly Owner[];
  private readonly owners: readonly Owner[];
  private readonly ownClaims: ReadonlyMap<string, Claim[]>;
  private readonly otherClaims: ReadonlyMap<string, Claim<Owner>[]>;
  private readonly wishes = new Map<string, Wish>();
  private readonly writes: OutputPlan["writes"][number][] = [];
  private readonly removals = new Set<string>();
  private readonly removalsByCase = new Map<string, string>();
  private readonly conflicts = new Map<string, string>();

  constructor(
    private readonly folder: FolderView,
    before: readonly RecordedBuild[],
    { replaced, builds }: OutputChange,
  ) {
    const isReplaced = new Set(replaced);
    this.others = before
      .filter((build) => !isReplaced.has(build) && this.isStillThere(build))
      .map((build) => ({ ...build, files: new Map(build.files) }));
    this.ownClaims = this.withoutSources(claimsOf(replaced));
    this.otherClaims = claimsOf(this.others);
    this.owners = builds.map((build) => {
      const owner = { ...build, files: new Map(build.kept) };
      for (const file of build.files) this.wish(file, [owner]);
      return owner;
    });
    for (const path of new Set([...replaced, ...builds].flatMap(({ indexes }) => [...indexes.keys()])))
      this.wishIndex(path);
  }

  plan(): Omit<OutputPlan, "before"> {
    const kept = new Set(this.owners.flatMap(({ files }) => [...files.keys()]));
    for (const [path, claims] of this.ownClaims) if (!this.wishes.has(path) && !kept.has(path)) this.drop(path, claims);
    for (const wish of this.wishes.values()) this.place(wish);
    return {
      writes: this.writes.sort((a, b) => compareText(a.path, b.path)),
      unchanged: this.wishes.size - this.writes.length,
      removals: [...this.removals],
      conflicts: [...this.conflicts].map(([path, reason]) => ({ path, reason })),
      after: [...this.others, ...this.owners].filter(({ files }) => files.size > 0),
    };
  }

  /** Once an author has put a SKILL.adl into a skill's output, the files beside it are its sources. */
  private withoutSources(claims: Map<string, Claim[]>): Map<string, Claim[]> {
    const hasSource = new Map<string, boolean>();
    for (const path of [...claims.keys()]) {
      const [skill] = /^(?:.*?\/)??skills\/[^/]+\/(?!SKILL\.md$)/.exec(path) ?? [];
      const source = `${skill ?? ""}SKILL.adl`;
      if (skill && getOrCompute(hasSource, skill, () => !claims.has(source) && this.folder.isFile(source)))
        claims.delete(path);
    }
    return claims;
  }

  /** Deleting a build's files by hand retires it, and takes it out of the indexes. */
  private isStillThere({ files, indexes }: RecordedBuild): boolean {
    const own = [...files.keys()].filter((path) => !indexes.has(path));
    return own.length === 0 || own.some((path) => this.folder.isFile(path) || this.folder.isNotCheckedOut(path));
  }

  private wish(file: WantedFile, owners: Owner[]): void {
    const earlier = this.wishes.get(file.path);
    if (!earlier) this.wishes.set(file.path, { file, owners });
    else if (earlier.file.hash === file.hash) earlier.owners.push(...owners);
    else this.conflicts.set(file.path, `would differ for ${nameOf(earlier.owners)} and for ${nameOf(owners)}`);
  }

  /** An index lists the items of every build in the folder. */
  private wishIndex(path: string): void {
    const owners = [...this.others, ...this.owners].filter(({ indexes }) => indexes.has(path));
    const shares = owners.flatMap(({ indexes }) => indexes.get(path) ?? []);
    const frame = shares.at(-1);
    if (!frame) return;
    const items = new Map(shares.flatMap((share) => [...share.items]));
    const bytes = utf8(indexText(frame.head, items, frame.tail));
    this.wish({ path, read: () => bytes, hash: sha256(bytes), executable: false }, owners);
  }

  private drop(path: string, claims: readonly Claim[]): void {
    const found = this.folder.fileAt(path);
    if (!found || this.otherClaims.get(path)?.some(({ hash }) => found.matches(hash))) return;
    if (claims.some(({ hash }) => found.matches(hash))) {
      this.removals.add(path);
      this.removalsByCase.set(path.toLowerCase(), path);
    } else this.conflicts.set(path, `${EDITED}, and is no longer part of the output`);
  }

  private place({ file, owners }: Wish): void {
    const { path, read, hash, executable } = file;
    const obstacle = this.folder.obstacleTo(path);
    const found = this.isRenamedInCase(path) ? undefined : this.folder.fileAt(path);
    const others = this.otherClaims.get(path) ?? [];
    if (obstacle && !this.folder.isClearedBy(this.removals, obstacle.path))
      this.conflicts.set(obstacle.path, obstacle.reason);
    else if (!found) {
      this.writes.push({ path, read, executable, isNew: true });
      for (const other of others) if (other.hash !== hash) other.build.files.delete(path);
    } else {
      const claims = [...(this.ownClaims.get(path) ?? []), ...others];
      const hasContent =
        found.isExactly(hash) || (claims.some((claim) => claim.hash === hash) && found.differsOnlyInLineEnds(read()));
      if (hasContent && this.folder.hasRunBit(path, executable)) {
        // A file that no build wrote stays its author's even if it has the right bytes, or a later build could remove it.
        if (claims.length === 0) return;
      } else {
        const reason = this.reasonToKeep(path, found, owners, hasContent);
        if (reason === undefined) this.writes.push({ path, read, executable, isNew: false });
        else this.conflicts.set(path, reason);
      }
    }
    for (const owner of owners) owner.files.set(path, hash);
  }

  /** Why a file that is in the folder must not be replaced, if there is a reason. */
  private reasonToKeep(path: string, found: FoundFile, owners: Owner[], hasContent: boolean): string | undefined {
    const others = this.otherClaims.get(path) ?? [];
    const strangers = others.filter(({ build }) => !build.indexes.has(path));
    const own = [...(this.ownClaims.get(path) ?? []), ...others.filter(({ build }) => build.indexes.has(path))];
    const isAsBuilt = own.some(({ hash }) => found.matches(hash));
    // Two builds of one project that agreed on the file have one source for it, so either may bring it up to date.
    const agrees = ({ build }: Claim): boolean => isAsBuilt && owners.some(({ project }) => project === build.project);
    const holder =
      own.length === 0 ? strangers[0] : strangers.find((claim) => found.matches(claim.hash) && !agrees(claim));
    if (holder) {
      const { project } = holder.build;
      const isElsewhere = project !== undefined && owners.every((owner) => owner.project !== project);
      return `was built for ${nameOf([holder.build])}${isElsewhere ? `, from ${originOf(project)}` : ""}`;
    }
    if (own.length === 0) return "was not written by adl build";
    return isAsBuilt || hasContent ? undefined : EDITED;
  }

  private isRenamedInCase(path: string): boolean {
    const earlier = this.removalsByCase.size > 0 ? this.removalsByCase.get(path.toLowerCase()) : undefined;
    return earlier !== undefined && this.folder.isSameFile(earlier, path);
  }
}

function claimsOf<Build extends RecordedBuild>(builds: readonly Build[]): Map<string, Claim<Build>[]> {
  const claims = new Map<string, Claim<Build>[]>();
  for (const build of builds) for (const [path, hash] of build.files) appendTo(claims, path, { build, hash });
  return claims;
}

function nameOf(builds: readonly RecordedBuild[]): string {
  return listOf(builds.map(({ target, crew }) => `the target ${target} and ${crew ? `the crew ${crew}` : "no crew"}`));
}

function originOf(project: string): string {
  return project === STREAM_PROJECT ? "standard input" : `the project at ${project} (seen from the output folder)`;
}

// What discovery and a skill's bundle pass over. Git says what it ignores. The patterns of .gitignore speak where git
// does not: outside a repository, inside an ignored folder that was named, and of files made since git was asked.

import { folderOf, isWithin } from "@adl/model";
import { resolvedPath } from "../files/file-system.ts";
import { ancestorsOf, childOf } from "../files/paths.ts";
import { readSourceFile } from "../files/read.ts";
import type { Repositories } from "../files/repository.ts";
import { BUILD_RECORD, BUILD_STAGE, recordedFiles } from "./build-record.ts";
import { IgnorePatterns } from "./ignore-patterns.ts";

const NEVER_ENTERED = new Set([".git", "node_modules", BUILD_STAGE]);

interface Patterns {
  /** With a `/` at its end. */
  readonly folder: string;
  readonly matcher: IgnorePatterns;
  /** From git's files, which do not apply to what git tracks. */
  readonly isGits: boolean;
}

/** Where a folder lies in its repository. Git follows no link, so it knows the folder only by its real path. */
interface GitPlace {
  readonly top: string;
  readonly folder: string;
  readonly real: string;
}

interface State {
  /** Innermost first. */
  readonly patterns: readonly Patterns[];
  readonly built: readonly ReadonlyMap<string, string>[];
  readonly git: GitPlace | undefined;
  readonly sparesTracked: boolean;
}

/** What is passed over in one folder: ignored files, and files that a build wrote. */
export class Exclusions {
  private constructor(
    private readonly repositories: Repositories,
    private readonly state: State,
  ) {}

  static none(repositories: Repositories): Exclusions {
    return new Exclusions(repositories, { patterns: [], built: [], git: undefined, sparesTracked: true });
  }

  /** What the folders above `path` exclude, up to the root of its repository, or to `top` outside one. */
  static above(repositories: Repositories, path: string, top: string): Exclusions {
    const limit = repositories.topOf(path) ?? top;
    const ancestors = [...ancestorsOf(path)].slice(1).filter((ancestor) => isWithin(limit, ancestor));
    const above = ancestors.reduceRight((outer, ancestor) => outer.enter(ancestor), Exclusions.none(repositories));
    return above.through(path);
  }

  /** With the folder's own .gitignore and build record. A caller that has listed the folder says which exist. */
  enter(
    folder: string,
    exists = (name: string): boolean => this.repositories.fileSystem.stat(childOf(folder, name)) !== undefined,
  ): Exclusions {
    const read = (name: string): string => readSourceFile(this.repositories.fileSystem, childOf(folder, name)).text;
    const outer = exists(".git")
      ? this.with({ patterns: this.state.patterns.filter(({ isGits }) => !isGits) })
          .through(folder)
          .withPatterns(folder, read(".git/info/exclude"), true)
      : this;
    const inner = exists(".gitignore") ? outer.withPatterns(folder, read(".gitignore"), true) : outer;
    const recorded = exists(BUILD_RECORD) ? recordedFiles(read(BUILD_RECORD)) : [];
    if (recorded.length === 0) return inner;
    const built = new Map(recorded.map(([path, target]) => [childOf(folder, path), target]));
    return inner.with({ built: [...inner.state.built, built] });
  }

  withPatterns(folder: string, patterns: string | readonly string[], isGits = false): Exclusions {
    const own = { folder: childOf(folder, ""), matcher: new IgnorePatterns(patterns), isGits };
    return this.with({ patterns: [own, ...this.state.patterns] });
  }

  /** For what is in a folder that may be a link, or lie behind one. */
  through(folder: string): Exclusions {
    const real = resolvedPath(this.repositories.fileSystem, folder);
    const top = this.repositories.topOf(real);
    return this.with({ git: top === undefined ? undefined : { top, folder, real } });
  }

  /** For a path that leads into ignored files on purpose: without the patterns that exclude it. */
  admittingIgnored(folder: string): Exclusions {
    const patterns = this.state.patterns.map((own) =>
      folder.startsWith(own.folder)
        ? { ...own, matcher: own.matcher.admitting(`${folder.slice(own.folder.length)}/`) }
        : own,
    );
    const isIgnored = patterns.some(({ matcher }, at) => matcher !== this.state.patterns[at]?.matcher);
    return isIgnored ? this.with({ patterns, git: undefined }) : this;
  }

  /** For a path that may lead into a build's output. */
  admittingOutput(): Exclusions {
    return this.with({ built: [] });
  }

  /** An ignored folder that holds a tracked file is still passed over in part, so here it counts as ignored. */
  ignoringTracked(): Exclusions {
    return this.with({ sparesTracked: false });
  }

  ignores(path: string, name: string, isFolder: boolean): boolean {
    if (isFolder && NEVER_ENTERED.has(name)) return true;
    const configured = this.verdictOf(path, isFolder, false);
    const { git, sparesTracked } = this.state;
    if (!git || configured !== undefined) return configured ?? this.verdictOf(path, isFolder, true) ?? false;
    const real = isWithin(git.folder, folderOf(path))
      ? git.real + path.slice(git.folder.length)
      : resolvedPath(this.repositories.fileSystem, folderOf(path)) + path.slice(folderOf(path).length);
    if (this.repositories.ignores(git.top, real, git.real)) return true;
    return this.verdictOf(path, isFolder, true) === true && !(sparesTracked && this.repositories.tracks(git.top, real));
  }

  hasBuiltWithin(folder: string): boolean {
    return this.state.built.some((built) => [...built.keys()].some((path) => isWithin(folder, path)));
  }

  /** The target whose build wrote the file, if any did. */
  builtBy(path: string): string | undefined {
    for (const built of this.state.built) if (built.has(path)) return built.get(path);
    return undefined;
  }

  /** Whether git's patterns, or else the configuration's, ignore a path. Nothing if none matches. */
  private verdictOf(path: string, isFolder: boolean, ofGit: boolean): boolean | undefined {
    for (const { folder, matcher, isGits } of this.state.patterns) {
      if (isGits !== ofGit || !path.startsWith(folder)) continue;
      const ignored = matcher.test(path.slice(folder.length) + (isFolder ? "/" : ""));
      if (ignored !== undefined) return ignored;
    }
    return undefined;
  }

  private with(changes: Partial<State>): Exclusions {
    return new Exclusions(this.repositories, { ...this.state, ...changes });
  }
}

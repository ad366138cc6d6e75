import { isWithin } from "@adl/model";
import type { FileSystem } from "../files/file-system.ts";
import { GitIndex, privatePatternsOf } from "../files/git-index.ts";
import { ancestorsOf, childOf } from "../files/paths.ts";
import { readSourceFile } from "../files/read.ts";
import { BUILD_RECORD, BUILD_STAGE, recordedFiles } from "./build-record.ts";
import { IgnorePatterns } from "./ignore-patterns.ts";
import { gitRootOf } from "./scope.ts";

const NEVER_ENTERED = new Set([".git", "node_modules", BUILD_STAGE]);

interface Patterns {
  readonly folder: string;
  readonly matcher: IgnorePatterns;
  /** From a .gitignore, which does not apply to what git tracks. */
  readonly sparesTracked: boolean;
}

/** What discovery passes over in one folder: ignored files, and files that a build wrote. */
export class Exclusions {
  private constructor(
    private readonly fileSystem: FileSystem,
    /** Innermost first. */
    private readonly patterns: readonly Patterns[],
    private readonly built: readonly ReadonlyMap<string, string>[],
    /** Of the nearest repository. */
    private readonly index?: GitIndex,
  ) {}

  static none(fileSystem: FileSystem): Exclusions {
    return new Exclusions(fileSystem, [], []);
  }

  /** What the folders above `folder` exclude, up to the root of its repository, or to `top` outside one. */
  static above(fileSystem: FileSystem, folder: string, top: string): Exclusions {
    const limit = gitRootOf(fileSystem, folder) ?? top;
    const ancestors = [...ancestorsOf(folder)].slice(1).filter((ancestor) => isWithin(limit, ancestor));
    return ancestors.reduceRight((outer, ancestor) => outer.enter(ancestor), Exclusions.none(fileSystem));
  }

  /** With the folder's own .gitignore and build record. A caller that has listed the folder says which exist. */
  enter(
    folder: string,
    exists = (name: string): boolean => this.fileSystem.stat(childOf(folder, name)) !== undefined,
  ): Exclusions {
    const read = (name: string): string => readSourceFile(this.fileSystem, childOf(folder, name)).text;
    const outer = exists(".git")
      ? new Exclusions(this.fileSystem, this.patterns, this.built, new GitIndex(this.fileSystem, folder)).withPatterns(
          folder,
          privatePatternsOf(this.fileSystem, folder),
          true,
        )
      : this;
    const inner = exists(".gitignore") ? outer.withPatterns(folder, read(".gitignore"), true) : outer;
    const recorded = exists(BUILD_RECORD) ? recordedFiles(read(BUILD_RECORD)) : [];
    if (recorded.length === 0) return inner;
    const built = new Map(recorded.map(([path, target]) => [childOf(folder, path), target]));
    return new Exclusions(this.fileSystem, inner.patterns, [...inner.built, built], inner.index);
  }

  withPatterns(folder: string, patterns: string | readonly string[], sparesTracked = false): Exclusions {
    const matcher = new IgnorePatterns(patterns);
    return new Exclusions(
      this.fileSystem,
      [{ folder: childOf(folder, ""), matcher, sparesTracked }, ...this.patterns],
      this.built,
      this.index,
    );
  }

  /** For a path that leads into ignored files on purpose: without the patterns that exclude it. */
  admittingIgnored(folder: string): Exclusions {
    const patterns = this.patterns.filter(
      (own) => !new Exclusions(this.fileSystem, [own], []).ignores(folder, "", true),
    );
    return new Exclusions(this.fileSystem, patterns, this.built, this.index);
  }

  /** The same, for a path that may also lead into a build's output. */
  admitting(folder: string): Exclusions {
    return new Exclusions(this.fileSystem, this.admittingIgnored(folder).patterns, [], this.index);
  }

  /** By the patterns alone: an ignored folder that holds a tracked file is still passed over in part. */
  ignoringTracked(): Exclusions {
    return new Exclusions(this.fileSystem, this.patterns, this.built);
  }

  ignores(path: string, name: string, isFolder: boolean): boolean {
    if (isFolder && NEVER_ENTERED.has(name)) return true;
    for (const { folder, matcher, sparesTracked } of this.patterns) {
      if (!path.startsWith(folder)) continue;
      const ignored = matcher.test(path.slice(folder.length) + (isFolder ? "/" : ""));
      if (ignored && sparesTracked && this.index?.tracks(path)) continue;
      if (ignored !== undefined) return ignored;
    }
    return false;
  }

  hasBuiltWithin(folder: string): boolean {
    return this.built.some((built) => [...built.keys()].some((path) => isWithin(folder, path)));
  }

  /** The target whose build wrote the file, if any did. */
  builtBy(path: string): string | undefined {
    for (const built of this.built) if (built.has(path)) return built.get(path);
    return undefined;
  }
}

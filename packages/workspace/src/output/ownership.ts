// Decides which of a folder's earlier builds a command takes the place of: those of its own projects, and of the crews
// that it asks for. All others are left alone.

import { isWithin } from "@adl/model";
import { addTo } from "@adl/util";
import { resolvedPath, type FileSystem } from "../files/file-system.ts";
import { absolutePath, ancestorsOf, relativePath } from "../files/paths.ts";
import { STREAM_PROJECT, type RecordedBuild } from "../projects/build-record.ts";
import { projectRootOf } from "../projects/scope.ts";
import { FolderView, type OutputPlace } from "./folder.ts";
import { sourceKeyOf, type BuildInput, type CrewSources } from "./sources.ts";

/** What a command asks to have built. */
export interface BuildScope {
  readonly place: OutputPlace;
  readonly cwd: string;
  readonly target: string;
  /** `--crew`. */
  readonly crew: string | undefined;
  /** The files and folders that were given. */
  readonly paths: readonly string[];
  /** The roots of the projects that they are in or hold, even of those with nothing left to build. */
  readonly roots: readonly string[];
  readonly inputs: readonly BuildInput[];
  readonly asked: readonly CrewSources[];
}

/** An earlier build of one of the command's projects. */
export interface OwnBuild {
  readonly build: RecordedBuild;
  /** What the paths of its sources start from now. Nothing if the record names no file that could be read again. */
  readonly root: string | undefined;
}

export function ownBuildsOf(record: readonly RecordedBuild[], scope: BuildScope): OwnBuild[] {
  const ownership = new Ownership(scope);
  const own = record.flatMap((build) => (build.target === scope.target ? (ownership.claim(build) ?? []) : []));
  // Skills of no crew are built with a named one or apart, depending on what other crews there are.
  const takesAllCrews =
    scope.asked.length > 0 && [...scope.asked, ...own.map(({ build }) => build)].some(({ crew }) => crew === "");
  return own.filter((each) => ownership.isAskedFor(each, takesAllCrews));
}

/** Says whether a path is one of these, or lies in one. */
export function coverageOf(paths: readonly string[]): (path: string) => boolean {
  const given = new Set(paths);
  return (path) => {
    for (const ancestor of ancestorsOf(path)) if (given.has(ancestor)) return true;
    return false;
  };
}

class Ownership {
  private readonly fileSystem: FileSystem;
  private readonly folder: string;
  /** Each of the command's roots, by its path with no link in it. */
  private readonly roots: ReadonlyMap<string, string>;
  private readonly isGiven: (path: string) => boolean;
  private readonly keysByCrew = new Map<string, Set<string>>();
  private readonly streamCrews: ReadonlySet<string>;

  constructor(private readonly scope: BuildScope) {
    const { place, roots, paths, asked } = scope;
    this.fileSystem = place.fileSystem;
    this.folder = resolvedPath(place.fileSystem, place.path);
    this.roots = new Map(roots.map((root) => [resolvedPath(place.fileSystem, root), root]));
    this.isGiven = coverageOf(paths);
    for (const { crew, sources } of asked) for (const key of sources.keys()) addTo(this.keysByCrew, crew, key);
    this.streamCrews = new Set(asked.filter(({ project }) => project === STREAM_PROJECT).map(({ crew }) => crew));
  }

  /** Nothing for another project's build. */
  claim(build: RecordedBuild): OwnBuild | undefined {
    const { project, crew } = build;
    const unplaced = { build, root: undefined };
    if (project === undefined) return this.ownsUnattributed(build) ? unplaced : undefined;
    if (project === STREAM_PROJECT) return this.streamCrews.has(crew) || this.asksForAll(build) ? unplaced : undefined;
    const recorded = absolutePath(this.folder, project);
    const root = this.roots.get(recorded) ?? this.regrouped(build, recorded) ?? this.moved(build, recorded);
    if (root !== undefined) return { build, root };
    // The same crew now comes through a pipe.
    return this.streamCrews.has(crew) && this.asksForAll(build) ? unplaced : undefined;
  }

  isAskedFor({ build, root }: OwnBuild, takesAllCrews: boolean): boolean {
    const { crew, inputs, roots } = this.scope;
    if (crew !== undefined) {
      const isDefault = inputs.some(({ project }) => project.environment.config.crew === crew);
      return build.crew === crew || (build.crew === "" && isDefault && this.asksForAll({ ...build, crew }));
    }
    if (takesAllCrews || this.keysByCrew.has(build.crew)) return true;
    if (root === undefined) return roots.every(this.isGiven);
    return this.isGiven(root) || [...build.sources.values()].some((path) => this.isGiven(absolutePath(root, path)));
  }

  private asksForAll({ crew, sources }: RecordedBuild): boolean {
    return sources.size > 0 && [...sources.keys()].every((key) => this.keysByCrew.get(crew)?.has(key));
  }

  /**
   * The sources are where they were, and now count as one of the command's projects: a file that marks a project has
   * come or gone, or an unmarked one is built from another working directory.
   */
  private regrouped({ sources }: RecordedBuild, recorded: string): string | undefined {
    const fallbacks = [resolvedPath(this.fileSystem, this.scope.cwd)];
    const folders = new Set([...sources.values()].map((path) => absolutePath(recorded, path, "..")));
    let root: string | undefined;
    for (const folder of folders) {
      const real = projectRootOf(this.fileSystem, folder, fallbacks).root;
      const own = this.roots.get(real);
      if (own === undefined) return undefined;
      root = absolutePath(own, relativePath(real, recorded));
    }
    // A project that lay inside this one and was deleted is only this one's affair if the paths hold it.
    return root !== undefined && (this.fileSystem.stat(root) || this.isGiven(root)) ? root : undefined;
  }

  /** No source is where it was, and a project of the command has at least half of them, by name and path. */
  private moved({ sources }: RecordedBuild, recorded: string): string | undefined {
    if ([...sources.values()].some((path) => this.fileSystem.stat(absolutePath(recorded, path)))) return undefined;
    return this.scope.inputs.find(({ loaded, project, unrendered }) => {
      if (!loaded) return false;
      const isThere = ([key, path]: [string, string]): boolean =>
        [project, unrendered].some((each) =>
          each?.summaryOf(absolutePath(loaded.root, path))?.resources.some((found) => sourceKeyOf(found) === key),
        );
      return sources.size > 0 && [...sources].filter(isThere).length * 2 >= sources.size;
    })?.loaded?.root;
  }

  /** Version 1 named no project. A folder inside a project is that project's; elsewhere, the output must show it. */
  private ownsUnattributed(build: RecordedBuild): boolean {
    if ([...this.roots.keys()].some((root) => isWithin(root, this.folder))) return true;
    const names = namesInOutput(this.scope.place, build);
    const keys = [build.crew, ""].flatMap((crew) => [...(this.keysByCrew.get(crew) ?? [])]);
    return keys.some((key) => !key.startsWith("crew/") && names.has(key.slice(key.indexOf("/") + 1)));
  }
}

/** The names that a build's files go by or declare, for a record that lists no sources. */
export function namesInOutput(place: OutputPlace, { files, crew }: RecordedBuild): Set<string> {
  const view = new FolderView(place);
  const names = new Set<string>();
  for (const path of files.keys()) {
    const name = /(?:^|\/)(?:skills|agents|modules)\/([^/]+?)(?:\.txt$|\.md$|\/)/.exec(path)?.[1];
    const found = name === undefined ? view.fileAt(path) : undefined;
    if (name !== undefined) names.add(name);
    for (const [, declared = ""] of new TextDecoder().decode(found?.bytes).matchAll(/^[ -]*"?name"?: ["']?([\w.-]+)/gm))
      if (declared !== crew) names.add(declared);
  }
  return names;
}

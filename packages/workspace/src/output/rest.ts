// A narrower path or `--agent` takes nothing out of a folder. This finds the rest: what earlier builds were made from,
// which the command does not ask for and which still exists.

import { listOf, type Resource } from "@adl/model";
import { addTo, appendTo } from "@adl/util";
import { UsageError } from "../files/errors.ts";
import { writtenPathOf } from "../files/helm.ts";
import { absolutePath, relativePath } from "../files/paths.ts";
import { selectedPaths } from "../projects/selection.ts";
import { coverageOf, namesInOutput, type BuildScope, type OwnBuild } from "./ownership.ts";
import { sourceKeyOf, type BuildInput } from "./sources.ts";

export interface UnaskedSources {
  /** Files as they are written, before any rendering. */
  readonly paths: ReadonlySet<string>;
  /** The agents whose own files the folder holds. */
  readonly agents: ReadonlySet<string>;
}

export function unaskedSourcesOf(own: readonly OwnBuild[], scope: BuildScope): UnaskedSources {
  const [paths, agents] = [new Set<string>(), new Set<string>()];
  const finder = new SourceFinder(scope);
  for (const { build, root } of own) {
    const omitted = new Set(build.omittedAgents);
    for (const [key, path] of build.sources) {
      const agent = /^agent\/(.*)/.exec(key)?.[1];
      if (agent !== undefined && !omitted.has(agent)) agents.add(agent);
      if (root !== undefined)
        for (const found of finder.find(build.crew, key, absolutePath(root, path))) paths.add(found);
    }
    if (build.project !== undefined) continue;
    const names = namesInOutput(scope.place, build);
    finder.refuseUnselected(names);
    for (const name of names) agents.add(name);
  }
  return { paths, agents };
}

class SourceFinder {
  private readonly asked = new Map<string, Set<string>>();
  private readonly selected: ReadonlySet<string>;
  private readonly isGiven: (path: string) => boolean;
  /** The resources that the command's projects have outside its paths, by key. */
  private readonly unselected = new Map<string, Resource[]>();

  constructor(private readonly scope: BuildScope) {
    for (const { crew, sources } of scope.asked) for (const key of sources.keys()) addTo(this.asked, crew, key);
    this.selected = selectedPaths(scope.inputs);
    this.isGiven = coverageOf(scope.paths);
    for (const resource of scope.inputs.flatMap(({ project }) => project.resources))
      if (!this.selected.has(resource.file.path)) appendTo(this.unselected, sourceKeyOf(resource), resource);
  }

  /** The files to add to the build for the sake of one recorded source. None if it is asked for, or is gone. */
  find(crew: string, key: string, path: string): string[] {
    if (this.asked.get(crew)?.has(key)) return [];
    const isRead = this.isRead(path);
    // What has left the given paths is meant to leave their output.
    if (this.isGiven(path)) return [];
    const holders = (this.unselected.get(key) ?? [])
      .filter((resource) => (resource.crew?.text ?? crew) === crew)
      .map(({ file }) => writtenPathOf(file));
    if (holders.includes(path)) return [path];
    // A file that is broken has lost its resources, and must stop the build. One that was renamed has taken them along.
    return [...(isRead ? [path] : []), ...holders.slice(0, 1)];
  }

  /** Without a list of sources, the rest can be seen but not rebuilt. */
  refuseUnselected(names: ReadonlySet<string>): void {
    const askedKeys = new Set([...this.asked.values()].flatMap((keys) => [...keys]));
    const missing = [...this.unselected].flatMap(([key, [resource]]) =>
      resource && /^(?:skill|agent|module)\//.test(key) && !askedKeys.has(key) && names.has(resource.name)
        ? [resource.name]
        : [],
    );
    if (missing.length === 0) return;
    const { shown } = this.scope.place;
    throw new UsageError(
      `${shown} also holds ${listOf(missing)}, which these paths leave out, and its record is too old to list sources; build once with all the paths that went into ${shown}`,
    );
  }

  /** Refuses a file that exists and was passed over, unless the configuration says so: only the user knows if it counts. */
  private isRead(path: string): boolean {
    const { inputs, place, cwd } = this.scope;
    if (!place.fileSystem.stat(path) || inputs.some(({ loaded }) => loaded?.isIgnoredByConfig(path))) return false;
    const reads = ({ loaded, project, kustomized }: BuildInput): boolean =>
      kustomized && (kustomized.has(path) || project.environment.overlays.of(path))
        ? kustomized.has(path)
        : loaded?.discovery.files.has(path) === true || project.summaryOf(path) !== undefined;
    if (inputs.some(reads)) return true;
    throw new UsageError(
      `${place.shown} holds what was built from ${relativePath(cwd, path)}, which this build does not read; give its path too, or list it under ignore in adl.config.json to remove its output`,
    );
  }
}

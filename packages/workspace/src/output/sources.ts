// What a build is made from, in the terms of the record.

import { resourcesOf, type Input } from "@adl/compiler";
import { type CrewModel, type Resource } from "@adl/model";
import { appendTo } from "@adl/util";
import { resolvedPath } from "../files/file-system.ts";
import { writtenPathOf } from "../files/helm.ts";
import { relativePath } from "../files/paths.ts";
import { STREAM_PROJECT, type RecordedBuild } from "../projects/build-record.ts";
import type { RenderedSelection } from "../projects/rendered.ts";
import type { OutputPlace } from "./folder.ts";

export type BuildInput = RenderedSelection & Input;

/** The sources of one crew of one project. */
export interface CrewSources extends Pick<RecordedBuild, "crew" | "sources"> {
  readonly project: string;
  readonly input: BuildInput;
  /** One for each of the crew's namespaces. */
  readonly models: readonly CrewModel[];
}

export function sourceKeyOf(resource: Resource): string {
  const { kind, name } = resource;
  return kind === "skill" && resource.plugin !== undefined ? `${kind}/${resource.plugin}:${name}` : `${kind}/${name}`;
}

/** A project's name in a folder's record. Links are resolved, since two projects may each have one to the folder. */
function recordedProjectOf({ fileSystem, path }: OutputPlace, { loaded }: BuildInput): string {
  return loaded ? relativePath(resolvedPath(fileSystem, path), resolvedPath(fileSystem, loaded.root)) : STREAM_PROJECT;
}

export function sourcesOfCrews(
  place: OutputPlace,
  inputs: readonly BuildInput[],
  crews: readonly CrewModel[],
): CrewSources[] {
  const byEnvironment = new Map<object, CrewModel[]>();
  for (const crew of crews) appendTo(byEnvironment, crew.view.environment, crew);
  return inputs.flatMap((input) => {
    const { environment, resources } = input.project;
    const project = recordedProjectOf(place, input);
    const selected = new Set(input.paths);
    const [byName, manifests] = [new Map<string, CrewModel[]>(), new Map<string, Resource[]>()];
    for (const crew of byEnvironment.get(environment) ?? []) appendTo(byName, crew.name, crew);
    for (const resource of resources)
      if (resource.kind === "crew" && selected.has(resource.file.path)) appendTo(manifests, resource.name, resource);
    return [...byName].map(([crew, models]) => {
      const members = [
        ...(manifests.get(crew) ?? []),
        ...models.flatMap((model) => [...resourcesOf(model), ...model.scenarios]),
      ];
      const sources = new Map(
        members.map((member) => [sourceKeyOf(member), relativePath(environment.root, writtenPathOf(member.file))]),
      );
      return { project, crew, sources, input, models };
    });
  });
}

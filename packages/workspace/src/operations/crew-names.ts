// The crews that a project's manifests name, for the commands that set a project up.

import { sourcesOfActions } from "@adl/hosts";
import type { Resource } from "@adl/model";
import { hasHole, parseYamlDocument, scalarAt, scanTemplate, sliceOf } from "@adl/parser";
import { readSourceFile } from "../files/read.ts";
import type { LoadedProject } from "../projects/loaded-project.ts";

/** `rendered` are the names that Helm has given, if it was run. Without them, a name that is one of the values is looked up. */
export function crewNamesIn({ project, fileSystem, root }: LoadedProject, rendered: readonly string[] = []): string[] {
  const values = parseYamlDocument(readSourceFile(fileSystem, `${root}/values.yaml`).text).root;
  const namesOf = (resource: Resource): string[] => {
    const named = resource.kind === "crew" ? { ...resource, text: resource.name } : resource.crew;
    if (!named || !hasHole(named.text)) return named ? [named.text] : [];
    if (rendered.length > 0 || named.text.length > 1) return [];
    const [only, other] = sourcesOfActions(scanTemplate(sliceOf(resource.file.text, named)).actions, []).values();
    const [source] = other || (resource.kind !== "crew" && named.start === resource.start) ? [] : (only?.sources ?? []);
    return source?.kind === "field" && source.path[0] === "Values"
      ? [scalarAt(values, ...source.path.slice(1))?.text ?? []].flat()
      : [];
  };
  return [...new Set([...rendered, ...project.resources.flatMap(namesOf)])];
}

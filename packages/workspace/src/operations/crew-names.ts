// The crews that a project's manifests name, for the commands that set a project up.

import { sourcesOfActions } from "@adl/hosts";
import { hasHole, parseYamlDocument, scalarAt, scanTemplate, sliceOf, stringLiteral } from "@adl/parser";
import { readSourceFile } from "../files/read.ts";
import type { LoadedProject } from "../projects/loaded-project.ts";

/** `rendered` are the names that Helm has given, if it was run. Without them, a name that is one of the values is looked up. */
export function crewNamesIn(
  loaded: LoadedProject,
  rendered: readonly string[] = [],
  paths?: ReadonlySet<string>,
): string[] {
  const names = loaded.project.resources.flatMap((resource) => {
    const named = resource.kind === "crew" ? { ...resource, text: resource.name } : resource.crew;
    if (!named || paths?.has(resource.file.path) === false) return [];
    if (!hasHole(named.text)) return named.text;
    const isOneAction = named.text.length === 1 && (resource.kind === "crew" || named.start !== resource.start);
    return (
      (rendered.length === 0 && isOneAction ? valueOf(loaded, sliceOf(resource.file.text, named)) : undefined) ?? []
    );
  });
  return [...new Set([...rendered, ...names])];
}

/** What an action such as `{{ .Values.crew | default "ops" | quote }}` or `{{ .Chart.Name }}` prints by default. */
function valueOf({ fileSystem, root }: LoadedProject, action: string): string | undefined {
  const [only] = sourcesOfActions(scanTemplate(action).actions, []).values();
  const isPlain = only?.tokens.every((token) => /^(?:[$."|]|(?:quote|default|required)$)/.test(token));
  const values = (isPlain ? (only?.sources ?? []) : []).map((source) => {
    const [top, ...keys] = source.kind === "field" ? source.path : [];
    const [file, path] =
      top === "Values"
        ? ["values.yaml", keys]
        : ["Chart.yaml", [top === "Chart" ? (keys[0]?.toLowerCase() ?? "") : ""]];
    return scalarAt(parseYamlDocument(readSourceFile(fileSystem, `${root}/${file}`).text).root, ...path)?.text;
  });
  const fallback =
    isPlain && only?.tokens.includes("default")
      ? stringLiteral(only.tokens[only.tokens.indexOf("default") + 1] ?? "")
      : undefined;
  return [...(only?.tokens[0] === "default" ? values.reverse() : values), fallback].find(Boolean);
}

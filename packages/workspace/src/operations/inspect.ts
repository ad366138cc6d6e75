// Says what was understood: each rule with its reading, the subjects of conditions with their types, and the tables.

import { agentsByText, inspectRules, inspectTypes, type InspectedRule, type InspectedTable } from "@adl/checker";
import { countTokens } from "@adl/compiler";
import { closeTo, compareText, quote, type Body, type Location, type Resource } from "@adl/model";
import { findSecretsInFile, secretHider } from "@adl/secrets";
import { UsageError } from "../files/errors.ts";
import { SourceMap, type FileRange } from "../files/source-map.ts";
import { selectedPaths } from "../projects/selection.ts";
import type { Workspace } from "../projects/workspace.ts";
import { selectFiles, type CheckOutcome } from "./check.ts";

export interface InspectRequest {
  /** Only what this agent gets. */
  readonly agent?: string | undefined;
  /** Only the rules and subjects that have each of these words, in any form. */
  readonly about?: string | undefined;
  /** Only the rules that are unread or partly read. */
  readonly unread?: boolean | undefined;
}

export type RuleCounts = Body["rules"];

export interface Inspection {
  readonly rules: readonly (FileRange &
    Omit<InspectedRule, "location"> & { readonly tokens: number; readonly agents: readonly string[] })[];
  readonly subjects: readonly {
    readonly name: string;
    readonly type: string;
    readonly isDeclared: boolean;
    readonly uses: readonly FileRange[];
  }[];
  readonly tables: readonly (FileRange & Omit<InspectedTable, "location">)[];
  /** Of the rules that are listed. */
  readonly summary: RuleCounts;
}

const bodyOf = (resource: Resource): Body | undefined => ("body" in resource ? resource.body : undefined);

/** Of the files that were checked. */
export function countRules({ paths, resourcesIn }: CheckOutcome): RuleCounts {
  const counts = { read: 0, partlyRead: 0, unread: 0 };
  for (const path of paths)
    for (const resource of resourcesIn(path))
      for (const key of ["read", "partlyRead", "unread"] as const) counts[key] += bodyOf(resource)?.rules[key] ?? 0;
  return counts;
}

/** The same data with the secrets of a file taken out of each text. */
function withoutSecrets<Data>(data: Data, { file }: Body): Data {
  const hide = secretHider(findSecretsInFile(file.text));
  return JSON.parse(
    JSON.stringify(data, (_, value: unknown) => (typeof value === "string" ? hide(value) : value)),
  ) as Data;
}

export function inspectPaths(workspace: Workspace, paths: readonly string[], request: InspectRequest = {}): Inspection {
  const selections = selectFiles(workspace, paths);
  const selected = selectedPaths(selections);
  const sourceMap = new SourceMap(workspace.cwd);
  const place = ({ file, start, end }: Location): FileRange => ({
    file: sourceMap.show(file).name,
    ...sourceMap.show(file).rangeOf({ start, end }),
  });
  const names = selections.flatMap(({ project }) =>
    project.resources.flatMap(({ kind, name }) => (kind === "agent" ? name : [])),
  );
  if (request.agent !== undefined && !names.includes(request.agent)) {
    const meant = closeTo(request.agent, names);
    throw new UsageError(`there is no agent ${quote(request.agent)}${meant ? `; did you mean ${quote(meant)}?` : ""}`);
  }
  const found = selections.flatMap(({ project: { view, resources } }) => {
    const audiences = agentsByText(view, resources);
    return resources.flatMap((resource) => {
      const body = bodyOf(resource);
      const agents = [...new Set((body && audiences.get(body))?.map(({ name }) => name))].sort(compareText);
      if (
        !body ||
        !selected.has(resource.file.path) ||
        (request.agent !== undefined && !agents.includes(request.agent))
      )
        return [];
      const rules = inspectRules(body, request.about).filter(
        ({ understanding }) => !request.unread || understanding !== "read",
      );
      const { subjects, tables } = request.unread
        ? { subjects: [], tables: [] }
        : inspectTypes(view, resource, body, request.about);
      const own = {
        rules: rules.map(({ location, ...rule }) => ({
          ...place(location),
          ...rule,
          tokens: countTokens(rule.text),
          agents,
        })),
        subjects: subjects.map((subject) => ({ ...subject, uses: subject.uses.map(place) })),
        tables: tables.map(({ location, ...table }) => ({ ...place(location), ...table })),
      };
      return rules.length + subjects.length > 0 ? withoutSecrets(own, body) : [];
    });
  });
  const rules = found.flatMap((each) => each.rules);
  const count = (wanted: InspectedRule["understanding"]): number =>
    rules.filter(({ understanding }) => understanding === wanted).length;
  return {
    rules,
    subjects: found.flatMap(({ subjects }) => subjects),
    tables: found.flatMap(({ tables }) => tables),
    summary: { read: count("read"), partlyRead: count("partly read"), unread: count("unread") },
  };
}

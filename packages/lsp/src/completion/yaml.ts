import {
  allOfKind,
  kindNamedBy,
  resourceAt,
  shareNamespace,
  type FileSummary,
  type Resource,
  type Schema,
  type YamlStep,
} from "@adl/model";
import { entriesOf, hasHole, scalarsOf } from "@adl/parser";
import { CompletionItemKind } from "vscode-languageserver/node";
import type { Document } from "../document.ts";
import { describeResource } from "../features/hover.ts";
import { markdown, plain } from "../markup.ts";
import { toolSuggestion, type Suggestion } from "./suggestion.ts";

/** Past this many names, a list of them is sent without their descriptions. */
const MOST_DESCRIBED = 100;

/** The fields that the map of a step lacks. */
export function completeKey({ parent, parentSchema, key }: YamlStep, hasColon: boolean): Suggestion[] {
  if (parentSchema?.type !== "object") return [];
  const present = new Set(entriesOf(parent).flatMap((entry) => (entry.key === key ? [] : entry.key.text)));
  const isRequired = (name: string): boolean => parentSchema.required?.includes(name) === true;
  return Object.entries(parentSchema.fields)
    .filter(([name]) => !present.has(name))
    .sort(([a], [b]) => Number(isRequired(b)) - Number(isRequired(a)))
    .map(([label, schema]) => ({
      label,
      kind: CompletionItemKind.Property,
      snippet: hasColon ? label : `${label}:${schema.type === "array" || schema.type === "object" ? "" : " "}`,
      detail: [schema.type === "any" ? [] : schema.type, isRequired(label) ? "required" : []].flat().join(", "),
      documentation: schema.doc === undefined ? undefined : markdown(plain(schema.doc)),
      continues: !hasColon && choicesOf(schema).length > 0,
    }));
}

function choicesOf(schema: Schema | undefined): readonly string[] {
  return schema?.type === "boolean" ? ["true", "false"] : schema?.type === "string" ? (schema.oneOf ?? []) : [];
}

export function completeValue(document: Document, summary: FileSummary, steps: readonly YamlStep[]): Suggestion[] {
  const { project } = document;
  const step = steps.at(-1);
  if (!step) return [];
  const kind = kindNamedBy(steps);
  const listed = new Set(scalarsOf(step.parent).flatMap((item) => (item === step.value ? [] : item.text)));
  if (kind === "tool")
    return project.environment.catalogue.tools.filter(({ name }) => !listed.has(name)).map(toolSuggestion);
  const holder = resourceAt(summary, step.value.start);
  if (!kind || !holder) return choicesOf(step.schema).map((label) => ({ label, kind: CompletionItemKind.EnumMember }));
  return resourceSuggestions(document, allOfKind(project.view, kind), holder).filter(({ label }) => !listed.has(label));
}

/** Those of some resources that `holder` can name. */
export function resourceSuggestions(
  document: Document,
  all: readonly Resource[],
  holder: Resource | undefined,
): Suggestion[] {
  const named = all.filter(
    (each) => each !== holder && !hasHole(each.name) && (!holder || shareNamespace(each, holder)),
  );
  return [...new Map(named.map((resource) => [resource.name, resource]))].map(([label, resource]) => ({
    label,
    kind: CompletionItemKind.Reference,
    detail: resource.kind,
    documentation: named.length > MOST_DESCRIBED ? undefined : describeResource(document, resource),
  }));
}

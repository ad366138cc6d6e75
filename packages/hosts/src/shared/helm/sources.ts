// Where the text that a Helm action prints comes from, as far as the template shows that.

import type { Action } from "@adl/parser";

/** Fields from the chart's top context, as in `["Values", "skills", ANY_ITEM, "content"]`. */
export type FieldPath = readonly string[];

export const ANY_ITEM = "*";

export type TextSource =
  | { readonly kind: "field"; readonly path: FieldPath }
  | { readonly kind: "file"; readonly name: string }
  /** `dot` is what the named template is given. */
  | { readonly kind: "template"; readonly name: string; readonly dot: FieldPath | undefined }
  | { readonly kind: "unknown" };

interface Scope {
  readonly dot: FieldPath | undefined;
  readonly parent: Scope | undefined;
  readonly variables: Map<string, readonly TextSource[]>;
}

const UNKNOWN: TextSource = { kind: "unknown" };
const CHAIN = String.raw`(?:\$\w*|(?=\.))(?:\.\w+)*\.?`;
const TOKEN = new RegExp(
  [
    String.raw`\b(?:include|template)\s+"(?<template>[^"]*)"\s*(?<given>${CHAIN})?`,
    String.raw`[$\w.]*\.Files\.(?:Get|Lines)\s+"(?<file>[^"]*)"`,
    String.raw`"(?:[^"\\]|\\.)*"|\x60[^\x60]*\x60`,
    String.raw`(?<computed>\b(?:include|template|lookup)\b)`,
    String.raw`(?<![\w)])(?<chain>${CHAIN})`,
  ].join("|"),
  "g",
);
const ASSIGNMENT = /^(?:\$\w*\s*,\s*)?(\$\w+)\s*:?=/;
const KEYWORD = /^(?:else\s+)?(if|with|range)\b\s*/;
const DEEPEST_PATH = 32;

/** The sources of each action that prints. `dot` is `[]` in a file, and what it was given in a named template. */
export function sourcesOfActions(actions: readonly Action[], dot: FieldPath | undefined): Map<Action, TextSource[]> {
  const sources = new Map<Action, TextSource[]>();
  let scope: Scope = { dot, parent: undefined, variables: new Map([["$", [fieldOrUnknown(dot)]]]) };
  for (const action of actions) {
    const { kind, code } = action;
    if (kind === "else" || kind === "end") scope = scope.parent ?? scope;
    if (kind === "print") sources.set(action, sourcesIn(code, scope));
    if (kind === "print" || kind === "end") continue;
    const [head = "", keyword] = KEYWORD.exec(code) ?? [];
    const [assignment = "", variable] = ASSIGNMENT.exec(code.slice(head.length)) ?? [];
    if (kind === "silent" && variable === undefined) continue;
    let value = sourcesIn(code.slice(head.length + assignment.length), scope);
    if (keyword === "range")
      value = value.map((source) => (source.kind === "field" ? fieldOrUnknown([...source.path, ANY_ITEM]) : source));
    if (kind !== "silent") {
      const inner = keyword === "with" || keyword === "range" ? pathOf(value) : scope.dot;
      scope = { dot: inner, parent: scope, variables: new Map() };
    }
    if (variable !== undefined) scope.variables.set(variable, value.slice(0, 8));
  }
  return sources;
}

function sourcesIn(code: string, scope: Scope): TextSource[] {
  const sources = [...code.matchAll(TOKEN)].flatMap(({ groups = {} }): readonly TextSource[] => {
    const { template, given, file, computed, chain } = groups;
    if (template !== undefined)
      return [{ kind: "template", name: template, dot: given ? pathOf(resolve(given, scope)) : undefined }];
    if (file !== undefined) return [{ kind: "file", name: file }];
    if (computed !== undefined) return [UNKNOWN];
    return chain ? resolve(chain, scope) : [];
  });
  // The fields beside a named template are its arguments.
  const templates = sources.filter(({ kind }) => kind === "template");
  return templates.length > 0 ? templates : sources;
}

function resolve(chain: string, scope: Scope): readonly TextSource[] {
  const [variable = "", ...fields] = chain.replace(/\.$/, "").split(".");
  // However the top context was handed down, as in `.root.Values`.
  const top = fields.findIndex((field) => ["Values", "Files", "Release", "Chart"].includes(field));
  if (top >= 0) return [fields[top] === "Files" ? UNKNOWN : fieldOrUnknown(fields.slice(top))];
  let owner: Scope | undefined = scope;
  while (owner && !owner.variables.has(variable)) owner = owner.parent;
  const base = variable === "" ? [fieldOrUnknown(scope.dot)] : (owner?.variables.get(variable) ?? [UNKNOWN]);
  if (fields.length === 0) return base;
  const path = pathOf(base);
  return [fieldOrUnknown(path && [...path, ...fields])];
}

function pathOf([first]: readonly TextSource[]): FieldPath | undefined {
  return first?.kind === "field" ? first.path : undefined;
}

function fieldOrUnknown(path: FieldPath | undefined): TextSource {
  return path && path.length <= DEEPEST_PATH ? { kind: "field", path } : UNKNOWN;
}

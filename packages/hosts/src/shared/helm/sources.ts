// Where the text that a Helm action prints comes from, as far as the template shows that.

import { stringLiteral, tokensOf, type Action } from "@adl/parser";

/** Fields from the chart's top context, as in `["Values", "skills", ANY_ITEM, "content"]`. */
export type FieldPath = readonly string[];

export const ANY_ITEM = "*";
/** The key of each item, where a `range` goes over a mapping. */
export const ANY_KEY = "*key";

export type TextSource =
  | { readonly kind: "field"; readonly path: FieldPath }
  | { readonly kind: "file"; readonly name: string }
  /** `dot` is what the named template is given. */
  | { readonly kind: "template"; readonly name: string; readonly dot: FieldPath | undefined }
  | { readonly kind: "unknown" };

/** An action's pipeline, and where its data comes from. */
export interface Sourced {
  /** Such as `if` or `range`, also after `else`. */
  readonly keyword: string | undefined;
  readonly tokens: readonly string[];
  readonly sources: readonly TextSource[];
  /** What a chain such as `$item.name` stands for in this action. */
  readonly resolve: (chain: string) => readonly TextSource[];
}

interface Scope {
  readonly dot: FieldPath | undefined;
  readonly parent: Scope | undefined;
  readonly variables: Map<string, readonly TextSource[]>;
}

const UNKNOWN: TextSource = { kind: "unknown" };
const DEEPEST_PATH = 32;

/**
 * The sources of each action that prints or tests something. `dot` is `[]` in a file, and what it was given in a named
 * template.
 */
export function sourcesOfActions(actions: readonly Action[], dot: FieldPath | undefined): Map<Action, Sourced> {
  const sourced = new Map<Action, Sourced>();
  let scope: Scope = { dot, parent: undefined, variables: new Map([["$", [fieldOrUnknown(dot)]]]) };
  for (const action of actions) {
    const { kind } = action;
    if (kind === "else" || kind === "end") scope = scope.parent ?? scope;
    if (kind === "end") continue;
    const tokens = tokensOf(action);
    if (kind === "else") tokens.shift();
    const keyword = kind === "open" || kind === "else" ? tokens.shift() : undefined;
    const variables = tokens.splice(0, tokens.findIndex((token) => token === ":=" || token === "=") + 1);
    const sources = sourcesIn(tokens, scope);
    const outer = scope;
    sourced.set(action, { keyword, tokens, sources, resolve: (chain) => resolve(chain, outer) });
    if (kind === "print") continue;
    const step = (key: string): TextSource[] =>
      sources.map((source) => (source.kind === "field" ? fieldOrUnknown([...source.path, key]) : source));
    const value = keyword === "range" ? step(ANY_ITEM) : sources;
    if (kind !== "silent") {
      const inner = keyword === "with" || keyword === "range" ? pathOf(value) : scope.dot;
      scope = { dot: inner, parent: scope, variables: new Map() };
    }
    const [variable, key] = [variables.at(-2), variables.at(-4)];
    if (variable !== undefined) scope.variables.set(variable, value.slice(0, 8));
    if (key !== undefined) scope.variables.set(key, step(ANY_KEY));
  }
  return sourced;
}

export const isChain = (token = ""): boolean => /^(?:\$|\.(?!\d))/.test(token);

function sourcesIn(tokens: readonly string[], scope: Scope): TextSource[] {
  const sources = tokens.flatMap((token, at): readonly TextSource[] => {
    const [name, given = ""] = [stringLiteral(tokens[at + 1] ?? ""), tokens[at + 2]];
    if (token === "lookup") return [UNKNOWN];
    if (token === "include" || token === "template") {
      const dot = isChain(given) ? pathOf(resolve(given, scope)) : undefined;
      return [name === undefined ? UNKNOWN : { kind: "template", name, dot }];
    }
    if (name !== undefined && /\.Files\.(?:Get|Lines)$/.test(token)) return [{ kind: "file", name }];
    // In `(index .Values "a").b` the last chain is a field of the result.
    return isChain(token) && (tokens[at - 1] !== ")" || /^\$|^\.Values\b/.test(token)) ? resolve(token, scope) : [];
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

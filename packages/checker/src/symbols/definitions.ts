// The names that one text defines, and which of them a place in it sees.

import { type Definition } from "@adl/model";
import { countLeading, type Define, type Span, type Statement, type Tree } from "@adl/parser";
import { appendTo, derivedFrom } from "@adl/util";

const CONSTANT = "CONST";

const NONE: readonly Definition[] = [];

export function definitionsIn({ text, statements }: Tree): readonly Definition[] {
  const found: Definition[] = [];
  const collect = (nodes: readonly Statement[], parent: number, scope: Span, isTopLevel: boolean): void => {
    let scopes: number | undefined;
    for (const node of nodes) {
      if (node.kind !== "define" && node.kind !== "constant") {
        if (node.body.length > 0) collect(node.body, node.start, scope, isTopLevel);
        continue;
      }
      const { start, end } = node.name;
      const extent = { start: node.start, end: node.end };
      const isConstant = node.kind === "constant";
      found.push({
        start,
        end,
        name: text.slice(start, end),
        extent,
        parent,
        scope,
        isTopLevel,
        category: isConstant ? CONSTANT : node.category,
        value: isConstant ? { start: node.value.start, end: node.value.end, type: node.type } : undefined,
        description: isConstant ? undefined : descriptionOf(node),
      });
      if (!isConstant) {
        scopes ??= nodes.filter(({ kind }) => kind === "define").length;
        collect(node.body, node.start, extent, isTopLevel && scopes === 1);
      }
    }
  };
  collect(statements, -1, { start: 0, end: text.length }, true);
  return found.length > 0 ? found : NONE;
}

function descriptionOf({ body }: Define): Span | undefined {
  const clause = body.find((child) => child.kind === "clause" && child.keyword.word === "DESCRIPTION");
  return clause?.kind === "clause" ? { start: clause.text.start, end: clause.text.end } : undefined;
}

const byName = derivedFrom((definitions: readonly Definition[]) => {
  const index = new Map<string, Definition[]>();
  const sorted = definitions.toSorted((a, b) => b.scope.start - a.scope.start || a.scope.end - b.scope.end);
  for (const definition of sorted) appendTo(index, definition.name, definition);
  return index;
});

/** Those with one name, the innermost and latest scope first. */
export function definitionsNamed(definitions: readonly Definition[], name: string): readonly Definition[] {
  return definitions.length === 0 ? NONE : (byName(definitions).get(name) ?? NONE);
}

/** The definitions of a name in the innermost scope around an offset that has any, or else at the top level. */
export function definitionsSeenAt(definitions: readonly Definition[], name: string, offset: number): Definition[] {
  const named = definitionsNamed(definitions, name);
  for (let at = countLeading(named, ({ scope }) => scope.start > offset); at < named.length; at++) {
    const scope = named[at]?.scope;
    if (!scope || scope.end < offset) continue;
    let end = at + 1;
    while (named[end]?.scope === scope) end++;
    return named.slice(at, end);
  }
  return named.filter(({ isTopLevel }) => isTopLevel);
}

/** The one constant that a name at an offset stands for. A text's only constant of that name is meant in any scope. */
export function constantMeantAt(
  definitions: readonly Definition[],
  name: string,
  offset: number,
): Definition | undefined {
  const named = definitionsNamed(definitions, name);
  const [only, other] = named.length === 1 ? named : definitionsSeenAt(definitions, name, offset);
  return !other && only?.category === CONSTANT ? only : undefined;
}

/** Each definition that repeats an earlier one of its category under the same statement, with that one. */
export function repeatedDefinitions(definitions: readonly Definition[]): [repeat: Definition, first: Definition][] {
  const firsts = new Map<string, Definition>();
  return definitions.flatMap((definition) => {
    const key = `${definition.parent} ${definition.category} ${definition.name}`;
    const first = firsts.get(key);
    if (!first) firsts.set(key, definition);
    return first ? [[definition, first]] : [];
  });
}

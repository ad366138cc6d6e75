// What a word in a prompt stands for.

import {
  defineIndex,
  resolveAmong,
  resolveName,
  type Local,
  type NameSymbol,
  type NameUse,
  type ProjectView,
  type Resource,
  type ResourceKind,
} from "@adl/model";
import { sliceOf, type Span } from "@adl/parser";
import { definitionsNamed, definitionsSeenAt } from "./definitions.ts";
import type { WordSetting } from "./literals.ts";
import { isDistinctive, isInsideToken, kindsNamedAt, type NamedKind } from "./naming.ts";
import { constantsMeant, localsNear, resolveLocal, type HeldText } from "./scopes.ts";

export type Resolution = Pick<NameUse, "symbol" | "role">;

const mentionable = defineIndex(["skill", "agent", "module", "crew"], ({ name }) => [name]);
const MENTIONED_KINDS: readonly NamedKind[] = ["component", "skill", "agent", "module", "crew"];

export function resourceSymbol([first, ...others]: readonly Resource[]): NameSymbol | undefined {
  return first && { kind: "resource", name: first.name, resources: [first, ...others] };
}

function localSymbol([first, ...others]: readonly Local[]): NameSymbol | undefined {
  return first && { kind: "local", name: first.definition.name, locals: [first, ...others] };
}

/** The skills, agents, modules or crews that a name means to a resource. */
export function resourcesNamed(
  project: ProjectView,
  kind: ResourceKind,
  name: string,
  from: Pick<Resource, "file" | "namespace">,
): readonly Resource[] {
  if (kind !== "skill") return resolveName(project, kind, name, from);
  return resolveAmong(
    project,
    project.lookup(mentionable, name).filter((each) => each.kind === kind),
    from,
  );
}

/** `span` is in the text's own offsets. A word that could be English is a mention at most. */
export function resolveWord(
  project: ProjectView,
  from: HeldText,
  span: Span,
  setting: WordSetting,
): Resolution | undefined {
  const { text } = from;
  const source = text.content.text;
  const name = sliceOf(source, span);
  const defined = definitionsSeenAt(text.definitions, name, span.start);
  const own = definitionsNamed(text.definitions, name).find(({ start }) => start === span.start);
  if (own) {
    // Those that share its scope are one name, as in the two branches of a template.
    const alike = defined.filter(({ scope, category }) => scope === own.scope && category === own.category);
    const symbol = localSymbol((alike.includes(own) ? alike : [own]).map((definition) => ({ text, definition })));
    return symbol && { symbol, role: "definition" };
  }
  const standsAlone = setting === "prose" && isDistinctive(name) && !isInsideToken(source, span);
  const constant = setting === "call" ? undefined : localSymbol(constantsMeant(project, from, name, span.start));
  if (constant) return { symbol: constant, role: setting === "argument" || standsAlone ? "reference" : "mention" };
  if (project.environment.catalogue.has(name) && (setting === "call" || isDistinctive(name)))
    return { symbol: { kind: "tool", name }, role: setting === "literal" ? "mention" : "reference" };

  const bound = resolveLocal(project, from, name, span.start);
  const near = bound.length > 0 ? bound : localsNear(project, from, name);
  const components = near.filter(({ definition }) => !definition.value);
  const found = resolveInProse(
    project,
    from.holder ?? { file: text.file, namespace: undefined },
    source,
    span,
    components,
  );
  if (found) return setting === "prose" || setting === "quoted" ? found : { ...found, role: "mention" };
  const outOfScope = localSymbol(near);
  return outOfScope && { symbol: outOfScope, role: "mention" };
}

/** A word in any sentence, such as a description. `components` are those of that name that are read with it. */
export function resolveInProse(
  project: ProjectView,
  from: Pick<Resource, "file" | "namespace">,
  text: string,
  span: Span,
  components: readonly Local[] = [],
): Resolution | undefined {
  const name = sliceOf(text, span);
  const firstOf = (kinds: readonly NamedKind[]): NameSymbol | undefined =>
    kinds
      .map((kind) =>
        kind === "component" ? localSymbol(components) : resourceSymbol(resourcesNamed(project, kind, name, from)),
      )
      .find(Boolean);
  const named = firstOf(kindsNamedAt(text, span));
  const symbol = named ?? firstOf(MENTIONED_KINDS);
  return symbol && { symbol, role: named ? "reference" : "mention" };
}

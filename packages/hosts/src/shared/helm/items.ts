// A range may make a module of each item in the values. Where the template shows how each is named, an agent's
// `promptRefs` can be followed to the item's text.

import { entriesOf, HOLE, itemsOf, nodeAt, scalarAt, type YamlNode } from "@adl/parser";
import { ANY_ITEM, ANY_KEY, type FieldPath, type Sourced } from "./sources.ts";

/** The parts of a name: its own letters, and the fields that Helm prints between them. */
export type NamePattern = readonly (string | FieldPath)[];

/** `actions` are those that left the holes in `name`. One that does more than print a value stays a hole. */
export function namePatternOf(name: string, actions: readonly (Sourced | undefined)[]): NamePattern | undefined {
  const letters = name.split(HOLE);
  if (letters.length !== actions.length + 1) return undefined;
  return letters.flatMap((part, at) => {
    const { tokens = [], sources: [source] = [] } = actions[at] ?? {};
    const isPlain = source?.kind === "field" && /^(?:\|,quote)?$/.test(tokens.slice(1).join());
    return at === actions.length ? [part] : [part, isPlain ? source.path.slice(1) : HOLE];
  });
}

/** The name of the module that is made of the item with `text` in it. `path` leads from the values to such texts. */
export function nameOfItem(
  values: YamlNode | undefined,
  path: FieldPath,
  text: YamlNode,
  pattern: NamePattern,
): string | undefined {
  const list = path.slice(0, path.indexOf(ANY_ITEM));
  const all = nodeAt(values, ...list);
  const items = [...itemsOf(all).map((value) => ({ key: undefined, value })), ...entriesOf(all)];
  const item = items.find(({ value }) => value.start <= text.start && text.end <= value.end);
  const parts = pattern.map((part) => {
    if (typeof part === "string") return part;
    const [step, ...rest] = list.every((key, at) => part[at] === key) ? part.slice(list.length) : [];
    return (
      (step === ANY_KEY ? item?.key?.text : step === ANY_ITEM ? scalarAt(item?.value, ...rest)?.text : undefined) ??
      HOLE
    );
  });
  // Otherwise all items would have one name.
  return parts.some((part, at) => typeof pattern[at] !== "string" && part !== HOLE) ? parts.join("") : undefined;
}

import type { FileContext } from "@adl/model";
import { entryOf, type Span, type YamlEntry, type YamlMap, type YamlNode } from "@adl/parser";

/** Rules between the keys of one mapping, which a schema cannot state. */

type Pair = readonly [string, string];

function setEntry(parent: YamlNode | undefined, key: string): YamlEntry | undefined {
  const entry = entryOf(parent, key);
  const value = entry?.value;
  return value?.kind === "scalar" && (value.text === "" || value.type === "null") && !value.templated
    ? undefined
    : entry;
}

export function isSet(parent: YamlNode | undefined, key: string): boolean {
  return setEntry(parent, key) !== undefined;
}

export function anchorOf(map: YamlMap): Span {
  return map.entries[0]?.key ?? map;
}

export function forbidBoth(context: FileContext, parent: YamlNode | undefined, keys: Pair, effect: string): void {
  const [first, second] = keys.map((key) => setEntry(parent, key)?.key);
  if (!first || !second || context.branchAt(first.start) !== context.branchAt(second.start)) return;
  context.report(
    "invalid-field",
    first.start > second.start ? first : second,
    `both ${keys.join(" and ")} are set, so ${effect}`,
    { help: "keep one of them" },
  );
}

export function requireOneOf(
  context: FileContext,
  parent: YamlNode | undefined,
  keys: Pair,
  effect: string,
  anchor?: Span,
): void {
  forbidBoth(context, parent, keys, effect);
  if (parent?.kind !== "map" || parent.open || keys.some((key) => isSet(parent, key))) return;
  context.report("invalid-field", anchor ?? anchorOf(parent), `neither ${keys.join(" nor ")} is set, so ${effect}`, {
    help: "set one of them",
  });
}

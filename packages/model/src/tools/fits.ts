// Whether a value that is written in a call can be what a tool's schema asks for.

import type { Value } from "@adl/parser";
import { asList } from "@adl/util";
import { alternativesOfSchema } from "./alternatives.ts";
import type { JsonSchema, Tool } from "./catalogue.ts";

export function allowedValues(schema: JsonSchema): readonly unknown[] | undefined {
  return "const" in schema ? [schema.const] : Array.isArray(schema.enum) ? asList(schema.enum) : undefined;
}

interface Bound {
  readonly words: string;
  readonly admits: (value: number) => boolean;
}

export function boundsOf({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: JsonSchema): Bound[] {
  const bound = (limit: unknown, words: string, test: (value: number, limit: number) => boolean): Bound[] =>
    typeof limit === "number" ? [{ words: `${words} ${limit}`, admits: (value) => test(value, limit) }] : [];
  // Libraries write the limits of the number type itself, which tell a reader nothing.
  const stated = (limit: unknown): unknown => (Math.abs(Number(limit)) < Number.MAX_SAFE_INTEGER ? limit : undefined);
  return [
    ...bound(stated(minimum), "≥", (value, limit) => value >= limit),
    ...bound(exclusiveMinimum, ">", (value, limit) => value > limit),
    ...bound(stated(maximum), "≤", (value, limit) => value <= limit),
    ...bound(exclusiveMaximum, "<", (value, limit) => value < limit),
  ];
}

/** The schemas of an array's first positions, and of the rest. Before 2020-12, `items` could hold the first. */
export function itemSchemasOf({ prefixItems, items, additionalItems }: JsonSchema): {
  first: readonly unknown[];
  rest: unknown;
} {
  return Array.isArray(items) ? { first: items, rest: additionalItems } : { first: asList(prefixItems), rest: items };
}

/** Holes and bare words fit anything. */
export function fits(value: Value, options: readonly JsonSchema[], tool: Tool): boolean {
  if (value.type === "hole" || value.type === "word") return true;
  if (options.some((option) => fitsOne(value, option, tool))) return true;
  // `"stdout|stderr"` shows the choices instead of making one.
  const choices = value.type === "string" ? value.text.split("|") : [];
  return (
    choices.length > 0 &&
    choices.every((choice) => options.some((option) => fitsOne({ ...value, text: choice.trim() }, option, tool)))
  );
}

function fitsOne(value: Value, option: JsonSchema, tool: Tool): boolean {
  if (value.type === "null" && option.nullable === true) return true;
  const number = value.type === "integer" || value.type === "number" ? Number(value.text) : NaN;
  const types: readonly unknown[] =
    value.type === "integer" || Number.isInteger(number) ? ["integer", "number"] : [value.type];
  if (option.type !== undefined && !types.includes(option.type)) return false;
  if (value.type === "object") return true;
  if (value.type === "array") {
    const { first, rest } = itemSchemasOf(option);
    const root = tool.input ?? {};
    const others = alternativesOfSchema(rest, root);
    // A hole may stand for several items, after which no position is known.
    const hole = first.length > 0 ? value.items.findIndex(({ type }) => type === "hole") : -1;
    return value.items
      .slice(0, hole < 0 ? undefined : hole)
      .every((item, at) => fits(item, at < first.length ? alternativesOfSchema(first[at], root) : others, tool));
  }
  if (!Number.isNaN(number) && !boundsOf(option).every(({ admits }) => admits(number))) return false;
  const written = value.type === "string" ? value.text : value.text.toLowerCase();
  return allowedValues(option)?.some((allowed) => allowed === number || String(allowed) === written) ?? true;
}

// Turns a JSON Schema with references, unions and intersections into a list of plain ones. Where it must simplify, it
// accepts more than the server would, and never less.

import { asList, asRecord } from "@adl/util";
import type { JsonSchema } from "./catalogue.ts";

const MAX_DEPTH = 12;
const MAX_ALTERNATIVES = 1000;
const MAX_STEPS = 10_000;

/** Stands for what cannot be followed. */
const UNKNOWN: JsonSchema = { patternProperties: {} };

/** The plain schemas of which a value must fit one. Each has at most one `type`. */
export function alternativesOfSchema(schema: unknown, root: JsonSchema): JsonSchema[] {
  let steps = 0;
  const expand = (value: unknown, depth: number): JsonSchema[] => {
    if (value === false) return [];
    const record = asRecord(value);
    if (!record || depth > MAX_DEPTH || ++steps > MAX_STEPS) return [UNKNOWN];
    const { $ref, allOf, anyOf, oneOf, type, ...own } = record;
    const inner = (part: unknown): JsonSchema[] => expand(part, depth + 1);
    const factors = [
      ...(typeof $ref === "string" ? [inner(followPointer($ref, root))] : []),
      ...asList(allOf).map(inner),
      ...[anyOf, oneOf].map(asList).flatMap((union) => (union.length > 0 ? [union.flatMap(inner)] : [])),
    ];
    const types = asList(type).length > 0 ? asList(type) : [type];
    return factors.reduce(
      (made, factor) =>
        made.length * factor.length > MAX_ALTERNATIVES
          ? made.map((one) => ({ ...one, ...UNKNOWN }))
          : made.flatMap((one) => factor.map((other) => intersection(one, other))),
      types.map((one): JsonSchema => (typeof one === "string" ? { ...own, type: one } : own)),
    );
  };
  return expand(schema, 0);
}

function followPointer(reference: string, root: JsonSchema): unknown {
  const [origin, ...path] = reference.split("/");
  if (origin !== "#") return undefined;
  try {
    const keys = path.map((key) => decodeURIComponent(key).replaceAll("~1", "/").replaceAll("~0", "~"));
    return keys.reduce<unknown>((at, key) => (Array.isArray(at) ? asList(at)[Number(key)] : asRecord(at)?.[key]), root);
  } catch {
    return undefined;
  }
}

function intersection(a: JsonSchema, b: JsonSchema): JsonSchema {
  const [first, second] = [asRecord(a.properties), asRecord(b.properties)];
  const properties = new Map(Object.entries(first ?? {}));
  for (const [name, schema] of Object.entries(second ?? {}))
    properties.set(name, properties.has(name) ? { allOf: [properties.get(name), schema] } : schema);
  return {
    ...a,
    ...b,
    ...(a.type === "integer" && b.type === "number" && { type: "integer" }),
    ...((first ?? second) && { properties: Object.fromEntries(properties) }),
    required: [...asList(a.required), ...asList(b.required)],
  };
}

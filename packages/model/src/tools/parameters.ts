import type { Value, ValueType } from "@adl/parser";
import { asList, asRecord } from "../util/collections.ts";
import type { JsonSchema, Tool } from "./catalogue.ts";

export interface Parameter {
  readonly name: string;
  readonly required: boolean;
  /** As a person reads it: `string`, `integer[]`, `"stdout" | "stderr"`. */
  readonly type: string;
  readonly description: string | undefined;
  /** The values of an enum. */
  readonly values: readonly unknown[];
  /** The schemas of which a value must fit one. */
  readonly options: readonly JsonSchema[];
}

const MAX_DEPTH = 6;
const parametersByTool = new WeakMap<Tool, readonly Parameter[]>();

export function parametersOf(tool: Tool): readonly Parameter[] {
  let parameters = parametersByTool.get(tool);
  if (!parameters) {
    const root = tool.input ?? {};
    parameters = Object.entries(asRecord(root.properties) ?? {}).map(([name, schema]): Parameter => {
      const options = optionsOf(schema, root, 0);
      const description = asRecord(schema)?.description;
      return {
        name,
        required: asList(root.required).includes(name),
        type: typeLabel(options, root, 0),
        description: typeof description === "string" ? description : undefined,
        values: options.flatMap((option) => allowedValues(option) ?? []),
        options,
      };
    });
    parametersByTool.set(tool, parameters);
  }
  return parameters;
}

export function anyTakes(tools: readonly Tool[], name: string): boolean {
  return tools.some((tool) => parametersOf(tool).some((parameter) => parameter.name === name));
}

/** `tail?: integer`. */
export function labelOfParameter({ name, required, type }: Parameter): string {
  return `${name}${required ? "" : "?"}: ${type}`;
}

/** `pods_log(name: string, tail?: integer)`. */
export function signatureOfTool(tool: Tool): string {
  const parameters = parametersOf(tool).map(labelOfParameter);
  return `${tool.name}(${tool.input ? parameters.join(", ") : "…"})`;
}

/** Whether the schema names every argument that the tool takes. Servers rarely say so, but nearly all mean it. */
export function listsAllParameters({ input }: Tool): boolean {
  if (!input || ["patternProperties", "allOf", "anyOf", "oneOf", "$ref"].some((keyword) => keyword in input))
    return false;
  return input.additionalProperties === undefined ? "properties" in input : input.additionalProperties === false;
}

/** Follows references and unions. What cannot be followed becomes the schema that accepts anything. */
function optionsOf(value: unknown, root: JsonSchema, depth: number): JsonSchema[] {
  const schema = asRecord(value);
  if (!schema || depth > MAX_DEPTH) return [{}];
  if (typeof schema.$ref === "string") {
    const [origin, ...path] = schema.$ref.split("/");
    return optionsOf(
      origin === "#" ? path.reduce<unknown>((at, key) => asRecord(at)?.[key], root) : undefined,
      root,
      depth + 1,
    );
  }
  const union = asList(schema.anyOf ?? schema.oneOf ?? (asList(schema.allOf).length === 1 ? schema.allOf : undefined));
  if (union.length > 0 && schema.type === undefined)
    return union.flatMap((option) => optionsOf(option, root, depth + 1));
  return Array.isArray(schema.type) ? asList(schema.type).map((type) => ({ ...schema, type })) : [schema];
}

function allowedValues(schema: JsonSchema): readonly unknown[] | undefined {
  return "const" in schema ? [schema.const] : Array.isArray(schema.enum) ? asList(schema.enum) : undefined;
}

function typeLabel(options: readonly JsonSchema[], root: JsonSchema, depth: number): string {
  const labels = options.flatMap((option) => {
    const values = allowedValues(option);
    if (values) return values.map((value) => JSON.stringify(value));
    if (option.type !== "array" || !option.items || depth > 1)
      return typeof option.type === "string" ? option.type : "any";
    const item = typeLabel(optionsOf(option.items, root, 0), root, depth + 1);
    return item.includes("|") ? `(${item})[]` : `${item}[]`;
  });
  return [...new Set(labels)].join(" | ");
}

const FITTING_TYPES: Partial<Record<ValueType, readonly string[]>> = { integer: ["integer", "number"] };

/** Whether a literal can be right for a parameter. Holes and bare words fit anything. */
export function fits(value: Value, options: readonly JsonSchema[], tool: Tool): boolean {
  if (value.type === "hole" || value.type === "word") return true;
  return options.some((option) => {
    if (typeof option.type === "string" && !(FITTING_TYPES[value.type] ?? [value.type]).includes(option.type)) {
      return value.type === "null" && option.nullable === true;
    }
    const values = allowedValues(option);
    if (values && value.type !== "array" && value.type !== "object") {
      const written = value.type === "string" ? value.text.split("|") : [value.text.toLowerCase()];
      // `"stdout|stderr"` shows the choices instead of making one.
      return written.every((text) => values.some((allowed) => String(allowed) === text.trim()));
    }
    const items = value.items.length > 0 ? optionsOf(option.items, tool.input ?? {}, 0) : [];
    return value.items.every((item) => fits(item, items, tool));
  });
}

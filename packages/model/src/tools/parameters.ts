import { appendTo, asList, asRecord, derivedFrom } from "@adl/util";
import { alternativesOfSchema } from "./alternatives.ts";
import type { JsonSchema, Tool } from "./catalogue.ts";
import { allowedValues, boundsOf, itemSchemasOf } from "./fits.ts";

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

interface Signature {
  readonly parameters: readonly Parameter[];
  readonly isComplete: boolean;
}

const signatureFor = derivedFrom((tool: Tool): Signature => {
  const root = tool.input ?? {};
  const forms = alternativesOfSchema(root, root);
  const schemasByName = new Map<string, unknown[]>();
  for (const { properties } of forms)
    for (const [name, schema] of Object.entries(asRecord(properties) ?? {})) appendTo(schemasByName, name, schema);
  const parameters = [...schemasByName].map(([name, schemas]): Parameter => {
    const options = alternativesOfSchema({ anyOf: [...new Set(schemas)] }, root);
    const description = asRecord(schemas[0])?.description ?? options[0]?.description;
    return {
      name,
      required: forms.every(({ required }) => asList(required).includes(name)),
      type: typeLabel(options, root, 0),
      description: typeof description === "string" ? description : undefined,
      values: options.flatMap((option) => allowedValues(option) ?? []),
      options,
    };
  });
  return { parameters, isComplete: forms.every(namesAllProperties) };
});

/** Servers rarely say that they take no other arguments, but nearly all mean it. */
function namesAllProperties(form: JsonSchema): boolean {
  if (["patternProperties", "if", "dependentSchemas", "dependencies", "$dynamicRef"].some((keyword) => keyword in form))
    return false;
  const others = form.additionalProperties ?? form.unevaluatedProperties;
  return others === undefined ? "properties" in form : others === false;
}

export function parametersOf(tool: Tool): readonly Parameter[] {
  return signatureFor(tool).parameters;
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

/** Whether the schema names every argument that the tool takes. */
export function listsAllParameters(tool: Tool): boolean {
  return signatureFor(tool).isComplete;
}

function typeLabel(options: readonly JsonSchema[], root: JsonSchema, depth: number): string {
  const labelOf = (schema: unknown): string => typeLabel(alternativesOfSchema(schema, root), root, depth + 1);
  const labels = options.flatMap((option) => {
    const values = allowedValues(option);
    if (values) return values.map((value) => JSON.stringify(value));
    const type = typeof option.type === "string" ? option.type : "any";
    const bounds = type === "integer" || type === "number" ? boundsOf(option).map(({ words }) => words) : [];
    if (bounds.length > 0) return `${type} ${bounds.join(" and ")}`;
    if (type !== "array" || depth > 1) return type;
    const { first, rest } = itemSchemasOf(option);
    const item = rest ? labelOf(rest) : undefined;
    const others = item === undefined ? [] : [item.includes(" ") ? `(${item})[]` : `${item}[]`];
    if (first.length === 0) return others[0] ?? type;
    return `[${[...first.map(labelOf), ...others.map((label) => `...${label}`)].join(", ")}]`;
  });
  return [...new Set(labels)].join(" | ") || "nothing";
}

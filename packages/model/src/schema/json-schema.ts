import type { Schema } from "./schema.ts";

/** The same shape as JSON Schema (draft 7), for editors. Keys that do not apply are undefined. */
export function toJsonSchema(schema: Schema): Record<string, unknown> {
  const description = schema.doc;
  switch (schema.type) {
    case "any":
      return { description };
    case "boolean":
      return { description, type: "boolean" };
    case "integer":
      return { description, type: "integer", minimum: schema.min, maximum: schema.max };
    case "string": {
      const { min: minLength, max: maxLength } = schema;
      return {
        description,
        type: "string",
        minLength,
        maxLength,
        enum: schema.oneOf,
        pattern: schema.pattern?.test.source,
      };
    }
    case "array":
      return {
        description,
        type: "array",
        items: toJsonSchema(schema.item),
        minItems: schema.min,
        maxItems: schema.max,
      };
    case "either":
      return { description, anyOf: schema.options.map(toJsonSchema) };
    case "object":
      return {
        description,
        type: "object",
        properties: Object.fromEntries(Object.entries(schema.fields).map(([key, field]) => [key, toJsonSchema(field)])),
        required: schema.required,
        additionalProperties: schema.others ? toJsonSchema(schema.others) : !schema.closed,
      };
  }
}

// The shapes of front matter, manifests and the configuration. One description serves the check (validate.ts), completion
// and the JSON Schemas for other editors (json-schema.ts).

interface Documented {
  /** Shown by completion and in the JSON Schema. */
  readonly doc?: string;
}

export interface TextSchema extends Documented {
  readonly type: "string";
  readonly min?: number;
  readonly max?: number;
  readonly oneOf?: readonly string[];
  /** The value is the name of one of these, which the editor completes, finds and renames. */
  readonly names?: "skill" | "module" | "agent" | "crew" | "config-map" | "tool";
  readonly pattern?: { readonly test: Pick<RegExp, "test" | "source">; readonly expects: string };
}

export interface IntegerSchema extends Documented {
  readonly type: "integer";
  readonly min?: number;
  readonly max?: number;
}

export interface ListSchema extends Documented {
  readonly type: "array";
  readonly item: Schema;
  readonly min?: number;
  readonly max?: number;
}

export interface ObjectSchema extends Documented {
  readonly type: "object";
  readonly fields: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  /** The schema of every other key. Without it, other keys are quiet unless they are close to a field. */
  readonly others?: Schema;
  /** Every other key is a mistake. */
  readonly closed?: boolean;
}

export interface EitherSchema extends Documented {
  readonly type: "either";
  /** Each of a different type. */
  readonly options: readonly Schema[];
}

/** The shape of a document. It drives checking, completion and the JSON Schemas in grammar/. */
export type Schema =
  | TextSchema
  | IntegerSchema
  | ListSchema
  | ObjectSchema
  | EitherSchema
  | (Documented & { readonly type: "boolean" | "any" });

export const anything: Schema = { type: "any" };

export function text(rules: Omit<TextSchema, "type"> = {}): TextSchema {
  return { type: "string", ...rules };
}

export function integer(rules: Omit<IntegerSchema, "type"> = {}): IntegerSchema {
  return { type: "integer", min: -(2 ** 31), max: 2 ** 31 - 1, ...rules };
}

export function flag(rules: Documented = {}): Schema {
  return { type: "boolean", ...rules };
}

export function list(item: Schema, rules: Omit<ListSchema, "type" | "item"> = {}): ListSchema {
  return { type: "array", item, ...rules };
}

export function object(
  fields: ObjectSchema["fields"],
  rules: Omit<ObjectSchema, "type" | "fields"> = {},
): ObjectSchema {
  return { type: "object", fields, ...rules };
}

export function either(options: readonly Schema[], rules: Documented = {}): EitherSchema {
  return { type: "either", options, ...rules };
}

/** Fields that a host has but that we do not judge. */
export function unchecked(...names: string[]): Record<string, Schema> {
  return Object.fromEntries(names.map((name) => [name, anything]));
}

export function fieldOf(schema: ObjectSchema, key: string): Schema | undefined {
  return Object.hasOwn(schema.fields, key) ? schema.fields[key] : schema.others;
}

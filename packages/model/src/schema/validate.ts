import { entryOf, type Span, type YamlList, type YamlMap, type YamlNode, type YamlScalar } from "@adl/parser";
import type { Details } from "../findings/findings.ts";
import { closeTo, didYouMean, listOf, quote } from "../findings/messages.ts";
import { fieldOf, type ListSchema, type ObjectSchema, type Schema, type TextSchema } from "./schema.ts";

export interface FieldProblem extends Span, Details {
  readonly kind: "invalid" | "unknown";
  readonly message: string;
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a mapping",
  null: "empty",
};

/** Checks a node against its schema. Whatever Helm decides is taken to be right. */
export function validate(node: YamlNode, schema: Schema): FieldProblem[] {
  const validator = new Validator();
  validator.check(node, schema, firstLineOf(node));
  return validator.problems;
}

function firstLineOf(node: YamlNode): Span {
  return (node.kind === "map" ? node.entries[0]?.key : undefined) ?? node;
}

function typeOf(node: YamlNode): string {
  return node.kind === "scalar" ? node.type : node.kind === "list" ? "array" : "object";
}

class Validator {
  readonly problems: FieldProblem[] = [];
  private readonly path: string[] = [];

  /** `anchor` is where to point for a problem with the node as a whole: its key, if it has one. */
  check(node: YamlNode, schema: Schema, anchor: Span): void {
    if (schema.type === "any") return;
    const type = typeOf(node);
    if (type === "unknown") return;
    const fitting = schema.type === "either" ? schema.options.find((option) => option.type === type) : schema;
    if (fitting?.type !== type) this.wrongType(node, schema, anchor);
    else if (node.kind === "map") this.map(node, fitting as ObjectSchema, anchor);
    else if (node.kind === "list") this.list(node, fitting as ListSchema, anchor);
    else if (fitting.type === "string") this.text(node, fitting, anchor);
    else if (fitting.type === "integer") this.bounds(node, Number(node.value), fitting, "");
  }

  private get name(): string {
    return this.path.join(".").replaceAll(".[", "[") || "the document";
  }

  private invalid({ start, end }: Span, message: string, details?: Details): void {
    this.problems.push({ kind: "invalid", start, end, message, ...details });
  }

  private wrongType(node: YamlNode, schema: Schema, anchor: Span): void {
    const wanted = (schema.type === "either" ? schema.options : [schema]).map(({ type }) => TYPE_NAMES[type] ?? type);
    const written = node.kind === "scalar" && node.text !== "" ? node : undefined;
    const found = typeOf(node) === "boolean" ? "a boolean" : (TYPE_NAMES[typeOf(node)] ?? "");
    let help = schema.type === "object" ? `its keys are ${listOf(Object.keys(schema.fields))}` : undefined;
    if (schema.type === "object" && Object.keys(schema.fields).length === 0) help = undefined;
    if (written && schema.type === "string") help = `put it in quotes: ${quote(written.text)}`;
    if (written && schema.type === "integer" && /^-?\d+$/.test(written.text)) help = "remove the quotes";
    this.invalid(written ?? anchor, `${this.name} must be ${listOf(wanted, "or")}, but is ${found}`, { help });
  }

  private bounds(at: Span, size: number, { min, max }: { min?: number; max?: number }, unit: string): void {
    const verb = unit ? "have" : "be";
    if (min === 1 && size === 0 && unit) this.invalid(at, `${this.name} must not be empty`);
    else if (size < (min ?? -Infinity)) this.invalid(at, `${this.name} must ${verb} at least ${min ?? 0}${unit}`);
    else if (size > (max ?? Infinity))
      this.invalid(at, `${this.name} must ${verb} at most ${max ?? 0}${unit}, not ${size}`);
  }

  private text(node: YamlScalar, schema: TextSchema, anchor: Span): void {
    const { text } = node;
    if (node.templated) return;
    const length = text.length > (schema.max ?? Infinity) ? Array.from(text).length : text.length;
    const before = this.problems.length;
    this.bounds(text === "" || text.length > 200 ? anchor : node, length, schema, " characters");
    if (this.problems.length > before) return;
    const at = text === "" ? anchor : node;
    if (schema.oneOf && !schema.oneOf.includes(text)) {
      const details = didYouMean(node, closeTo(text, schema.oneOf));
      this.invalid(at, `${this.name} must be ${listOf(schema.oneOf, "or", 20)}, not ${quote(text)}`, details);
    } else if (schema.pattern && !schema.pattern.test.test(text)) {
      this.invalid(at, `${this.name} is ${quote(text)}, but must be ${schema.pattern.expects}`);
    }
  }

  private list(node: YamlList, schema: ListSchema, anchor: Span): void {
    if (!node.open) this.bounds(anchor, node.items.length, schema, " entries");
    node.items.forEach((item, index) => {
      this.path.push(`[${index}]`);
      this.check(item, schema.item, firstLineOf(item));
      this.path.pop();
    });
  }

  private map(node: YamlMap, schema: ObjectSchema, anchor: Span): void {
    let missing = node.open ? undefined : schema.required?.filter((key) => !entryOf(node, key));
    for (const { key, value } of node.entries) {
      const field = fieldOf(schema, key.text);
      this.path.push(key.text);
      if (field) {
        const isUnset = value.kind === "scalar" && value.text.length < 5 && value.type === "null";
        if (!isUnset || schema.required?.includes(key.text)) this.check(value, field, key);
      } else if (!key.templated) {
        const meant = closeTo(key.text, Object.keys(schema.fields));
        if (meant !== undefined && missing?.includes(meant)) {
          missing = missing.filter((name) => name !== meant);
          this.invalid(
            key,
            `${this.name} is not a field, and the required ${meant} is missing`,
            didYouMean(key, meant),
          );
        } else if (meant !== undefined || schema.closed) this.unknown(key, schema, meant);
      }
      this.path.pop();
    }
    for (const key of missing ?? []) this.invalid(anchor, `${this.name} lacks the required field ${key}`);
  }

  private unknown(key: YamlScalar, schema: ObjectSchema, meant: string | undefined): void {
    const details = didYouMean(key, meant) ?? {
      help: `the keys here are ${listOf(Object.keys(schema.fields), "and", 16)}`,
    };
    this.problems.push({
      kind: "unknown",
      start: key.start,
      end: key.end,
      message: `${this.name} is not a known field`,
      ...details,
    });
  }
}

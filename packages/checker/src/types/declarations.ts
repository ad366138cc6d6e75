// What a text, or a tool's schema, says a subject is: by a declaration, a list constant or an ASSERT.

import { asRecord, parametersOf, type Tool } from "@adl/model";
import {
  measureOf,
  sliceOf,
  textsOf,
  wordOf,
  Words,
  type Constant,
  type MeasureKind,
  type Span,
  type Word,
} from "@adl/parser";
import type { Interval, Quantity, RuleForm } from "../meaning/form.ts";
import { setOf } from "../meaning/lexicon/nouns.ts";
import { isEmptyWord, meaningOfWord, quantityOf } from "../meaning/reading/terms.ts";

export interface Member {
  readonly key: string;
  readonly text: string;
  readonly isQuoted: boolean;
  /** Nothing for one from a schema. */
  readonly span: Span | undefined;
}

export interface Type {
  /** `number` has no unit, or any. */
  readonly kind: MeasureKind | "number" | "list";
  /** A currency or a temperature scale. */
  readonly dimension?: string | undefined;
  readonly range?: (Interval & Partial<Quantity>) | undefined;
  readonly members?: readonly Member[];
}

export interface Declaration {
  /** The meanings of the subject's words, with its head last. */
  readonly subject: readonly string[];
  readonly name: string;
  readonly type: Type;
  /** Only a `declaration` is sure to be about the subject and to be whole. */
  readonly origin: "declaration" | "constant" | "assertion" | "schema";
  /** Of its name. */
  readonly span: Span | undefined;
  /** For one from a schema: the tool, and the words of its name, which a subject may have besides. */
  readonly tool?: { readonly name: string; readonly words: readonly string[] };
}

const KINDS: ReadonlyMap<string, Type["kind"]> = new Map([
  ...(["money", "duration", "date", "size", "weight", "length", "share"] as const).map((kind) => [kind, kind] as const),
  ["percentage", "share"],
]);
/** A list with one of these before its name is still all of them, as `PREMIUM_TIERS` is not. */
const WHOLE = setOf("valid all know possible");

/** The same for `gold`, `"Gold"` and `in_progress` or `in progress`. */
export function memberKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/["'`“”‘’*]/g, "")
    .replace(/[\s_-]+/g, " ")
    .trim();
}

/** Also for a name such as `order_status`, `orderStatus` or `ORDER_STATUS`. */
export function meaningsOfName(name: string): string[] {
  const parts = name.replace(/([a-z])([A-Z])/g, "$1 $2").match(/[\p{L}\p{N}']+/gu) ?? [];
  return parts
    .map(wordOf)
    .filter((word) => !isEmptyWord(word))
    .map(meaningOfWord);
}

function membersIn(source: string, { start, end }: Span): Member[] {
  const found = source
    .slice(start, end)
    .matchAll(/"([^"]+)"|(?!(?:or|and) )[^\s,|"[\]:.](?:(?!\s+(?:or|and)\s|\.(?:\s|$))[^,|"[\]\n])*/dg);
  return [...found].flatMap((match) => {
    const [from = 0] = match.indices?.[1] ?? match.indices?.[0] ?? [];
    const text = (match[1] ?? match[0]).trim();
    return text === "or" || text === "and"
      ? []
      : {
          key: memberKey(text),
          text,
          isQuoted: match[1] !== undefined,
          span: { start: start + from, end: start + from + text.length },
        };
  });
}

function listAfter(source: string, words: Words, at: number, end: number): Member[] {
  const start = words.spanOf({ from: at, to: at + 1 }).end;
  const stop = source.slice(start, end).search(/[.;](?:\s|$)|\s[-–—(]|$/);
  return membersIn(source, { start, end: start + stop });
}

function quantityType(words: readonly Word[]): Type {
  const comparison = words.find((word) => word.comparison?.comparator)?.comparison;
  const range = comparison && quantityOf(comparison);
  const measure = [range?.unit, ...words.map(({ text }) => text)].map((unit) => measureOf(unit ?? "")).find(Boolean);
  const kind = words.map(({ text }) => KINDS.get(text)).find(Boolean) ?? measure?.kind ?? "number";
  return {
    kind,
    dimension: measure?.kind === kind && measure.dimension !== kind ? measure.dimension : undefined,
    range,
  };
}

export function declarationOf(source: string, { name, value, type, body }: Constant): Declaration | undefined {
  const written = sliceOf(source, name);
  const words = new Words(source, value);
  const own = { name: written, span: name };
  const isList = words.at(0).text === "one of";
  const items = body.flatMap((item) => textsOf(item).flatMap((text) => membersIn(source, text).slice(0, 1)));
  const members = isList
    ? [...listAfter(source, words, 0, value.end), ...items]
    : type === "list" || isPlainList(words)
      ? membersIn(source, value)
      : [];
  const subject = meaningsOfName(written);
  if (type === "type")
    return {
      ...own,
      subject,
      origin: "declaration",
      type: isList ? { kind: "list", members } : quantityType(words.list),
    };
  if (members.length < 2) return undefined;
  return {
    ...own,
    subject: subject.filter((meaning) => !WHOLE.has(meaning)),
    origin: "constant",
    type: { kind: "list", members },
  };
}

/** `bronze, silver, gold`. */
function isPlainList({ list }: Words): boolean {
  return list.length > 4 && list.every(({ kind }, at) => (kind.tag === "Link") === (at % 2 === 1));
}

/** `ASSERT the tier is one of bronze, silver or gold`, `ASSERT the score ranges from 0 to 10`. */
export function assertedIn(source: string, form: RuleForm): Declaration | undefined {
  const { directive, words: all } = form;
  const at = all.findIndex(({ text, comparison }) => text === "one of" || comparison?.comparator === "between");
  if (directive.kind !== "assert" || directive.scope.kind === "when" || at < 2 || form.parts[0]?.role !== "fact")
    return undefined;
  const verb = all.findIndex(
    ({ kind, base }, place) => place > 0 && (kind.sense === "be" || base === "range" || base === "run"),
  );
  const isPlain = all
    .slice(verb + 1, at)
    .every(({ text }) => /^(?:always|exactly|an?|on|scale|whole|number|integer|of)$/.test(text));
  const named = all.slice(0, verb).filter(({ kind }) => kind.tag !== "Determiner");
  if (
    verb < 0 ||
    verb > at ||
    !isPlain ||
    named.length === 0 ||
    named.some(({ kind }) => kind.tag !== "Word" && kind.tag !== "Literal")
  )
    return undefined;
  const words = new Words(source, directive.text);
  const span = words.spanOf({ from: verb - named.length, to: verb });
  const type: Type = all[at]?.comparison
    ? quantityType(all.slice(at, at + 1))
    : { kind: "list", members: listAfter(source, words, at, directive.text.end) };
  return type.members?.length === 0
    ? undefined
    : { subject: meaningsOfName(sliceOf(source, span)), name: sliceOf(source, span), span, type, origin: "assertion" };
}

const DEEPEST_PROPERTY = 3;

/** The properties of what a tool takes and gives that have an `enum` or bounds. */
export function declarationsOfTool(tool: Tool): Declaration[] {
  const inSchema = (input: Tool["input"], path: readonly string[]): Declaration[] =>
    parametersOf({ ...tool, input }).flatMap(({ name, values, options }) => {
      const [only, other] = options.filter(({ type }) => type !== "null");
      const own = {
        subject: meaningsOfName(name),
        name,
        span: undefined,
        origin: "schema",
        tool: { name: tool.name, words: path },
      } as const;
      const texts = values.filter((value) => typeof value === "string");
      if (texts.length > 1)
        return {
          ...own,
          type: {
            kind: "list",
            members: texts.map((text) => ({ key: memberKey(text), text, isQuoted: true, span: undefined })),
          },
        };
      if (!only || other) return [];
      const [low = -Infinity, high = Infinity] = [only.minimum, only.maximum].map((bound) =>
        typeof bound === "number" ? bound : undefined,
      );
      if (low > -Infinity || high < Infinity)
        return { ...own, type: { kind: "number", range: { low, includesLow: true, high, includesHigh: true } } };
      const inner = asRecord(only.items) ?? only;
      const definitions = { $defs: input?.$defs, definitions: input?.definitions };
      return path.length < DEEPEST_PROPERTY + 3 && (inner.properties ?? inner.$ref)
        ? inSchema({ ...inner, ...definitions }, [...path, ...own.subject, ""])
        : [];
    });
  return [tool.input, tool.output].flatMap((schema) => (schema ? inSchema(schema, meaningsOfName(tool.name)) : []));
}

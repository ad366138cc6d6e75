// What a text, or a tool's schema, says a subject is: by a declaration, a list constant, an ASSERT or a sentence of prose.

import { parametersOf, type Parameter, type Tool } from "@adl/model";
import {
  measureOf,
  sliceOf,
  spansOf,
  textsOf,
  Words,
  type Constant,
  type Range,
  type Span,
  type Word,
} from "@adl/parser";
import { asRecord } from "@adl/util";
import type { RuleSet } from "../meaning/compare/rule-set.ts";
import { setOf } from "../meaning/lexicon/nouns.ts";
import { defineAround } from "../meaning/reading/directives.ts";
import { quantityOf } from "../meaning/reading/terms.ts";
import { memberKey, type Member, type Type } from "./type.ts";
import { meaningsOfName } from "./uses.ts";

export interface Declaration {
  /** The meanings of the subject's words, with its head last. */
  readonly subject: readonly string[];
  readonly name: string;
  readonly type: Type;
  /** Only a `declaration` is sure to be about the subject and to be whole. */
  readonly origin: "declaration" | "constant" | "assertion" | "schema";
  /** Of its name. */
  readonly span: Span | undefined;
  /** The words that a subject may have besides, since they only say whose it is. By default, those for people. */
  readonly owners?: readonly string[] | undefined;
  /** For one from a schema. */
  readonly tool?: string;
}

const KINDS: ReadonlyMap<string, Type["kind"]> = new Map([
  ...(["money", "duration", "date", "size", "weight", "length", "share"] as const).map((kind) => [kind, kind] as const),
  ["percentage", "share"],
]);
/** A list with one of these before its name is still all of them, as `PREMIUM_TIERS` is not. */
const WHOLE = setOf("valid all know possible");
/** A quoted text, or the words up to the next comma, "or" or full stop. */
const MEMBER = /"([^"]+)"|(?:or|and|\/)(?=\s)|[^\s,|"[\]:.](?:(?!\s+(?:or|and|\/)\s|\.(?:\s|$))[^,|"[\]\n])*/g;
const LIST_END = /[.;](?:\s|$)|\s[-–—(]|$/;
/** What is said of one member: `low (cosmetic), high`, or `low - cosmetic, high - an outage`. */
const GLOSS = /"[^"]*"|(\([^()]*\))|(?:\s[-–—=]|(?<=\w):)\s[^,;"]*(?=[,;]|$)/g;
const STATING_VERBS = setOf("range run have");
/** These may stand between a verb and its list or range. */
const FILLERS = setOf(`
  always exactly a an on scale whole number integer of be only in the range scored rated graded marked measured given`);
/** In prose `the wait is between 5 and 10 days` only describes, so a type needs one of these words. */
const MAY_STATE_TYPE = /\b(?:one of|scale|(?:is|are) (?:scored|rated|graded|marked)|(?:runs?|ranges?) from)\b/i;
/** It also ends at the comma of `… from 0 to 4, and a score runs from …`. */
const SENTENCE = /[^\s.;,](?:[^.;,]|[.;](?=\S)|,(?!(?<=\d,) and \D))*/g;
/** In words. */
const LONGEST_MEMBER = 4;
const DEEPEST_PROPERTY = 3;

/** With blanks in their place. Words after a dash are a gloss only where the first member has some. */
function withoutGlosses(list: string): string {
  const hasDashes = /^[^,;.]*(?:\s[-–—=]|\w:)\s/.test(list.replace(/"[^"]*"|\([^()]*\)/g, "x"));
  const plain = list.replace(GLOSS, (gloss, aside?: string) =>
    (aside ?? (hasDashes && !gloss.startsWith('"'))) ? " ".repeat(gloss.length) : gloss,
  );
  // `low; medium; high`.
  return hasDashes || !plain.split(";")[0]?.match(/,|\sor\s/) ? plain.replaceAll(";", ",") : plain;
}

/** `offset` is where the list starts in its text. */
function membersIn(list: string, offset: number): Member[] {
  return [...list.matchAll(MEMBER)].flatMap(({ 0: written, 1: quoted, index }) => {
    const isQuoted = quoted !== undefined;
    const text = (quoted ?? written).trim();
    const start = offset + index + Number(isQuoted);
    const isLink = text === "or" || text === "and" || text === "/";
    return isLink ? [] : { key: memberKey(text), text, isQuoted, span: { start, end: start + text.length } };
  });
}

/** The members after the word at `at`. */
function listAfter(words: Words, at: number, end: number): Member[] {
  const start = words.spanOf({ from: at, to: at + 1 }).end;
  const list = withoutGlosses(words.source.slice(start, end));
  return membersIn(list.slice(0, list.search(LIST_END)), start);
}

/** `bronze, silver, gold`. */
function isPlainList({ list }: Words): boolean {
  return list.length > 4 && list.every(({ kind }, at) => (kind.tag === "Link") === (at % 2 === 1));
}

function quantityType(words: readonly Word[]): Type {
  const comparison = words.find((word) => word.comparison?.comparator)?.comparison;
  const range = comparison && quantityOf(comparison);
  const measure = [range?.unit, ...words.map(({ text }) => text)].map((unit) => measureOf(unit ?? "")).find(Boolean);
  const kind = words.map(({ text }) => KINDS.get(text)).find(Boolean) ?? measure?.kind ?? "number";
  const hasScale = measure?.kind === kind && measure.dimension !== kind;
  return { kind, dimension: hasScale ? measure.dimension : undefined, range };
}

export function declarationOf(source: string, { name: span, value, type, body }: Constant): Declaration | undefined {
  const name = sliceOf(source, span);
  const subject = meaningsOfName(name);
  const words = new Words(source, value);
  const isOneOf = words.at(0).text === "one of";
  if (type === "type" && !isOneOf)
    return { name, span, subject, origin: "declaration", type: quantityType(words.list) };
  if (!isOneOf && type !== "list" && !isPlainList(words)) return undefined;
  const membersOf = (text: Span): Member[] => membersIn(withoutGlosses(sliceOf(source, text)), text.start);
  const items = body.flatMap(textsOf).flatMap((text) => membersOf(text).slice(0, 1));
  const members = isOneOf ? [...listAfter(words, 0, value.end), ...items] : membersOf(value);
  const list = { name, span, type: { kind: "list", members } } as const;
  if (members.length < 2) return undefined;
  return type === "type"
    ? { ...list, subject, origin: "declaration" }
    : { ...list, subject: subject.filter((word) => !WHOLE.has(word)), origin: "constant" };
}

function startsType({ text, comparison }: Word, at: number, words: readonly Word[]): boolean {
  if (text === "be") return words[at - 1]?.text === "only" && words[at + 2]?.kind.tag === "Link";
  return (
    text === "one of" ||
    (text === "of" && words[at - 1]?.text === "exactly one") ||
    (text === "either" && words[at - 1]?.kind.sense === "be") ||
    comparison?.comparator === "between"
  );
}

/** Where the subject stands: before the verb, or after it in `each carrier has a rating from 1 to 5`. */
function subjectAround(words: readonly Word[], verb: number, type: number): Range {
  const isNoun = ({ kind }: Word): boolean => kind.tag === "Word" || kind.tag === "Literal";
  const isOwned = words[verb]?.base === "have";
  let from = isOwned ? verb + 1 : 0;
  while (words[from]?.kind.tag === "Determiner" || words[from]?.kind.tag === "Link") from++;
  const limit = isOwned ? type : verb;
  const end = words.findIndex((word, at) => at >= from && (at === limit || !isNoun(word)));
  return { from, to: isOwned || end === verb ? end : from };
}

/** `the tier is one of bronze, silver or gold`, `the score ranges from 0 to 10`. */
function statedIn(source: string, sentence: Span): Declaration | undefined {
  const words = new Words(source, sentence);
  const all = words.list;
  const at = all.findIndex(startsType);
  const isVerb = ({ kind, base }: Word): boolean =>
    kind.sense === "be" || kind.sense === "must" || kind.sense === "can" || STATING_VERBS.has(base);
  const verb = all.slice(0, Math.max(0, at)).findIndex((word, place) => place > 0 && isVerb(word));
  const isRange = all[at]?.comparison !== undefined;
  // `the score must be between 0 and 5` is a rule that may be broken, but `must be one of` gives a list.
  if (verb < 0 || (isRange && (all[verb]?.kind.sense === "must" || all[verb]?.kind.sense === "can"))) return undefined;
  const nouns = subjectAround(all, verb, at);
  const links = all.slice(Math.max(verb + 1, nouns.to), at);
  if (nouns.to <= nouns.from || !links.every(({ text }) => FILLERS.has(text) || text === "exactly one"))
    return undefined;
  const span = words.spanOf(nouns);
  const name = sliceOf(source, span);
  const members = isRange ? undefined : listAfter(words, at, sentence.end);
  const type: Type = members ? { kind: "list", members } : quantityType(all.slice(at, at + 1));
  // `the owner is one of the people on call` and `the pod is either restarted by hand or left alone` are no lists.
  const longest = all[at]?.text.endsWith("of") ? LONGEST_MEMBER : 1;
  const isName = ({ key, isQuoted }: Member): boolean =>
    isQuoted || (key.split(" ").length <= longest && !/^(?:the|our|your|many|several) /.test(key));
  if (members && (members.length < 2 || !members.every(isName))) return undefined;
  const owners = nouns.from > verb ? meaningsOfName(sliceOf(source, words.spanOf({ from: 0, to: verb }))) : undefined;
  return { subject: meaningsOfName(name), name, span, type, origin: "assertion", owners };
}

/** The types that a text's ASSERTs and sentences of prose state, each with the DEFINE that it stands in. */
export function statedTypesOf({ outline, forms, reader: { source } }: RuleSet): (Declaration & { scope: Span })[] {
  const asserted = forms.flatMap(({ directive, words }) =>
    directive.kind === "assert" && directive.scope.kind !== "when" && words.some(startsType) ? directive : [],
  );
  const remarked = outline.remarks.flatMap(({ text, scope }) =>
    MAY_STATE_TYPE.test(sliceOf(source, text))
      ? spansOf(SENTENCE, sliceOf(source, text))
          .map(({ start, end }) => ({ text: { start: text.start + start, end: text.start + end }, scope }))
          .filter((sentence) => MAY_STATE_TYPE.test(sliceOf(source, sentence.text)))
      : [],
  );
  return [...asserted, ...remarked].flatMap(({ text, scope }) => {
    const stated = statedIn(source, text);
    return stated ? { ...stated, scope: defineAround(scope) } : [];
  });
}

/** A property that may also be null has the schema of its other option. */
function onlyOptionOf({ options }: Parameter): Parameter["options"][number] | undefined {
  const [only, other] = options.filter(({ type }) => type !== "null");
  return other ? undefined : only;
}

function typeOfProperty(property: Parameter): Type | undefined {
  const texts = property.values.filter((value) => typeof value === "string");
  const members = texts.map((text) => ({ key: memberKey(text), text, isQuoted: true, span: undefined }));
  if (members.length > 1) return { kind: "list", members };
  const { minimum, maximum } = onlyOptionOf(property) ?? {};
  const low = typeof minimum === "number" ? minimum : -Infinity;
  const high = typeof maximum === "number" ? maximum : Infinity;
  const isBounded = low > -Infinity || high < Infinity;
  return isBounded ? { kind: "number", range: { low, includesLow: true, high, includesHigh: true } } : undefined;
}

/** The properties of what a tool takes and gives that have an `enum` or bounds. */
export function declarationsOfTool(tool: Tool): Declaration[] {
  const inSchema = (input: Tool["input"], words: readonly string[], depth: number): Declaration[] =>
    parametersOf({ ...tool, input }).flatMap((property) => {
      const { name } = property;
      const subject = meaningsOfName(name);
      const type = typeOfProperty(property);
      if (type) return { subject, name, type, span: undefined, origin: "schema", tool: tool.name, owners: words };
      const option = onlyOptionOf(property);
      const inner = asRecord(option?.items) ?? option;
      if (depth === DEEPEST_PROPERTY || !(inner?.properties ?? inner?.$ref)) return [];
      return inSchema(
        { ...inner, $defs: input?.$defs, definitions: input?.definitions },
        [...words, ...subject],
        depth + 1,
      );
    });
  return [tool.input, tool.output].flatMap((schema) => (schema ? inSchema(schema, meaningsOfName(tool.name), 1) : []));
}

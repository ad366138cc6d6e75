// What a text, or a tool's schema, says a subject is: by a declaration, a list constant or an ASSERT.

import { asRecord, parametersOf, type Parameter, type Tool } from "@adl/model";
import { measureOf, sliceOf, textsOf, Words, type Constant, type Span, type Word } from "@adl/parser";
import type { RuleForm } from "../meaning/form.ts";
import { setOf } from "../meaning/lexicon/nouns.ts";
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
  /** For one from a schema: the tool, and the words of its name and of the properties around, which a subject may have besides. */
  readonly tool?: { readonly name: string; readonly words: readonly string[] };
}

const KINDS: ReadonlyMap<string, Type["kind"]> = new Map([
  ...(["money", "duration", "date", "size", "weight", "length", "share"] as const).map((kind) => [kind, kind] as const),
  ["percentage", "share"],
]);
/** A list with one of these before its name is still all of them, as `PREMIUM_TIERS` is not. */
const WHOLE = setOf("valid all know possible");
/** A quoted text, or the words up to the next comma, "or" or full stop. */
const MEMBER = /"([^"]+)"|(?:or|and)(?=\s)|[^\s,|"[\]:.](?:(?!\s+(?:or|and)\s|\.(?:\s|$))[^,|"[\]\n])*/g;
const LIST_END = /[.;](?:\s|$)|\s[-–—(]|$/;
/** These may stand between the verb of an ASSERT and its list or range. */
const FILLERS = setOf("always exactly a an on scale whole number integer of be only in the range");
/** In words. */
const LONGEST_MEMBER = 4;
const DEEPEST_PROPERTY = 3;

function membersIn(source: string, span: Span): Member[] {
  return [...sliceOf(source, span).matchAll(MEMBER)].flatMap(({ 0: written, 1: quoted, index }) => {
    const isQuoted = quoted !== undefined;
    const text = (quoted ?? written).trim();
    const start = span.start + index + Number(isQuoted);
    const isLink = text === "or" || text === "and";
    return isLink ? [] : { key: memberKey(text), text, isQuoted, span: { start, end: start + text.length } };
  });
}

/** The members after the word at `at`. */
function listAfter(words: Words, at: number, end: number): Member[] {
  const start = words.spanOf({ from: at, to: at + 1 }).end;
  return membersIn(words.source, { start, end: start + words.source.slice(start, end).search(LIST_END) });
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
  const items = body.flatMap(textsOf).flatMap((text) => membersIn(source, text).slice(0, 1));
  const members = isOneOf ? [...listAfter(words, 0, value.end), ...items] : membersIn(source, value);
  const list = { name, span, type: { kind: "list", members } } as const;
  if (type === "type") return { ...list, subject, origin: "declaration" };
  return members.length > 1
    ? { ...list, subject: subject.filter((word) => !WHOLE.has(word)), origin: "constant" }
    : undefined;
}

function startsType({ text, comparison }: Word, at: number, words: readonly Word[]): boolean {
  if (text === "be") return words[at - 1]?.text === "only" && words[at + 2]?.kind.tag === "Link";
  return (
    text === "one of" ||
    (text === "either" && words[at - 1]?.kind.sense === "be") ||
    comparison?.comparator === "between"
  );
}

/** `ASSERT the tier is one of bronze, silver or gold`, `ASSERT the score ranges from 0 to 10`. */
export function assertedIn(source: string, form: RuleForm): Declaration | undefined {
  const { directive, words: all } = form;
  const at = directive.kind === "assert" && directive.scope.kind !== "when" ? all.findIndex(startsType) : -1;
  const isVerb = ({ kind, base }: Word): boolean =>
    kind.sense === "be" || kind.sense === "must" || kind.sense === "can" || base === "range" || base === "run";
  const verb = at < 0 ? -1 : all.slice(0, at).findIndex((word, place) => place > 0 && isVerb(word));
  // `the score must be between 0 and 5` is a rule that may be broken, but `must be one of` gives a list.
  if (verb < 0 || (all[at]?.comparison && form.parts[0]?.role !== "fact")) return undefined;
  const nouns = all.slice(0, verb).filter(({ kind }) => kind.tag !== "Determiner");
  const isPlainSubject = nouns.length > 0 && nouns.every(({ kind }) => kind.tag === "Word" || kind.tag === "Literal");
  if (!isPlainSubject || !all.slice(verb + 1, at).every(({ text }) => FILLERS.has(text))) return undefined;
  const words = new Words(source, directive.text);
  const span = words.spanOf({ from: verb - nouns.length, to: verb });
  const name = sliceOf(source, span);
  const members = all[at]?.comparison ? undefined : listAfter(words, at, directive.text.end);
  const type: Type = members ? { kind: "list", members } : quantityType(all.slice(at, at + 1));
  // `the owner is one of the people on call` and `the pod is either restarted by hand or left alone` are no lists.
  const longest = all[at]?.text === "one of" ? LONGEST_MEMBER : 1;
  const isName = ({ key, isQuoted }: Member): boolean => isQuoted || key.split(" ").length <= longest;
  if (members && (members.length < 2 || !members.every(isName))) return undefined;
  return { subject: meaningsOfName(name), name, span, type, origin: "assertion" };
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
      if (type) return { subject, name, type, span: undefined, origin: "schema", tool: { name: tool.name, words } };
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

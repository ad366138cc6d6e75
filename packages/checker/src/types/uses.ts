// What one test says of its subject: `the refund amount is above $500`, `the customer is gold tier`.

import { measureOf, wordOf, type Measure, type MeasureKind } from "@adl/parser";
import type { Term, Test } from "../meaning/form.ts";
import { setOf, SINGLE_VALUED_NOUNS } from "../meaning/lexicon/nouns.ts";
import { isEmptyWord, meaningOfWord } from "../meaning/reading/terms.ts";
import { memberKey } from "./type.ts";

/** A comparison with an amount. */
export interface QuantityUse {
  /** The meanings that name what is measured, with the head last: `order age` for `the order is 30 days old`. */
  readonly words: readonly string[];
  /** Nothing for a plain number, a count, and for pounds, which may be money or weight. */
  readonly measure: Measure | undefined;
  /** What its words say that it must be. */
  readonly implied: MeasureKind | "number" | undefined;
}

/** A test for one value. */
export interface ValueUse {
  /** The meanings that name the subject, as "customer tier" in `the customer is gold tier`. */
  readonly words: readonly string[];
  readonly terms: readonly Term[];
  readonly key: string;
  /** Its verb says that the subject has the value: `is`, `=`, `is marked as`, `changes to`. */
  readonly isEquation: boolean;
  /** The subject may have had another value just before. */
  readonly isChange: boolean;
}

/** Words that say which quantity of a thing is meant. */
const ATTRIBUTES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    age: "old older younger",
    weight: "weigh heavy heavier lighter",
    price: "cost worth cheaper",
    length: "long longer shorter",
  }).flatMap(([attribute, words]) => words.split(" ").map((word) => [word, attribute] as const)),
);
/** The words that end the name of only one kind of quantity. */
export const IMPLIED: ReadonlyMap<string, MeasureKind> = new Map(
  Object.entries({
    duration: "age ago wait duration tenure",
    weight: "weight",
    length: "mileage altitude",
    money: "salary rent",
    date: "date",
  }).flatMap(([kind, words]) => words.split(" ").map((word) => [word, kind as MeasureKind] as const)),
);
export const COUNT_NOUNS = setOf("number count");
const FILLERS = setOf("of at to by than inclusive read go rise fall drop climb stand come measure get lie sit hit");
/** After the verb these add nothing either: `is in the range 5 to 9`, `amounts to $5`, `runs for 2 days`. */
const PREDICATE_FILLERS = setOf("in range within for amount strictly anywhere somewhere equal");
/** `is marked as urgent`, `is set to high`. */
const LABELLING = setOf("rate mark class classify set flag label labelled labeled list record assess grade tag show");
const CHANGING = setOf("change move switch turn go");
const GENERIC_NOUNS = setOf("amount value");
const TIME_NOUNS = setOf("age date time");
const LONGEST_VALUE = 3;

/** These have one kind of value, where a parcel has a weight, a length and a price. */
export const QUANTITY_NOUNS = setOf(`
  amount total subtotal price fee balance value salary income budget revenue spend refund expense deductible premium age
  duration delay latency timeout tenure time weight distance height width depth temperature dose date deadline`);

/** These mostly have one, but a quote may be over $500 and also over 30 days. */
export const MEASURED_NOUNS = setOf(`
  estimate quote cost charge rent wage fare deposit payout bonus discount tax profit loss debt fund funding turnover
  level mileage speed volume capacity period term notice downtime runtime length score rate ratio margin percentage`);

/** These have one value at a time, even where no list says which there are. */
export const CATEGORY_NOUNS: ReadonlySet<string> = new Set([
  ...SINGLE_VALUED_NOUNS,
  ...setOf("type kind zone method channel"),
]);

export const headOf = (words: readonly string[]): string => words.at(-1) ?? "";

/** `the refund` and `the refund amount` are one. */
export function withoutGenericNoun(words: readonly string[]): readonly string[] {
  return words.length > 1 && GENERIC_NOUNS.has(headOf(words)) ? words.slice(0, -1) : words;
}

/** The same for all ways to name a subject that nothing declares. */
export function subjectKey(words: readonly string[]): string {
  return withoutGenericNoun(words).toSorted().join();
}

/** Also for a name such as `order_status`, `orderStatus` or `ORDER_STATUS`. */
export function meaningsOfName(name: string): string[] {
  const parts = name.replace(/([a-z])([A-Z])/g, "$1 $2").match(/[\p{L}\p{N}']+/gu) ?? [];
  return parts.map(wordOf).flatMap((word) => (isEmptyWord(word) ? [] : meaningOfWord(word)));
}

function nounsOf(terms: readonly Term[]): string[] {
  const named = terms.filter(({ word }) => word.kind.tag !== "Determiner" && !word.comparison);
  // `the amount of the refund` is the refund amount.
  const of = named.findIndex(({ word }) => word.text === "of");
  const inOrder = of > 0 ? [...named.slice(of + 1), ...named.slice(0, of)] : named;
  // `the distance driven` is a distance.
  const [noun, last] = inOrder.slice(-2);
  if (noun && last?.word.kind.form === "ed" && QUANTITY_NOUNS.has(noun.meaning)) inOrder.splice(-2, 2, last, noun);
  return inOrder.flatMap(({ word, meaning }) => {
    if (word.kind.sense === "name") return meaningsOfName(meaning);
    return FILLERS.has(word.base) ? [] : meaning;
  });
}

export function quantityUseOf({ comparison, subject, predicate }: Test): QuantityUse | undefined {
  if (!comparison) return undefined;
  const unit = comparison.amount.unit || (comparison.upTo?.unit ?? "");
  const measure = unit.startsWith("pound") ? undefined : measureOf(unit);
  const attribute = predicate
    .flatMap(({ word }) => (word.comparison ? word.text.split(" ") : word.base))
    .map((word) => ATTRIBUTES.get(word))
    .find(Boolean);
  const further = predicate.filter(
    ({ word }) => !ATTRIBUTES.has(word.base) && !PREDICATE_FILLERS.has(word.base) && !measureOf(word.text),
  );
  const words = [...nounsOf(subject), ...nounsOf(further)];
  // What `lasts longer` has no length, whatever it is compared with.
  const isLengthOfTime = attribute === "length" && measure !== undefined && measure.kind !== "length";
  // A price is cheaper and a delay is longer, but `the refund is 30 days old` is not about its amount.
  const isNamed = attribute === "age" ? TIME_NOUNS.has(headOf(words)) : QUANTITY_NOUNS.has(headOf(words));
  if (attribute !== undefined && !isLengthOfTime && !isNamed) words.push(attribute);
  // A constant may be followed by a unit of its own: `more than LIMIT days`.
  const unitAfter = comparison.amount.constant
    ? predicate.map(({ word }) => measureOf(word.text)).find(Boolean)
    : undefined;
  // `the number of hours` may be a duration, but `the number of rooms` has no unit.
  const isCount = words.length > 1 && COUNT_NOUNS.has(headOf(words)) && !words.some(measureOf);
  return { words, measure, implied: unitAfter?.kind ?? (isCount ? "number" : IMPLIED.get(headOf(words))) };
}

/** How many words lead up to the value in `is marked as urgent` or `changes to closed`. */
function linkLength([verb, next, third]: readonly Term[], hasCopula: boolean): number {
  if (!verb || !next) return 0;
  const hasPreposition = third !== undefined && (next.word.text === "as" || next.word.text === "to");
  if (CHANGING.has(verb.word.base)) return hasPreposition ? 2 : 0;
  const isLabel = hasCopula && LABELLING.has(verb.word.base) && (hasPreposition || verb.word.kind.form === "ed");
  return isLabel && (hasPreposition || !third) ? 1 + Number(hasPreposition) : 0;
}

/** The words after the value that name its list: `is in the gold tier`, `has a high risk level`. */
function listNameIn(said: readonly Term[], listNames: readonly (readonly string[])[]): readonly string[] {
  const endsWith = (name: readonly string[]): boolean =>
    said.length > name.length && name.every((word, at) => said.at(at - name.length)?.meaning === word);
  const last = said.at(-1)?.meaning ?? "";
  const isListNoun = said.length > 1 && (CATEGORY_NOUNS.has(last) || listNames.some((name) => headOf(name) === last));
  return listNames.find((name) => name.length > 1 && endsWith(name)) ?? (isListNoun ? [last] : []);
}

export function valueUseOf(test: Test, listNames: readonly (readonly string[])[] = []): ValueUse | undefined {
  const { comparison, subject, predicate, key, hasCopula = false } = test;
  const isOpaqueOrPast = key.includes(" / ") || key.startsWith("was ");
  if (comparison || subject.length === 0 || isOpaqueOrPast) return undefined;
  const all = predicate.filter(({ meaning }) => !/^(?:=+|equal)$/.test(meaning));
  const link = linkLength(all, hasCopula);
  const said = all.slice(link);
  const name = listNameIn(said, listNames);
  const terms = name.length > 0 ? said.slice(Number(said[0]?.word.kind.tag === "Preposition"), -name.length) : said;
  if (terms.length === 0 || terms.length > LONGEST_VALUE) return undefined;
  return {
    words: name.length > 1 ? name : [...nounsOf(subject), ...name],
    terms,
    key: memberKey(terms.map(({ word }) => word.text).join(" ")),
    isEquation: hasCopula || link > 0,
    isChange: link > 0 && CHANGING.has(all[0]?.word.base ?? ""),
  };
}

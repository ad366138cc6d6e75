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
  readonly implied: MeasureKind | undefined;
}

/** A test for one value. */
export interface ValueUse {
  /** The meanings that name the subject, as "customer tier" in `the customer is gold tier`. */
  readonly words: readonly string[];
  readonly terms: readonly Term[];
  readonly key: string;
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
const IMPLIED = new Map<string | undefined, MeasureKind>([
  ["age", "duration"],
  ["weight", "weight"],
  ["date", "date"],
]);
const FILLERS = setOf("of at to by than inclusive read go rise fall drop climb stand come measure");
const GENERIC_NOUNS = setOf("amount value");
const LONGEST_VALUE = 3;

/** These have one kind of value, where a parcel has a weight, a length and a price. */
export const QUANTITY_NOUNS = setOf(`
  amount total subtotal price fee balance value salary income budget revenue spend refund expense deductible premium age
  duration delay latency timeout tenure time weight distance height width depth temperature dose date deadline`);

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
  const further = predicate.filter(({ word }) => !ATTRIBUTES.has(word.base) && !measureOf(word.text));
  const words = [...nounsOf(subject), ...nounsOf(further)];
  const isLengthOfTime = attribute === "length" && measure?.kind === "duration";
  if (attribute !== undefined && !isLengthOfTime && !QUANTITY_NOUNS.has(headOf(words))) words.push(attribute);
  // A constant may be followed by a unit of its own: `more than LIMIT days`.
  const unitAfter = comparison.amount.constant
    ? predicate.map(({ word }) => measureOf(word.text)).find(Boolean)
    : undefined;
  return { words, measure, implied: unitAfter?.kind ?? IMPLIED.get(headOf(words)) };
}

export function valueUseOf(test: Test, listNouns?: ReadonlySet<string | undefined>): ValueUse | undefined {
  const { comparison, subject, predicate, key } = test;
  const isOpaqueOrPast = key.includes(" / ") || key.startsWith("was ");
  if (comparison || subject.length === 0 || isOpaqueOrPast) return undefined;
  const said = predicate.filter(({ meaning }) => !/^(?:=+|equal)$/.test(meaning));
  const last = said.at(-1)?.meaning ?? "";
  // `the customer is in the gold tier`.
  const namesList = said.length > 1 && (CATEGORY_NOUNS.has(last) || listNouns?.has(last) === true);
  const terms = namesList ? said.slice(Number(said[0]?.word.kind.tag === "Preposition"), -1) : said;
  if (terms.length === 0 || terms.length > LONGEST_VALUE) return undefined;
  const words = [...nounsOf(subject), ...(namesList ? [last] : [])];
  return { words, terms, key: memberKey(terms.map(({ word }) => word.text).join(" ")) };
}

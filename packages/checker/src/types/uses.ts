// What one test says of its subject: `the refund amount is above $500`, `the customer is gold tier`.

import { measureOf, type Measure, type MeasureKind } from "@adl/parser";
import type { Term, Test } from "../meaning/form.ts";
import { setOf, SINGLE_VALUED_NOUNS } from "../meaning/lexicon/nouns.ts";
import { meaningsOfName, memberKey } from "./declarations.ts";

/** A comparison with an amount. */
export interface QuantityUse {
  /** The meanings that name what is measured, with the head last: `order age` for `the order is 30 days old`. */
  readonly subject: readonly string[];
  /** Nothing for a plain number, a count, and for pounds, which may be money or weight. */
  readonly measure: Measure | undefined;
  /** What its words say that it must be. */
  readonly implied: MeasureKind | undefined;
}

/** A test for one value. */
export interface ValueUse {
  readonly subject: readonly string[];
  /** Those of the subject's words that are sure to name it, as "tier" does in `the customer is gold tier`. */
  readonly value: readonly Term[];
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
const IMPLIED: Readonly<Record<string, MeasureKind>> = { age: "duration", weight: "weight", date: "date" };
const FILLING = setOf("of at to by than inclusive read go rise fall drop climb stand come measure");

/** These have one kind of value, where a parcel has a weight, a length and a price. */
export const QUANTITY_NOUNS = setOf(`
  amount total subtotal price fee balance value salary income budget revenue spend refund expense deductible premium age
  duration delay latency timeout tenure time weight distance height width depth temperature dose date deadline`);

/** These have one value at a time, even where no list says which there are. */
export const CATEGORY_NOUNS: ReadonlySet<string> = new Set([
  ...SINGLE_VALUED_NOUNS,
  ...setOf("type kind zone method channel"),
]);

/** These are never more than all. */
export const SHARE_NOUNS = setOf("battery humidity confidence probability discount attendance");

/** Values that any subject may have. */
export const NO_VALUES = setOf(`
  unknown missing absent empty unclear invalid valid unset null none other different same available unavailable present
  known wrong correct blank undefined ambiguous uncertain relevant irrelevant required necessary higher lower`);

function nounsOf(terms: readonly Term[]): string[] {
  const named = terms.filter(({ word }) => word.kind.tag !== "Determiner");
  // `the amount of the refund` is the refund amount.
  const of = named.findIndex(({ word }) => word.text === "of");
  const inOrder = of > 0 ? [...named.slice(of + 1), ...named.slice(0, of)] : named;
  return inOrder.flatMap(({ word, meaning }) =>
    word.kind.sense === "name" ? meaningsOfName(meaning) : FILLING.has(word.base) ? [] : meaning,
  );
}

export function quantityUseOf({ comparison, subject, predicate }: Test): QuantityUse | undefined {
  if (!comparison) return undefined;
  const written = predicate.find(({ word }) => word.comparison)?.word.text.split(" ") ?? [];
  const others = predicate.filter(({ word }) => !word.comparison);
  const attribute = [...written, ...others.map(({ word }) => word.base)]
    .map((word) => ATTRIBUTES.get(word))
    .find(Boolean);
  const names = [
    ...nounsOf(subject.filter(({ word }) => !word.comparison)),
    ...nounsOf(others.filter(({ word }) => !ATTRIBUTES.has(word.base) && !measureOf(word.text))),
  ];
  const unit = comparison.amount.unit || (comparison.upTo?.unit ?? "");
  const isNamed =
    attribute === undefined ||
    QUANTITY_NOUNS.has(names.at(-1) ?? "") ||
    (attribute === "length" && measureOf(unit)?.kind === "duration");
  const all = isNamed ? names : [...names, attribute];
  // A constant may be followed by a unit of its own: `more than LIMIT days`.
  const unitAfter = comparison.amount.constant
    ? others.map(({ word }) => measureOf(word.text)).find(Boolean)
    : undefined;
  return {
    subject: all,
    measure: unit.startsWith("pound") ? undefined : measureOf(unit),
    implied: unitAfter?.kind ?? (Object.hasOwn(IMPLIED, all.at(-1) ?? "") ? IMPLIED[all.at(-1) ?? ""] : undefined),
  };
}

/** `isHead` says whether a noun names a list. A category noun always does. */
export function valueUseOf(
  { comparison, subject, predicate, key }: Test,
  isHead: (noun: string) => boolean,
): ValueUse | undefined {
  if (comparison || subject.length === 0 || key.includes(" / ") || key.startsWith("was ")) return undefined;
  const said = predicate.filter(({ meaning }) => !/^(?:=+|equal)$/.test(meaning));
  const last = said.at(-1)?.meaning ?? "";
  const namesList = said.length > 1 && (isHead(last) || CATEGORY_NOUNS.has(last));
  // `the customer is in the gold tier`.
  const value = namesList ? said.slice(said[0]?.word.kind.tag === "Preposition" ? 1 : 0, -1) : said;
  if (value.length === 0 || value.length > 3) return undefined;
  return {
    subject: [...nounsOf(subject), ...(namesList ? [last] : [])],
    value,
    key: memberKey(value.map(({ word }) => word.text).join(" ")),
  };
}

// What words mean to each other: synonyms, opposites and kinds. The other files of this folder are the data, and the
// parser's lexicon gives each word its base form.

import { wordOf, wordsIn } from "@adl/parser";
import { appendTo, getOrCompute, lazily, rememberedByWord } from "@adl/util";
import { stem } from "porter2";
import { CONTRARY_STATES, DENIED_STATES, NOUN_SYNONYMS, SLOTS } from "./nouns.ts";
import { OPPOSITES, VERB_KINDS, VERB_SYNONYMS } from "./verbs.ts";

const NONE: readonly string[] = [];
const linesOf = (table: string): string[][] => table.trim().split("\n").map(wordsIn);
const pairsOf = (table: string): [string, string][] =>
  wordsIn(table).map((pair) => pair.split("/") as [string, string]);

/** A word on two lines has the meaning of the first. */
const synonyms = (table: string): Map<string, string> =>
  new Map(
    linesOf(table)
      .reverse()
      .flatMap((line) => line.map((word) => [word, line[0] ?? word] as const)),
  );

const nounMeanings = lazily(() => synonyms(NOUN_SYNONYMS));
const verbMeanings = lazily(() => synonyms(VERB_SYNONYMS));

/** The same for a base form and its synonyms. */
export function meaningOf(base: string): string {
  return nounMeanings().get(base) ?? base;
}

/** The verb that names this one's meaning. */
export function verbMeaning(base: string): string {
  return verbMeanings().get(base) ?? base;
}

export function phrasalVerbMeaning(base: string, particle: string): string | undefined {
  return verbMeanings().get(`${base}_${particle}`);
}

export type Opposition = keyof typeof OPPOSITES;

const oppositions = lazily(
  () =>
    new Map(
      Object.entries(OPPOSITES).flatMap(([kind, table]) =>
        pairsOf(table).flatMap(([a, b]) =>
          [`${a}/${b}`, `${b}/${a}`].map((pair) => [pair, kind as Opposition] as const),
        ),
      ),
    ),
);

/** Also for a verb and its undoing that no table has: `taint` and `untaint`. */
export function oppositionOf(verb: string, other: string): Opposition | undefined {
  return (
    oppositions().get(`${verb}/${other}`) ?? (verb === `un${other}` || other === `un${verb}` ? "reverse" : undefined)
  );
}

const kinds = lazily(() => new Map(linesOf(VERB_KINDS).map(([general = "", ...rest]) => [general, rest])));

/** Whether to do `specific` is to do `general`. */
export function verbCovers(general: string, specific: string): boolean {
  return general === specific || (kinds().get(general)?.includes(specific) ?? false);
}

const relatives = lazily(() => {
  const table = new Map<string, string[]>();
  for (const [general, specifics] of kinds()) for (const verb of specifics) appendTo(table, verb, general);
  for (const [verb, other] of pairsOf([...oppositions().keys()].join(" "))) appendTo(table, verb, other);
  return table;
});

/** The verbs that cover or oppose this one. */
export function relativesOf(verb: string): readonly string[] {
  return relatives().get(verb) ?? NONE;
}

const phrasalVerbs = lazily(() => {
  // To avoid a thing is not to use it.
  const table = new Map([["avoid", ["use"]]]);
  for (const [verb, meaning] of verbMeanings())
    if (verb.includes("_")) appendTo(table, verb.replace(/_.*/, ""), meaning);
  for (const [verb, meanings] of table) meanings.push(verbMeaning(verb));
  return table;
});

/** What a word may mean as a verb, with or without a particle. */
export function possibleMeaningsOf(base: string): readonly string[] {
  return phrasalVerbs().get(base) ?? [verbMeaning(base)];
}

const slotsByValue = lazily(() => {
  const table = new Map<string, string[]>();
  for (const [slot, values] of Object.entries(SLOTS)) for (const value of wordsIn(values)) appendTo(table, value, slot);
  return table;
});

export function slotsOf(meaning: string): readonly string[] | undefined {
  return slotsByValue().get(meaning);
}

const deniedStates = lazily(() => new Map(pairsOf(DENIED_STATES).map(([state, denial]) => [denial, state])));
const denials = new Map<string, string | undefined>();

/** The meaning of "valid" for "invalid", and that of "paid" for "unpaid". */
export function stateDeniedBy(written: string): string | undefined {
  const listed = deniedStates().get(written);
  if (listed === undefined && !written.startsWith("un") && !written.startsWith("non")) return undefined;
  return getOrCompute(denials, written, () => {
    const [, prefix, rest = listed] = listed === undefined ? (/^(non-?|un(?!der|i))(.{4,})$/.exec(written) ?? []) : [];
    const word = rest === undefined ? undefined : wordOf(rest);
    const isState = prefix !== "un" || word?.kind.form === "ed" || word?.kind.part === "adjective";
    return word && isState ? meaningOf(word.base) : undefined;
  });
}

const scales = lazily(
  () => new Map(linesOf(CONTRARY_STATES).flatMap((line) => line.map((state) => [state, line.join("/")]))),
);

/** A name for the states that exclude this one. */
export function scaleOf(meaning: string): string | undefined {
  return scales().get(meaning);
}

/** For descriptions and names, where a derived word is as good as its root. Names and other scripts stay as they are. */
export const stemOf = rememberedByWord((word) =>
  /^[a-z]+(?:-[a-z]+)*(?:'s)?$/.test(word) ? stem(word.replace(/(?<=...[iy])s(?=e[sd]?$|ing$|ation)/, "z")) : word,
);

import { appendTo } from "@adl/model";
import { stem } from "porter2";
import {
  ADJECTIVES,
  ALTERING_WORDS,
  CONTRARY_STATES,
  DENIED_STATES,
  NOUN_SYNONYMS,
  PERSON_NOUNS,
  SINGLE_VALUED_NOUNS,
  SLOT_NOUNS,
  SLOTS,
  WHOLE_ANSWER_WORDS,
} from "./nouns.ts";
import { ADVERBS, NOT_ADVERBS, wordsIn } from "./small-words.ts";
import { UNITS } from "./units.ts";
import {
  ASSIGNING_VERBS,
  CLOSING_VERBS,
  COMPLEMENTARY_VERBS,
  DELEGATING_VERBS,
  EXCLUSIVE_VERBS,
  GIVING_VERBS,
  INTRANSITIVE_VERBS,
  IRREGULAR_FORMS,
  LABELLING_VERBS,
  LEADING_VERBS,
  LIGHT_VERBS,
  NOUN_VERBS,
  OPPOSITE_CHANGES,
  OTHER_VERBS,
  REVERSING_VERBS,
  SIZING_VERBS,
  VERB_KINDS,
  VERB_SYNONYMS,
} from "./verbs.ts";

// Looks words up in the lexicon. The other files of this folder are its data.

/** A table that is built when first used, so that a run that reads no rule does not pay for it. */
export function lazily<Table>(build: () => Table): () => Table {
  let table: Table | undefined;
  return () => (table ??= build());
}

const MOST_REMEMBERED_WORDS = 50_000;

/** Prompts use few words many times over. */
export function rememberedByWord<Result>(compute: (word: string) => Result): (word: string) => Result {
  const results = new Map<string, Result>();
  return (word) => {
    let result = results.get(word);
    if (result === undefined) {
      if (results.size >= MOST_REMEMBERED_WORDS) results.clear();
      results.set(word, (result = compute(word)));
    }
    return result;
  };
}

const linesOf = (table: string): string[][] => table.trim().split("\n").map(wordsIn);
const pairsOf = (table: string): [string, string][] =>
  wordsIn(table).map((pair) => pair.split("/") as [string, string]);

const irregularBases = lazily(
  () =>
    new Map(
      wordsIn(IRREGULAR_FORMS).flatMap((entry) => {
        const [base = "", ...forms] = entry.split(/[:,]/);
        return forms.map((form) => [form, base] as const);
      }),
    ),
);

/** The stemmer also strips these, which would make "production" of "product" and "customer" of "custom". */
const DERIVING_SUFFIX = /(ion|er|or|ment|al|iv|ant|[ae]nc|it(?=y|ies))[rl]?(?:e?s|e|ed|ing|y|ie[sd]|ying)?$/;

/** What all the inflections of a word in lower case have in common. Names and other scripts stay as they are. */
export const stemOf = rememberedByWord((word) => {
  if (!/^[a-z]+(?:-[a-z]+)*(?:'s)?$/.test(word)) return word;
  const bare = word.replace(/'s$/, "");
  const base = (irregularBases().get(bare) ?? bare).replace(/(?<=...[iy])s(?=e[sd]?$|ing$|ation)/, "z");
  return stem(base) + (DERIVING_SUFFIX.exec(base)?.[1]?.toUpperCase() ?? "");
});

function verbStem(verb: string): string {
  const [base = "", particle] = verb.split("_");
  return particle === undefined ? stemOf(base) : `${stemOf(base)}_${particle}`;
}

const nounMeanings = lazily(
  () => new Map(linesOf(NOUN_SYNONYMS).flatMap((line) => line.map((word) => [stemOf(word), stemOf(line[0] ?? "")]))),
);

/** The same for a word, its inflections and its synonyms. */
export const meaningOf = rememberedByWord((word) => nounMeanings().get(stemOf(word)) ?? stemOf(word));

const allVerbs = lazily(() =>
  [
    VERB_SYNONYMS,
    VERB_KINDS,
    COMPLEMENTARY_VERBS,
    EXCLUSIVE_VERBS,
    OPPOSITE_CHANGES,
    REVERSING_VERBS,
    OTHER_VERBS,
  ].flatMap((table) => table.trim().split(/[\s/]+/)),
);
const baseVerbs = lazily(() => new Set(allVerbs().map((verb) => verb.replace(/_.*/, ""))));

/** A verb on two lines has the meaning of the first. */
const verbMeanings = lazily(
  () =>
    new Map([
      ...allVerbs().map((verb) => [verbStem(verb), verb] as const),
      ...linesOf(VERB_SYNONYMS)
        .reverse()
        .flatMap((line) => line.map((verb) => [verbStem(verb), line[0] ?? ""] as const)),
    ]),
);

/** The verb that names this one's meaning, or its stem if the lexicon does not have it. */
export function verbMeaning(word: string): string {
  return verbMeanings().get(stemOf(word)) ?? stemOf(word);
}

export function phrasalVerbMeaning(word: string, particle: string): string | undefined {
  return verbMeanings().get(`${stemOf(word)}_${particle}`);
}

/** Whether this is a known verb as an order would have it: "report", but not "reports". */
export function isBaseVerb(word: string): boolean {
  return baseVerbs().has(word) || baseVerbs().has(word.replace(/(?<=[iy])se$/, "ze"));
}

export function isParticiple(word: string): boolean {
  return (
    /^(?!shred$|embed$).+[^e]ed$|^agreed$/.test(word) ||
    (irregularBases().has(word) && !/(?:s|ing)$/.test(word)) ||
    /^(?:set|put|run|read|shut|reset|split)$/.test(word)
  );
}

export function isAdverb(word: string): boolean {
  return ADVERBS.has(word) || (/^[a-z]{3,}ly$/.test(word) && !NOT_ADVERBS.has(word));
}

/** `complement`: one of the two is always done. `exclusive`: never both. `direction`: up or down. `reverse`: one undoes the other. */
export type Opposition = "complement" | "exclusive" | "direction" | "reverse";

const oppositions = lazily(() => {
  const tables = {
    reverse: REVERSING_VERBS,
    direction: OPPOSITE_CHANGES,
    exclusive: EXCLUSIVE_VERBS,
    complement: COMPLEMENTARY_VERBS,
  };
  return new Map(
    Object.entries(tables).flatMap(([kind, table]) =>
      pairsOf(table).flatMap(([a, b]) => [`${a}/${b}`, `${b}/${a}`].map((pair) => [pair, kind as Opposition] as const)),
    ),
  );
});

export function oppositionOf(verb: string, other: string): Opposition | undefined {
  return oppositions().get(`${verb}/${other}`);
}

const kinds = lazily(() => new Map(linesOf(VERB_KINDS).map(([general = "", ...rest]) => [general, rest])));

/** Whether to do `specific` is to do `general`. */
export function verbCovers(general: string, specific: string): boolean {
  return general === specific || (kinds().get(general)?.includes(specific) ?? false);
}

const relatives = lazily(() => {
  const table = new Map<string, string[]>();
  const pairs = [
    ...[...oppositions().keys()].map((pair) => pair.split("/") as [string, string]),
    ...[...kinds()].flatMap(([general, rest]) =>
      rest.flatMap(
        (verb) =>
          [
            [general, verb],
            [verb, general],
          ] as const,
      ),
    ),
  ];
  for (const [verb, other] of pairs) appendTo(table, verb, other);
  return table;
});

/** The other meanings that a rule with this one may meet: its opposites, and the wider and narrower verbs. */
export function relativesOf(verb: string): readonly string[] {
  return relatives().get(verb) ?? [];
}

const phrasalVerbs = lazily(() => {
  const table = new Map<string, string[]>();
  for (const [key, meaning] of verbMeanings()) if (key.includes("_")) appendTo(table, key.replace(/_.*/, ""), meaning);
  return table;
});

/** What a word may mean as a verb, with or without a particle. */
export function possibleVerbMeanings(word: string): string[] {
  return [...new Set([verbMeaning(word), ...(phrasalVerbs().get(stemOf(word)) ?? [])])];
}

function memberTest(list: string, keyOf: (word: string) => string): (key: string) => boolean {
  const keys = lazily(() => new Set(wordsIn(list).map(keyOf)));
  return (key) => keys().has(key);
}

export const isAlsoNoun = memberTest(NOUN_VERBS, (word) => word);

// Each of these takes a meaning, not a word.
export const isIntransitive = memberTest(INTRANSITIVE_VERBS, verbMeaning);
export const isDelegating = memberTest(DELEGATING_VERBS, verbMeaning);
export const isLightVerb = memberTest(LIGHT_VERBS, verbMeaning);
export const isAssigning = memberTest(ASSIGNING_VERBS, verbMeaning);
export const isLabelling = memberTest(LABELLING_VERBS, verbMeaning);
export const isLeading = memberTest(LEADING_VERBS, verbMeaning);
export const isGiving = memberTest(GIVING_VERBS, verbMeaning);
export const isClosing = memberTest(CLOSING_VERBS, verbMeaning);
export const isSizing = memberTest(SIZING_VERBS, verbMeaning);
export const isAltering = memberTest(ALTERING_WORDS, meaningOf);
export const isListedAdjective = memberTest(ADJECTIVES, meaningOf);
export const isSingleValued = memberTest(SINGLE_VALUED_NOUNS, meaningOf);
export const isPerson = memberTest(PERSON_NOUNS, meaningOf);
export const isWholeAnswer = memberTest(WHOLE_ANSWER_WORDS, meaningOf);
export const isSlotNoun = memberTest(SLOT_NOUNS, meaningOf);

const slotsByValue = lazily(() => {
  const table = new Map<string, string[]>();
  for (const [slot, values] of Object.entries(SLOTS))
    for (const value of wordsIn(values)) appendTo(table, meaningOf(value), slot);
  return table;
});

export function slotsOf(meaning: string): readonly string[] {
  return slotsByValue().get(meaning) ?? [];
}

const deniedStates = lazily(() => new Map(pairsOf(DENIED_STATES).map(([state, denial]) => [denial, state])));

/** "valid" for "invalid", and "paid" for "unpaid". */
export function stateDeniedBy(word: string): string | undefined {
  const listed = deniedStates().get(word);
  if (listed !== undefined) return listed;
  const [, prefix, rest = ""] = /^(non-?|un(?!der|i))(.{4,})$/.exec(word) ?? [];
  return prefix !== undefined && (prefix !== "un" || isParticiple(rest) || rest.endsWith("able")) ? rest : undefined;
}

const scales = lazily(
  () => new Map(linesOf(CONTRARY_STATES).flatMap((line) => line.map((state) => [meaningOf(state), line.join("/")]))),
);

/** A name for the states that exclude this one. */
export function scaleOf(meaning: string): string | undefined {
  return scales().get(meaning);
}

export interface Measure {
  readonly dimension: string;
  readonly size: number;
}

const measures = lazily(
  () =>
    new Map(
      Object.entries(UNITS).flatMap(([dimension, units]) =>
        Object.entries(units).flatMap(([names, size]) => wordsIn(names).map((name) => [name, { dimension, size }])),
      ),
    ),
);

export function measureOf(unit: string): Measure | undefined {
  return measures().get(unit);
}

// Each distinct word is looked up once. All that the grammar may know of it is its kind, which many words share.

import { createToken, Lexer, type IToken, type TokenType } from "chevrotain";
import { amountOf, type Amount, type Comparison } from "./comparisons.ts";
import { inflectionOf, type Entry, type WordForm } from "./lexicon.ts";
import { FOREIGN_WORDS, INTENSIFIERS, SMALL_WORDS, VERB_SENSES, wordsIn, type SmallTag } from "./small-words.ts";

export type Tag = SmallTag | "Word" | "Literal" | "Amount" | "Open" | "Close";

type SenseOf<Tables> = { [Name in keyof Tables]: keyof Tables[Name] }[keyof Tables];

/** A Literal is a `string`, or a `name`: code, a call, a flag, a path or a word with an underscore. An Amount with a comparator is `compared`. */
export type Sense =
  SenseOf<typeof SMALL_WORDS> | keyof typeof VERB_SENSES | "string" | "name" | "compared" | "intensifier" | "";

const type = (name: string, ...categories: TokenType[]): TokenType =>
  createToken({ name, pattern: Lexer.NA, categories });

const Any = type("Any");
const [Noun, Verb, Determiner, Relative] = ["Noun", "Verb", "Determiner", "Relative"].map((name) =>
  type(name, Any),
) as [TokenType, TokenType, TokenType, TokenType];

export const RuleTokens = {
  Any,
  Noun,
  Verb,
  Determiner,
  Relative,
  That: type("That", Determiner, Relative),
  Word: type("Word", Noun, Verb),
  Adverb: type("Adverb", Noun, Verb),
  Helper: type("Helper", Noun, Verb),
  Literal: type("Literal", Noun),
  Amount: type("Amount", Noun),
  Pronoun: type("Pronoun", Noun),
  Preposition: type("Preposition", Any),
  Link: type("Link", Any),
  Opener: type("Opener", Any),
  Stop: type("Stop", Any),
  Open: type("Open", Any),
  Close: type("Close", Any),
} as const;

/** It is also the token that stands for each of its words in the grammar's input. */
export interface Kind extends IToken, Entry {
  readonly id: number;
  readonly tag: Tag;
  readonly sense: Sense;
  readonly form: WordForm;
  /** The same where it can be no verb, as after "the". */
  asNoun: Kind | undefined;
}

export interface Word {
  /** In lower case and without emphasis; a literal is as written. Every dash is `-`. */
  readonly text: string;
  /** The same for all its inflections. */
  readonly base: string;
  readonly kind: Kind;
  /** The phrases that it starts, the longest first. */
  readonly phrases: readonly Phrase[] | undefined;
  /** It is a small word of another language, or has letters that English lacks. */
  readonly isForeign: boolean;
  readonly comparison: Comparison | undefined;
  /** The two words of a contraction. */
  readonly parts: readonly string[] | undefined;
}

interface Phrase {
  readonly words: readonly string[];
  readonly tag: Tag;
  readonly sense: Sense;
}

const NO_VERB: Entry = { verb: "never", part: "noun" };
const kinds = new Map<string, Kind>();

export function kindOf(tag: Tag, sense: Sense = "", form: WordForm = "base", { verb, part } = NO_VERB): Kind {
  const key = tag + sense + form + verb + part;
  let kind = kinds.get(key);
  if (kind) return kind;
  const tokenType = RuleTokens[tag];
  const { tokenTypeIdx = 0 } = tokenType;
  kinds.set(
    key,
    (kind = {
      image: "",
      startOffset: 0,
      tokenType,
      tokenTypeIdx,
      id: kinds.size,
      tag,
      sense,
      form,
      verb,
      part,
      asNoun: undefined,
    }),
  );
  return kind;
}

/** For a word that is not looked up. */
export function newWord(text: string, kind: Kind, comparison?: Comparison): Word {
  return { text, base: text, kind, phrases: undefined, isForeign: false, comparison, parts: undefined };
}

export function amountWord(text: string, amount: Amount): Word {
  return newWord(text, kindOf("Amount"), { comparator: undefined, amount, upTo: undefined, counted: "" });
}

const CONTRACTED: Readonly<Record<string, string>> = { s: "is", re: "are", ve: "have", ll: "will" };

function partsOf(text: string): string[] | undefined {
  const [, first, verb] =
    /^(?:(\w+)n't|(can)not|(it|that|there|what|you|we|they)'(s|re|ve|ll))$/.exec(text)?.filter(Boolean) ?? [];
  if (first === undefined) return undefined;
  return verb === undefined
    ? [first.replace(/^ca$/, "can").replace(/^wo$/, "will"), "not"]
    : [first, CONTRACTED[verb] ?? verb];
}

function phrasesByFirstWord(): Map<string, Phrase[]> {
  const phrases = new Map<string, Phrase[]>();
  const tables = { ...SMALL_WORDS, Adverb: { ...SMALL_WORDS.Adverb, intensifier: INTENSIFIERS } };
  for (const [tag, senses] of Object.entries(tables) as [Tag, Record<string, string>][])
    for (const [sense, list] of Object.entries(senses) as [Sense, string][])
      for (const words of wordsIn(list).map((phrase) => phrase.split("_")))
        if (!phrases.get(words[0] ?? "")?.push({ words, tag, sense }))
          phrases.set(words[0] ?? "", [{ words, tag, sense }]);
  return phrases;
}

let smallWords: ReadonlyMap<string, Phrase[]> | undefined;

const FOREIGN = new Set(wordsIn(FOREIGN_WORDS));
const SENSES = new Map(
  Object.entries(VERB_SENSES).flatMap(([sense, verbs]) =>
    wordsIn(verbs).map((verb) => [verb, sense as Sense] as const),
  ),
);

function lookUp(text: string): Word {
  const all = (smallWords ??= phrasesByFirstWord()).get(text);
  const small = all?.find(({ words }) => words.length === 1);
  const phrases = all?.filter((phrase) => phrase !== small).sort((a, b) => b.words.length - a.words.length);
  const word = (base: string, kind: Kind, isForeign = false): Word => {
    const parts = text.includes("'") || text === "cannot" ? partsOf(text) : undefined;
    return {
      text,
      base,
      kind,
      phrases: phrases?.length ? phrases : undefined,
      isForeign,
      comparison: undefined,
      parts,
    };
  };
  if (small) {
    const isVerb = small.tag === "Helper" && /^(?:be|have|do)$/.test(small.sense);
    const form = text === "being" ? "ing" : isVerb && text !== small.sense ? "s" : "base";
    return word(isVerb ? small.sense : text, kindOf(small.tag, small.sense, form));
  }
  const amount = amountOf(text);
  if (amount) return { ...amountWord(text, amount), phrases };
  if (!/^[a-z]+(?:-[a-z]+)*(?:'s)?$/.test(text))
    return word(text, kindOf("Word", SENSES.get(text)), /[^\0-\x7f]/.test(text) && /\p{L}/u.test(text));
  const inflection = inflectionOf(text);
  const { base, form, part } = inflection;
  return part === "adverb"
    ? word(base, kindOf("Adverb", "manner"))
    : word(base, kindOf("Word", SENSES.get(base), form, inflection), FOREIGN.has(text));
}

const MOST_WORDS = 50_000;
/** By how they are written. Entries never change, so dropping them all only costs time. */
const words = new Map<string, Word>();

export function wordOf(written: string): Word {
  let word = words.get(written);
  if (!word) {
    if (words.size >= MOST_WORDS) words.clear();
    const text = (/[^\0-\x7f]/.test(written) ? written.normalize().replace("’", "'") : written).toLowerCase();
    words.set(written, (word = words.get(text) ?? lookUp(text))).set(text, word);
  }
  return word;
}

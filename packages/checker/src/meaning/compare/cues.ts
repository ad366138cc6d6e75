// A glance at a rule that says which others it could meet. Most rules meet none, and their words are never parsed. A cue
// may name too much, since the forms decide; what it misses is never compared.

import type { Directive } from "@adl/model";
import { NUMBER_WORDS } from "@adl/parser";
import { isAdverb, isBaseVerb, lazily, possibleVerbMeanings, rememberedByWord } from "../lexicon/lexicon.ts";
import { SINGLE_VALUED_NOUNS, SLOTS } from "../lexicon/nouns.ts";
import { CLAUSE_OPENERS, CONNECTIVES, DETERMINERS, FILLERS, PREPOSITIONS, wordsIn } from "../lexicon/small-words.ts";
import { givesValue } from "../reading/settings.ts";
import { bagOf } from "./bags.ts";

/** Stands among the verbs of a rule that may set a limit, a format or another value. */
export const SETTING_CUE = "=";

const MOST_VERBS = 64;

export interface Cues {
  /** The meanings of the words that stand where a verb could. */
  readonly verbs: readonly string[];
  readonly mayForbid: boolean;
  readonly mayOrder: boolean;
}

/** Captures each word that starts the text, a sentence or a clause, or that follows a helper such as "must". */
const VERB_PLACE =
  /(?:^[^\w\u0080-\uffff]*|[,;:.!–—]\s+|\/|\s(?:-|and|or|nor|then|but|be|is|are|must|should|shall|you|not|never|always)\s+)(?=([\w\u0080-\uffff][^\s,;:.!/()"。，]*))/gi;
/** After one of these the verb is still to come. */
const BEFORE_VERB =
  /^(?:do|does|not|never|always|\w+n['’]t|must|should|you|be|avoid|refrain|from|to|and|or|the|agent|sure|allowed|permitted|forbidden|need|have|ensure|remember|forget|fail|neglect|hesitate|that|otherwise)$/;
/** These are verbs, and may also lead up to one: `try to`, `make sure to`. */
const MAY_LEAD_TO_VERB = /^(?:try|attempt|make|refuse|decline)$/;
const NEXT_WORD = /[\s,:]+([a-z][\w'’-]*)/iy;
const DENIAL =
  /\b(?:not?|never|avoid|refrain|forbidden|prohibited|banned|disallowed|(?:refuse|decline) to)\b(?<!with no|has no)|n['’]t\b/i;
const TURN = /[.;–—-]\s|\b(?:always|forget|fail|neglect|hesitate|refuse|avoid|no)\b/i;

const anyOf = (words: Iterable<string>): string => [...words].join("|");

const mentionsValue = lazily(() => {
  const values = anyOf([
    ...Object.values(SLOTS).flatMap(wordsIn),
    ...NUMBER_WORDS.keys(),
    "plain",
    "paragraph",
    "casual",
    "brief",
    "concise",
    "first",
  ]);
  const nouns = anyOf(wordsIn(SINGLE_VALUED_NOUNS));
  return new RegExp(String.raw`[\s"$€£<>](?:\d|(?:${values})s?\b|(?:${nouns}) (?:is|must|should)\b)`, "i");
});
/** A constant may be a limit, and a string alone an outcome. */
const CONSTANT = /[A-Z]_[A-Z]|^\w+ (?:with )?"[^"]*"$/;

interface WordCue {
  readonly verbs: readonly string[];
  readonly leadsToVerb: boolean;
}

const wordCue = rememberedByWord((written): WordCue => {
  const word = written.toLowerCase();
  const isHelper = BEFORE_VERB.test(word) || FILLERS.has(word) || (isAdverb(word) && !isBaseVerb(word));
  const isSmall =
    DETERMINERS.has(word) ||
    CLAUSE_OPENERS.has(word) ||
    CONNECTIVES.has(word) ||
    (PREPOSITIONS.has(word) && word !== "using");
  const meanings = word === "avoid" ? ["use"] : isHelper || isSmall ? [] : possibleVerbMeanings(word);
  return {
    verbs: meanings.some(givesValue) ? [...meanings, SETTING_CUE] : meanings,
    leadsToVerb: (isHelper && word !== "the") || MAY_LEAD_TO_VERB.test(word),
  };
});

/** Calls `visit` with each meaning that a word in the place of a verb may have, and the offset after that word. */
export function eachVerb(words: string, visit: (verb: string, end: number) => void): void {
  VERB_PLACE.lastIndex = 0;
  while (VERB_PLACE.lastIndex < words.length) {
    let word = VERB_PLACE.exec(words)?.[1];
    if (word === undefined) return;
    let end = VERB_PLACE.lastIndex + word.length;
    while (word !== undefined) {
      const { verbs, leadsToVerb } = wordCue(word);
      for (const verb of verbs) visit(verb, end);
      VERB_PLACE.lastIndex = NEXT_WORD.lastIndex = end;
      word = leadsToVerb ? NEXT_WORD.exec(words)?.[1] : undefined;
      end = NEXT_WORD.lastIndex;
    }
  }
}

export function cuesOf(source: string, { kind, text, items }: Directive): Cues {
  const words = source.slice(text.start, (items.at(-1) ?? text).end);
  const verbs: string[] = [];
  eachVerb(words, (verb) => {
    if (verbs.length < MOST_VERBS && !verbs.includes(verb)) verbs.push(verb);
  });
  if (!verbs.includes(SETTING_CUE) && (mentionsValue().test(words) || CONSTANT.test(words))) verbs.push(SETTING_CUE);
  // A rule with no word in the place of a verb can still be repeated.
  if (verbs.length === 0) verbs.push(bagOf(words.slice(0, 200)));
  return new RuleCues(verbs, kind === "never", words);
}

/** Most rules share a verb with no other, and are never asked for their force. */
class RuleCues implements Cues {
  constructor(
    readonly verbs: readonly string[],
    private readonly isNever: boolean,
    private readonly words: string,
  ) {}

  get mayForbid(): boolean {
    return this.isNever || DENIAL.test(this.words);
  }

  get mayOrder(): boolean {
    return !this.isNever || TURN.test(this.words);
  }
}

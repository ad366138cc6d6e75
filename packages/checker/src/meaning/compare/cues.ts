// A glance at a rule that says which others it could meet. Most rules meet none, and their words are never parsed. A cue
// may name too much, since the forms decide; what it misses is never compared.

import type { Directive } from "@adl/model";
import { LEADING_COMPARATORS, MULTIPLIERS, NUMBER_WORDS, sliceOf, textsOf, TRAILING_COMPARATORS } from "@adl/parser";
import {
  meaningOf,
  measureOf,
  possibleVerbMeanings,
  rememberedByWord,
  scaleOf,
  stateDeniedBy,
} from "../lexicon/lexicon.ts";
import { SINGLE_VALUED_NOUNS, SLOTS } from "../lexicon/nouns.ts";
import { AUXILIARIES, DETERMINERS, FILLERS, PREPOSITIONS, wordsIn } from "../lexicon/small-words.ts";
import { MEASURING } from "../reading/read-condition.ts";
import { givesValue } from "../reading/settings.ts";
import { isNegator } from "../reading/terms.ts";

/** Stands among the verbs of a rule that may set a limit, a format or another value. */
export const SETTING_CUE = "=";

export interface Cues {
  /** The meanings of the words that stand where a verb could. */
  readonly verbs: readonly string[];
  readonly mayForbid: boolean;
  readonly mayOrder: boolean;
}

const BEFORE_VERB = String.raw`^[^\p{L}\d]*|[,;:.!/–—] *\s*|\s(?:-|and|or|nor|then|but|must|should|shall|be|is|are|to(?<=(?:sure|ed|en|se|t|il|y|er|ve) to))\s+`;
const VERB_PREFIX = String.raw`(?:(?:do|does|not|never|always|don['’]t|must|should|you|be|also|then|and|or|please|first|just|only|ever|still|avoid|\w{3,}ly(?<!reply|apply|supply))[\s,:]+)*`;
const VERB = new RegExp(String.raw`(?:${BEFORE_VERB})${VERB_PREFIX}([\p{L}\d][\p{L}\d-]*)`, "giu");
/** In `answers never contain emojis` and `refrain from guessing`, the verb follows a small word. */
const LATER_VERB = new RegExp(String.raw`\b(?:never|not|always|refrain from|you)\s+${VERB_PREFIX}([a-z-]+)`, "gi");
const DENIAL =
  /\b(?:not|never|avoid|refrain|forbidden|prohibited|banned|disallowed|(?:refuse|decline) to)\b|n['’]t\b|(?:^|^\w+ |\b(?:and|but) \w+ )no\b/i;
const TURN = /[.;–—-]\s|\b(?:always|forget|fail|neglect|hesitate|refuse|avoid|no)\b/i;

let valuePattern: RegExp | undefined;

function maySetValue(text: string): boolean {
  if (!valuePattern) {
    const words = [
      ...Object.values(SLOTS).flatMap(wordsIn),
      ...NUMBER_WORDS.keys(),
      ...wordsIn(SINGLE_VALUED_NOUNS),
      "plain",
      "paragraph",
      "casual",
    ];
    valuePattern = new RegExp(String.raw`\b(?<![=-])(?:\d|(?:${words.join("|")})s?\b)`, "i");
  }
  return valuePattern.test(text) || /\b[A-Z]+_[A-Z]/.test(text);
}

const verbCues = rememberedByWord((written): readonly string[] => {
  const word = written.toLowerCase();
  if (DETERMINERS.has(word) || (PREPOSITIONS.has(word) && word !== "using")) return [];
  const meanings = possibleVerbMeanings(word);
  return meanings.some(givesValue) ? [...meanings, SETTING_CUE] : meanings;
});

export function cuesOf(source: string, { kind, text, items }: Pick<Directive, "kind" | "text" | "items">): Cues {
  const words = sliceOf(source, text);
  const verbs: string[] = [];
  const collect = (pattern: RegExp): void => {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(words); match; match = pattern.exec(words))
      for (const verb of verbCues(match[1] ?? "")) if (!verbs.includes(verb)) verbs.push(verb);
  };
  collect(VERB);
  const isDenied = DENIAL.test(words);
  if (isDenied || kind === "assert") collect(LATER_VERB);
  // The items under `do not:` bring their own verbs.
  for (const item of items) verbs.push(...cuesOf(source, { kind, text: textsOf(item)[0] ?? item, items: [] }).verbs);
  if (!verbs.includes(SETTING_CUE) && maySetValue(words)) verbs.push(SETTING_CUE);
  // A rule with no word in the place of a verb can still be repeated.
  if (verbs.length === 0) verbs.push("");
  return {
    verbs: items.length > 0 ? [...new Set(verbs)] : verbs,
    mayForbid: isDenied || kind === "never",
    mayOrder: kind !== "never" || TURN.test(words),
  };
}

let comparing: ReadonlySet<string> | undefined;

/** Empty for the words that two wordings of one test or one object may differ in. */
const contentCue = rememberedByWord((written) => {
  const word = written.toLowerCase();
  comparing ??= new Set(
    [
      ...LEADING_COMPARATORS.keys(),
      ...TRAILING_COMPARATORS.keys(),
      ...NUMBER_WORDS.keys(),
      ...MULTIPLIERS.keys(),
    ].flatMap(wordsIn),
  );
  const isSmall = [DETERMINERS, PREPOSITIONS, AUXILIARIES, FILLERS, comparing].some((words) => words.has(word));
  if (
    isSmall ||
    isNegator(word) ||
    MEASURING.test(word) ||
    measureOf(word) ||
    /^(?:\d|[A-Z]+_|there$|it$|currently$)/.test(written)
  )
    return "";
  const meaning = meaningOf(stateDeniedBy(word) ?? word);
  return scaleOf(meaning) ?? meaning;
});

function contentCues(text: string): string[] {
  return (text.match(/[\p{L}\d][\p{L}\d_'-]*/gu) ?? []).map(contentCue).filter((cue) => cue !== "");
}

/** But not within `5 or more` or `between 3 and 9`. */
const BETWEEN_TESTS =
  /\s(?:(?<!\d\S* (?:\w+ )?)(?:and|or|but)|AND|OR|(?:and|or|but)(?= (?:the|an?|its?|you|there) ))\s/;

/** One for each test of a condition. Two WHENs can meet only if they share one. */
export function conditionCues(condition: string): string[] {
  return condition.split(BETWEEN_TESTS).flatMap((test, at) => {
    const cue = [...new Set(contentCues(test))].sort().join(" ");
    return cue === "" && at > 0 ? [] : cue;
  });
}

/** The first words after the verb. An order can repeat another only if they share one. */
export function objectCues(action: string): string[] {
  const cues = contentCues(action.slice(0, 80)).slice(1, 3);
  return cues.length > 0 ? cues : [""];
}

const SHORT_TEST =
  /\s(?:and|but|while)\s+(?:(?:it|they|is|are|has|have|does|do|was|not|also|no|at|\w+n['’]t)\b|[<>=!≤≥(]|\S+(?:$|\s+(?:and|or|than|\W?\d)))/i;
const REPEATED_SUBJECT =
  /(?:^|\(|\sand\s)(?:(?:the|an?|its|there is|there are)\s+)?(?!(?:the|an?|its)\s)(\w{2,})\b[^]*\s(?:and|but|while)\s[^]*\b\1/i;

/** Whether two tests of a condition may be about one thing. */
export function mayExcludeItself(condition: string): boolean {
  return (
    condition.length < 1000 &&
    /\s(?:and|but|while)\s/i.test(condition) &&
    (SHORT_TEST.test(condition) || REPEATED_SUBJECT.test(condition))
  );
}

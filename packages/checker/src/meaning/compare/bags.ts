// Reduces a phrase to the words that every wording of it has.

import { LEADING_COMPARATORS, MULTIPLIERS, NUMBER_WORDS, TRAILING_COMPARATORS } from "@adl/parser";
import { isAdverb, meaningOf, measureOf, rememberedByWord, scaleOf, stateDeniedBy } from "../lexicon/lexicon.ts";
import { AUXILIARIES, DETERMINERS, FILLERS, PREPOSITIONS, PRONOUNS, wordsIn } from "../lexicon/small-words.ts";
import { MEASURING } from "../reading/read-condition.ts";
import { isNegator } from "../reading/terms.ts";

let comparing: ReadonlySet<string> | undefined;

/** Empty for the words that two wordings of one test or one object may differ in. */
const contentCue = rememberedByWord((written) => {
  const word = written.toLowerCase().replace("’", "'");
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
    PRONOUNS.has(word) ||
    isAdverb(word) ||
    isNegator(word) ||
    MEASURING.test(word) ||
    measureOf(word) ||
    /^(?:[\d<>=+≤≥$€£]|[A-Z]+_|there$)/.test(written)
  )
    return "";
  const meaning = meaningOf(stateDeniedBy(word) ?? word);
  return scaleOf(meaning) ?? meaning;
});

const WORD = /[\w\u00c0-\u1fff\u3040-\uffff][\w\u00c0-\u1fff\u3040-\uffff'’.-]*(?<!\.)|[<>=+≤≥$€£]/g;

/** The content words of a phrase, whatever their order. A number between two of them is a name, as in `port 443 closes`. */
export function bagOf(text: string): string {
  const cues: string[] = [];
  let [previous, name] = ["", ""];
  for (const word of text.match(WORD) ?? []) {
    const cue = contentCue(word);
    if (cue !== "" && !cues.includes(cue)) cues.push(name + cue);
    name = previous !== "" && cue === "" && /^\d+$/.test(word) ? word : "";
    previous = cue;
  }
  return cues.sort().join(" ");
}

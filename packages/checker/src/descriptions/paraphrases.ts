// Descriptions that name one situation in two wordings. Those of two different skills share much too, but there one
// word takes the place of another: a product, a language, a state, or the verb.

import { type Located, type Skill } from "@adl/model";
import { wordOf } from "@adl/parser";
import { appendTo, lazily } from "@adl/util";
import { meaningOf, oppositionOf, scaleOf, stemOf, verbMeaning } from "../meaning/lexicon/lexicon.ts";
import { termsOf, termsOfDescription } from "./terms.ts";
import { NEGATIONS } from "./vocabulary.ts";

/** A term that more descriptions have does not point at one situation. */
const MOST_SHARERS = 10;
const FEWEST_RARE_TERMS = 3;
const FEWEST_SHARED = 4;
/** Of the two descriptions' terms together. */
const LEAST_SHARE = 0.6;

/** Verbs that start descriptions of one kind of task. */
const TASKS = [
  "diagnose troubleshoot debug investigate triage find explain determine identify analyze work figure discover understand",
  "write draft compose create generate prepare produce build make",
  "review check audit inspect examine verify validate assess",
];

const tasksByStem = lazily(
  () => new Map(TASKS.flatMap((verbs) => verbs.split(" ").map((verb) => [stemOf(verb), verbs]))),
);

/** Each skill that says what an earlier one says, with that one. */
export function findParaphrases(
  skills: readonly Skill[],
  areRivals: (a: Skill, b: Skill) => boolean,
): Map<Skill, Skill> {
  const sharers = new Map<number, Skill[]>();
  for (const skill of skills)
    for (const term of termsOfDescription(skill.description))
      if ((sharers.get(term)?.length ?? 0) <= MOST_SHARERS) appendTo(sharers, term, skill);
  const paraphrases = new Map<Skill, Skill>();
  for (const skill of skills) {
    const counts = new Map<Skill, number>();
    for (const term of termsOfDescription(skill.description)) {
      const others = sharers.get(term) ?? [];
      if (others.length > MOST_SHARERS) continue;
      for (const other of others.slice(0, others.indexOf(skill))) counts.set(other, (counts.get(other) ?? 0) + 1);
    }
    const [earlier] =
      [...counts].find(
        ([other, count]) =>
          count >= FEWEST_RARE_TERMS && areParaphrases(other.description, skill.description) && areRivals(other, skill),
      ) ?? [];
    if (earlier) paraphrases.set(skill, earlier);
  }
  return paraphrases;
}

interface Word {
  readonly written: string;
  readonly meaning: string;
  /** A product, a language, a number or a denied word. */
  readonly isName: boolean;
}

function areParaphrases(first: Located, second: Located): boolean {
  const [termsOfFirst, termsOfSecond] = [termsOfDescription(first), termsOfDescription(second)];
  const sharedTerms = termsOfFirst.filter((term) => termsOfSecond.includes(term)).length;
  if (4 * sharedTerms < (termsOfFirst.length + termsOfSecond.length) * 0.8) return false;
  const [a, b] = [meaningfulWords(first.text), meaningfulWords(second.text)];
  const [inA, inB] = [new Set(a.map(({ meaning }) => meaning)), new Set(b.map(({ meaning }) => meaning))];
  const shared = [...inA].filter((meaning) => inB.has(meaning)).length;
  if (shared < FEWEST_SHARED || 2 * shared < LEAST_SHARE * (inA.size + inB.size)) return false;
  const [ownOfA, ownOfB] = [a.filter(({ meaning }) => !inB.has(meaning)), b.filter(({ meaning }) => !inA.has(meaning))];
  if (
    [...ownOfA, ...ownOfB].some(({ isName }) => isName) ||
    (leadWithOtherVerbs(a, b) && (ownOfA[0] === a[0] || ownOfB[0] === b[0]))
  )
    return false;
  return !ownOfA.some((one) => ownOfB.some((other) => areOpposites(one, other) || takesPlaceOf(a, one, b, other)));
}

function meaningfulWords(description: string): Word[] {
  const chunks = description.split(/[\s/]+/);
  return chunks.flatMap((chunk, at) => {
    const written = chunk.replace(/^\W+|[^\w#+]+$/g, "");
    const lower = written.toLowerCase();
    const previous = chunks[at - 1]?.toLowerCase() ?? ".";
    const task = /[.!?]$|^and$/.test(previous) ? tasksByStem().get(stemOf(lower)) : undefined;
    const terms = termsOf(verbSynonymOf(lower));
    if (task === undefined && terms.length === 0) return [];
    const isDenied = NEGATIONS.has(previous);
    const inner = /[.!?:]$/.test(previous) ? written.slice(1) : written;
    // CrashLoopBackOff is a state that words can also describe, where PostgreSQL is a product.
    const isProper = inner !== inner.toLowerCase() && !/^(?:[A-Z][a-z]+){3,}$/.test(written);
    return {
      written: lower,
      meaning: (task ?? terms.join()) + (isDenied ? " not" : ""),
      isName: isDenied || isProper || /\d/.test(written),
    };
  });
}

/** The first word of a synonym's line in the lexicon. */
function verbSynonymOf(word: string): string {
  const { base } = wordOf(word);
  return verbMeaning(base) === base ? word : verbMeaning(base);
}

function leadWithOtherVerbs([one]: readonly Word[], [other]: readonly Word[]): boolean {
  const isVerb = (word: Word | undefined): word is Word =>
    word !== undefined &&
    (TASKS.includes(word.meaning) ||
      word.written === "back" ||
      /^(?:only|mostly)$/.test(wordOf(word.written).kind.verb));
  return isVerb(one) && isVerb(other) && one.meaning !== other.meaning;
}

function areOpposites({ written: one }: Word, { written: other }: Word): boolean {
  const [scale, otherScale] = [scaleOf(meaningOf(wordOf(one).base)), scaleOf(meaningOf(wordOf(other).base))];
  return (
    oppositionOf(verbMeaning(wordOf(one).base), verbMeaning(wordOf(other).base)) !== undefined ||
    (scale !== undefined && scale === otherScale) ||
    one.endsWith(other) ||
    other.endsWith(one)
  );
}

/** Whether two words stand between the same two words, or between one and the text's end. */
function takesPlaceOf(a: readonly Word[], one: Word, b: readonly Word[], other: Word): boolean {
  const [here, there] = [a.indexOf(one), b.indexOf(other)];
  return [-1, 1].every((step) => a[here + step]?.meaning === b[there + step]?.meaning);
}

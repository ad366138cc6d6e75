// Most rules meet no other, and giving a rule its form costs more than parsing it. A sketch takes from the parse what two
// rules must share if they are to meet. It may let too much through, and a property test holds it to trying all pairs.

import type { ClauseSyntax, Sentence, Word, Words } from "@adl/parser";
import { possibleMeaningsOf, relativesOf, scaleOf, stateDeniedBy } from "../lexicon/lexicon.ts";
import { mayGiveValue } from "./settings.ts";
import { isMeasuring } from "./read-condition.ts";
import { isEmptyWord, meaningOfWord, termsOfName } from "./terms.ts";

export interface Sketch {
  /** Its first word, its verbs, the things that it names, and a mark if it may set a value. */
  readonly keys: readonly string[];
  /** Those, and the verbs that cover or oppose them. */
  readonly reach: readonly string[];
}

export function sketchOf(words: Words, sentences: readonly Sentence[] | undefined, hasItems: boolean): Sketch {
  const { list } = words;
  const keys = [(list[0]?.kind.tag === "Determiner" ? list[1] : list[0])?.base.toLowerCase() ?? ""];
  const verbs: string[] = [];
  const addVerbs = ({ from, group, subject, complements }: ClauseSyntax): void => {
    for (const at of group.verbs) verbs.push(...possibleMeaningsOf(words.at(at).base));
    if (group.verbs.length === 0) verbs.push("be");
    // `deleting backups is forbidden`.
    if (subject.length > 0 && words.at(from).kind.form === "ing")
      verbs.push(...possibleMeaningsOf(words.at(from).base));
    for (const complement of complements) if (complement.kind === "subclause") addVerbs(complement.clause);
  };
  for (const { parts } of sentences ?? []) for (const part of parts) if (part.kind === "clause") addVerbs(part);
  // Each item is parsed anew with the words before the colon, so any word may turn out to be a verb.
  if (hasItems) for (const { base } of list) verbs.push("be", ...possibleMeaningsOf(base));
  for (const word of list) if (word.kind.sense === "name") keys.push(termsOfName(word, "")[0]?.meaning ?? "");
  if (mayGiveValue(list, verbs)) keys.push("=");
  for (const verb of verbs) keys.push(verb.startsWith("un") ? verb.slice(2) : verb, verb);
  const reach = [...keys];
  for (const verb of verbs) reach.push(...relativesOf(verb));
  return { keys, reach };
}

export function sketchesMeet(a: Sketch, b: Sketch): boolean {
  for (const key of a.keys) if (b.reach.includes(key)) return true;
  for (const key of b.keys) if (a.reach.includes(key)) return true;
  return false;
}

/** The words of a condition, and those of them that any condition with the same tests must have too. */
export interface ConditionSketch {
  readonly all: readonly string[];
  readonly needed: readonly string[];
}

const stateOf = (word: Word): string => {
  const state = stateDeniedBy(word.text) ?? meaningOfWord(word);
  return scaleOf(state) ?? state;
};

export function sketchOfCondition({ list }: Words): ConditionSketch {
  const nouns = list.filter(
    (word) => word.kind.tag === "Word" && !isEmptyWord(word) && !isMeasuring(word) && word.kind.sense !== "equals",
  );
  const all = nouns.map(stateOf);
  // Of several cases any one may be met, and in `gold or silver` so may either word.
  return { all, needed: list.some(({ kind }) => kind.sense === "or" || kind.sense === "not") ? [] : all };
}

export function conditionsMayMeet(a: ConditionSketch, b: ConditionSketch): boolean {
  return a.needed.every((word) => b.all.includes(word)) || b.needed.every((word) => a.all.includes(word));
}

/** Whether two tests of one condition may be about one thing: a word comes twice, or a test has no subject of its own. */
export function mayExcludeItself({ list }: Words, { all }: ConditionSketch): boolean {
  const takesSubject = (at: number): boolean => {
    const [next, second] = [list[at + 1]?.kind, list[at + 2]?.kind];
    const hasOwn =
      (next?.tag === "Determiner" || next?.tag === "Word") &&
      second !== undefined &&
      second.tag !== "Link" &&
      second.tag !== "Determiner";
    return !hasOwn || (next.tag === "Word" && next.form !== "base") || next.sense === "this" || next.sense === "no";
  };
  const joins = list.flatMap(({ kind }, at) => (kind.sense === "and" || kind.sense === "but" ? at : []));
  const names = list.filter(({ kind }) => kind.tag === "Literal" || kind.tag === "Pronoun");
  return joins.length > 0 && (joins.some(takesSubject) || names.length > 1 || new Set(all).size < all.length);
}

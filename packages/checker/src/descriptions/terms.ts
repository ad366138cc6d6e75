// A model picks a skill by its description, so two descriptions must not say the same. This file turns one into a set of
// terms. overlaps.ts finds equal sets, and paraphrases.ts the same situation in other words.

import { type Located } from "@adl/model";
import { derivedFrom, rememberedByWord } from "@adl/util";
import { stemOf } from "../meaning/lexicon/lexicon.ts";
import { EMPTY_WORDS, NAME_IN_CAPITALS, NEGATIONS, SYNONYMS } from "./vocabulary.ts";

/** Letters of any script, without the punctuation of Arabic, Devanagari and CJK. */
const WORD =
  /[a-z0-9\u00c0-\u060b\u0620-\u06d3\u06d5-\u0963\u0966-\u1fff\u3040-\u30fa\u30fc-\ud7ff\uf900-\ufaff]+(?:\+\+|#)?/g;
/** Chinese, Japanese, Thai, Lao, Khmer and Burmese put no spaces between words. */
const UNSPACED = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]/;

let segmenter: Intl.Segmenter | undefined;

function wordsOf(chunk: string): string[] {
  const isAscii = !/[\u0080-\uffff]/.test(chunk);
  const words = (isAscii ? chunk : chunk.normalize("NFKC")).toLowerCase().match(WORD) ?? [];
  if (isAscii || !UNSPACED.test(chunk)) return words;
  const splitter = (segmenter ??= new Intl.Segmenter("zh", { granularity: "word" }));
  return words.flatMap((word) =>
    UNSPACED.test(word) ? Array.from(splitter.segment(word.slice(0, 2000)), ({ segment }) => segment) : word,
  );
}

/** English has a stemmer. For Russian and Korean, cutting the common endings is enough to match two forms of a word. */
function uninflected(word: string): string {
  const last = word.charAt(word.length - 1);
  if (last >= "а" && last <= "я")
    return word.length > 3 ? word.replace(/(?:[аеиоуыэюяйь]+(?:ми|го|му|[мхвт]ь?|те)?)$/, "") : word;
  if (last >= "가" && last <= "힣")
    return word.length > 1 ? word.replace(/(?:에서|으로|[을를이가은는의에와과로])$/, "") : word;
  return stemOf(word);
}

/** A term is a number that stands for a stem. */
const EMPTY = 0;
const NEGATION = -1;
let meanings: Map<string, string> | undefined;

function loadMeanings(): Map<string, string> {
  const table = new Map(
    EMPTY_WORDS.trim()
      .split(/\s+/)
      .map((word) => [uninflected(word), ""]),
  );
  for (const line of SYNONYMS.trim().split("\n")) {
    for (const word of line.split(" ")) table.set(uninflected(word), line);
  }
  return table;
}

function termOf(word: string): number {
  if (NEGATIONS.has(word)) return NEGATION;
  const root = uninflected(word);
  const meaning = (meanings ??= loadMeanings()).get(root) ?? root;
  return meaning === "" ? EMPTY : hash(meaning);
}

/** A chunk is what stands between two spaces. Most have been seen in an earlier description. */
const termsOfChunk = rememberedByWord((chunk): readonly number[] => {
  const terms: number[] = [];
  const name = NAME_IN_CAPITALS.exec(chunk)?.[0];
  for (const word of wordsOf(chunk)) {
    const term = word === name?.toLowerCase() ? hash(name) : termOf(word);
    if (term !== EMPTY) terms.push(term);
  }
  return terms;
});

/** Positive and below 2^30. The lowest bit is set for a word with a digit, which always tells two things apart. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  value = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d);
  return ((value >>> 3 || 2) << 1) | (/\d/.test(text) ? 1 : 0);
}

/** The words that set a description apart, whatever their order and form. A denied word is a term of its own. */
export function termsOf(description: string): number[] {
  const terms = new Set<number>();
  let isDenied = false;
  for (const chunk of description.split(" ")) {
    for (const term of termsOfChunk(chunk)) {
      if (term !== NEGATION) terms.add(isDenied ? (term ^ 0x15555554) | 1 : term);
      isDenied = term === NEGATION;
    }
  }
  return [...terms];
}

/** Stops at the first, since a skill with no rival needs no others. */
export function hasTerms(description: string): boolean {
  return description.split(" ").some((chunk) => termsOfChunk(chunk).some((term) => term !== NEGATION));
}

export function isDecisive(term: number): boolean {
  return (term & 1) === 1;
}

const TOWARDS = / (?:to|into|vers|zu|nach|в) |→|->|转换?[为成]?/gi;
/** In English the first of these is an article. */
const TOWARDS_IN_SPANISH_OR_FRENCH = / (?:a|à|en) /gi;
const MOST_TURNS = 4;

/** For each word such as "to", the terms that come before it. */
function termsBeforeTurns(description: string): Set<number>[] {
  const turns = [...description.matchAll(TOWARDS)];
  if (turns.length === 0) turns.push(...[...description.matchAll(TOWARDS_IN_SPANISH_OR_FRENCH)].slice(0, MOST_TURNS));
  return turns.slice(0, MOST_TURNS).map(({ index }) => new Set(termsOf(description.slice(0, index))));
}

/** Whether two descriptions with the same terms go opposite ways, as "CSV to JSON" and "JSON to CSV" do. */
export function goOppositeWays(a: Located, b: Located): boolean {
  const movesBehind = (before: Set<number>, otherBefore: Set<number>, other: Located): boolean =>
    termsOfDescription(other).some((term) => before.has(term) && !otherBefore.has(term));
  const turnsOfB = termsBeforeTurns(b.text);
  return termsBeforeTurns(a.text).some((first) =>
    turnsOfB.some((second) => movesBehind(first, second, b) && movesBehind(second, first, a)),
  );
}

export const termsOfDescription = derivedFrom(({ text }: Located): readonly number[] => termsOf(text));

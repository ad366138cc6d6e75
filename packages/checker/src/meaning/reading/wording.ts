// Exact matching, which works in any language.

import { hasHole, type Piece } from "@adl/parser";
import { isBaseVerb } from "../lexicon/lexicon.ts";
import { FOREIGN_WORDS } from "../lexicon/small-words.ts";

/** Case matters in strings, code spans and one-letter flags: `git branch -d` is not `git branch -D`. */
const CASED = /(`[^`]+`|"[^"]+"|“[^“”]+”|(?<= )-[A-Za-z]\b)/;
/** Where a script has no spaces between words, a line break leaves none. */
const SPACE_IN_UNSPACED =
  / (?=[\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef])|(?<=[\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef]) /g;

/** The text without its case, spacing and final punctuation; empty if a template hides some of it. */
export function wordingOf(text: string): string {
  if (hasHole(text)) return "";
  return text
    .normalize()
    .replace(/\s+/g, " ")
    .replace(SPACE_IN_UNSPACED, "")
    .replace(/^ |(?<![ .,;:!。])[ .,;:!。]+$/g, "")
    .split(CASED)
    .map((part, at) => (at % 2 === 0 ? part.toLowerCase() : part))
    .join("");
}

/** A repeat may differ in the case of a string too. */
export function isSameWording(a: string, b: string): boolean {
  const folded = (wording: string): string => wording.replace(/"[^"]+"|“[^“”]+”/g, (string) => string.toLowerCase());
  return a !== "" && a.length === b.length && folded(a) === folded(b);
}

/** Whether the words are in a language that the lexicon does not know. */
export function isForeign(pieces: readonly Piece[]): boolean {
  const words = pieces.flatMap((piece) => (piece.kind === "word" ? piece.text : []));
  const isEnglish = (word: string): boolean => /^(?:the|is|are|with|and|of|to|not|it)$/.test(word) || isBaseVerb(word);
  return words.some((word) => FOREIGN_WORDS.has(word) || /[^\P{L}a-z]/u.test(word)) && !words.some(isEnglish);
}

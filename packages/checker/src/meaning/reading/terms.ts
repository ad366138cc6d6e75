// Turns single pieces of a rule into terms and quantities.

import type { Quantity, Term } from "@adl/model";
import type { ComparisonPiece, Piece, Span, WordPiece } from "@adl/parser";
import { meaningOf, measureOf } from "../lexicon/lexicon.ts";
import { ARTICLES, NEGATORS } from "../lexicon/small-words.ts";
import { rounded } from "../logic/intervals.ts";

/** The text of a word or a mark; empty for any other piece, so that a string is never taken for a small word. */
export function wordOf(piece: Piece | undefined): string {
  return piece?.kind === "word" || piece?.kind === "mark" ? piece.text : "";
}

export function spanOfPieces(pieces: readonly Span[]): Span {
  return { start: Math.min(...pieces.map(({ start }) => start)), end: Math.max(...pieces.map(({ end }) => end)) };
}

export function isNegator(word: string): boolean {
  return NEGATORS.has(word) || word.endsWith("n't");
}

export function termOf(piece: Piece, role = ""): Term {
  const { kind, text: written } = piece;
  if (kind === "comparison") {
    const { low, includesLow, high, includesHigh } = quantityOf(piece);
    const meaning = `${includesLow ? "[" : "("}${low},${high}${includesHigh ? "]" : ")"}${dimensionOf(piece)}`;
    return { role, meaning: piece.comparator === "!=" ? `not${meaning}` : meaning, written };
  }
  if (kind !== "literal") return { role, meaning: meaningOf(written), written };
  // A name means the same with and without its backticks, and a string with any kind of quotes.
  return { role, meaning: written.replace(/^`(.*)`$/, "$1").replace(/^["“'‘](.*)["”'’]$/, '"$1"'), written };
}

export function keyOf({ role, meaning }: Term): string {
  return `${role}:${meaning}`;
}

/** The meanings of a run of pieces in their order, without articles and marks. */
export function meaningsOf(pieces: readonly Piece[]): string {
  return pieces
    .filter((piece) => piece.kind !== "mark" && !ARTICLES.has(wordOf(piece)))
    .flatMap((piece) => [piece, ...countedNoun(piece)])
    .map((piece) => termOf(piece).meaning)
    .join(" ");
}

function unitOf({ amount, upTo }: ComparisonPiece): string {
  return amount.unit || (upTo?.unit ?? "");
}

/** Empty for a plain number or a count. */
export function dimensionOf(comparison: ComparisonPiece): string {
  return measureOf(unitOf(comparison))?.dimension ?? "";
}

/** The `callers` of `more than 10 callers`, if the piece has such a word. */
export function countedNoun(piece: Piece): WordPiece[] {
  if (piece.kind !== "comparison") return [];
  const text = unitOf(piece);
  return text && !measureOf(text) ? [{ kind: "word", text, start: piece.start, end: piece.end }] : [];
}

/** For `!=`, the number that is excluded. */
export function quantityOf(comparison: ComparisonPiece): Quantity {
  const { comparator = "=", amount, upTo } = comparison;
  const unit = unitOf(comparison);
  const unitSize = measureOf(unit)?.size ?? 1;
  const first = rounded(amount.value * unitSize);
  const second = upTo ? rounded(upTo.value * (measureOf(upTo.unit)?.size ?? unitSize)) : first;
  const [hasNoLow, hasNoHigh] = [comparator.startsWith("<"), comparator.startsWith(">")];
  return {
    low: hasNoLow ? -Infinity : first,
    includesLow: !hasNoLow && comparator !== ">",
    high: hasNoHigh ? Infinity : second,
    includesHigh: !hasNoHigh && comparator !== "<",
    unit,
    unitSize,
    isCount: !measureOf(unit) && unit.endsWith("s") && Number.isInteger(first),
  };
}

// The syntax of the words inside a rule: conditions, comparisons, and the phrases around them. What the words mean is
// the checker's business.

import type { Span } from "../text/span.ts";

/** A word in lower case, or a punctuation mark that divides a sentence. Every dash is `-`. */
export interface WordPiece extends Span {
  readonly kind: "word" | "mark";
  readonly text: string;
}

/** Text that means only itself, case included: a string, a code span, a call, a flag, a path or a placeholder. */
export interface LiteralPiece extends Span {
  readonly kind: "literal";
  readonly text: string;
}

/** Words in parentheses, in lower case and without the parentheses. */
export interface AsidePiece extends Span {
  readonly kind: "aside";
  readonly text: string;
}

export interface Amount {
  readonly value: number;
  /** A currency sign, a suffix or the next word, in lower case; empty if there is none. */
  readonly unit: string;
}

export type Comparator = "<" | "<=" | "=" | "!=" | ">=" | ">";

/** `above 80%`, `5 or more`, `between 3 and 20 kg`, `0-49`, or a number alone. */
export interface ComparisonPiece extends Span {
  readonly kind: "comparison";
  readonly text: string;
  /** Nothing for a number alone, which may as well be a name: `port 443`. */
  readonly comparator: Comparator | "between" | undefined;
  readonly amount: Amount;
  /** The other end of a `between`. */
  readonly upTo: Amount | undefined;
}

export type Piece = WordPiece | LiteralPiece | AsidePiece | ComparisonPiece;

/** One thing that is true or false: `the node is not cordoned`. */
export interface TestSyntax extends Span {
  readonly kind: "test";
  readonly pieces: readonly Piece[];
}

export interface JunctionSyntax extends Span {
  readonly kind: "all" | "any";
  readonly operands: readonly ConditionSyntax[];
  /** Joined by AND or OR in capitals. In lower case they may only join two nouns. */
  readonly isExplicit: boolean;
}

export interface NegationSyntax extends Span {
  readonly kind: "not";
  readonly operand: ConditionSyntax;
}

export type ConditionSyntax = TestSyntax | JunctionSyntax | NegationSyntax;

/** The text of a constant's value, so that `above MAX_RETRIES` is a comparison. */
export type ConstantLookup = (name: string) => string | undefined;

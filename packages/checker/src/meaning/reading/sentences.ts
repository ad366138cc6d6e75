// Divides the words of an action into sentences, and each into what it orders and what qualifies that.

import type { Piece } from "@adl/parser";
import { wordOf } from "./terms.ts";

export interface Sentence {
  readonly pieces: readonly Piece[];
  /** It follows a dash, so it is more likely a reason than a further order. */
  readonly followsDash: boolean;
  readonly order: readonly Piece[];
  readonly condition: readonly Piece[];
  readonly exception: readonly Piece[];
  /** Examples, contrasts and asides. */
  readonly remarks: readonly Piece[];
}

type Part = "order" | "condition" | "exception" | "remarks" | "reason";

/** What each part starts with. The text has the word before the place, and then the words from it on. */
const OPENERS: readonly (readonly [Part, RegExp])[] = [
  [
    "exception",
    /^\S* (?:unless|except|excepting|until|till|provided|barring|(?:other than|apart from|aside from|save for|as long as|so long as|by default)|only (?:if|when|after|once|where)|(?:just|merely|only|simply|solely) because|but (?!never|do not|don't|always))\b/,
  ],
  [
    "remarks",
    /^\S* (?:even|regardless|no matter|such as|for example|for instance|e\.g|i\.e|including|instead of|rather than|under any|at all|at any|for any reason|in any case)\b|^, (?:not|which|otherwise|else|like|especially)\b/,
  ],
  ["condition", /^\S* (?:if|when|whenever|while|wherever)\b|^\S* (?:once|where) (?:the|a|an|it|you|they|possible)\b/],
  [
    "reason",
    /^\S* (?:because|since|so (?:that|the|they|it|we|you|\w+s)\b)|^, (?:so|as|to (?:protect|avoid|prevent|keep|ensure))\b/,
  ],
];
const OPENING_WORD =
  /^(?:unless|except|excepting|until|till|provided|barring|other|apart|aside|save|as|so|by|only|just|merely|simply|solely|but|even|regardless|no|such|for|e\.g\.|i\.e\.|including|instead|rather|under|at|in|not|which|otherwise|else|like|especially|if|when|whenever|while|wherever|once|where|because|since|to)$/;

function partOpenedAt(pieces: readonly Piece[], at: number): Part | undefined {
  if (!OPENING_WORD.test(wordOf(pieces[at]))) return undefined;
  const around = [-1, 0, 1, 2].map((offset) => wordOf(pieces[at + offset])).join(" ");
  return OPENERS.find(([, opener]) => opener.test(around))?.[0];
}

/** Whether words that stand apart from an order may narrow it: `- in production`, `(drafts are fine)`. */
export function isQualifying(text: string): boolean {
  return /^\W*(?:in|on|for|at|to|during|with)\b|\b(?:unless|except(?:ions?)?|until|without|if|when|whenever|only|but|before|after|other than|provided|may|allowed|permitted|exempt|fine|ok|okay|however)\b/i.test(
    text,
  );
}

function divide(pieces: readonly Piece[], followsDash: boolean): Sentence {
  const parts: Record<Part, Piece[]> = { order: [], condition: [], exception: [], remarks: [], reason: [] };
  let part: Part = "order";
  for (const [at, piece] of pieces.entries()) {
    // An exception runs to the end, and a remark's own "if" is part of the remark.
    const opened: Part | undefined = part === "exception" ? undefined : partOpenedAt(pieces, at);
    if (opened === "exception" ? part !== "condition" || wordOf(piece) !== "but" : opened && part === "order") {
      part = opened as Part;
      if (part === "condition") continue;
    }
    const endsLeadingCondition = part === "condition" && parts.order.length === 0 && /^(?:,|then)$/.test(wordOf(piece));
    if (endsLeadingCondition) part = "order";
    else if (piece.kind === "aside" && part === "order")
      parts[isQualifying(piece.text) ? "exception" : "remarks"].push(piece);
    else parts[part].push(piece);
  }
  const { order, condition, exception, remarks } = parts;
  return { pieces, followsDash, order, condition, exception, remarks };
}

export function sentencesOf(pieces: readonly Piece[]): Sentence[] {
  const sentences: Sentence[] = [];
  let start = 0;
  for (let at = 0; at <= pieces.length; at++) {
    if (at < pieces.length && !/^[.;!?-]$/.test(wordOf(pieces[at]))) continue;
    if (at > start) sentences.push(divide(pieces.slice(start, at), wordOf(pieces[start - 1]) === "-"));
    start = at + 1;
  }
  return sentences;
}

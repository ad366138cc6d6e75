import { findSlip } from "../text/slips.ts";

export const STATEMENT_KEYWORDS = [
  "WHEN",
  "ALWAYS",
  "NEVER",
  "ASSERT",
  "DEFINE",
  "DESCRIPTION",
  "THEN",
  "REQUIRES",
  "FOREACH",
  "INCLUDE",
] as const;

export type StatementKeyword = (typeof STATEMENT_KEYWORDS)[number];

export const DEFINE_CATEGORIES = ["SYSTEM", "DOMAIN", "COMPONENT", "CONST"] as const;

/** English words that are one slip away from a keyword. */
const REAL_WORDS = new Set(
  `WHEN THEN HEN WREN WHEY WHET WHEW WHEE WHIN WHENS THE THEM THEY THEE THAN THIN TEN TEEN THEW
   ALLAYS EVER FEVER LEVER SEVER NEWER NEPER ASSET ASSENT ASSORT ASSERTS DEFINED DEFINES DEFINER REFINE DEFILE
   DESCRIPTIONS REQUIRE REQUIRED REQUIRER INCLUDED INCLUDES SYSTEMS SYSTEMD DOMAINS DOMAINE COMPONENTS COST COAST CONS
   CANST CONSTS CONTAINER`.split(/\s+/),
);

/** The keyword that `word` is a mistyped form of. `Never` and `never` are English; `NEVEr` is not. */
export function intendedKeyword<Word extends string>(word: string, keywords: readonly Word[]): Word | undefined {
  if (/[^A-Z][A-Z]*[^A-Z]/.test(word)) return undefined;
  const upper = word.toUpperCase();
  const sameLetters = keywords.find((keyword) => keyword === upper);
  if (sameLetters) return sameLetters;
  return REAL_WORDS.has(upper) ? undefined : (findSlip(upper, keywords) as Word | undefined);
}

const SCOPE_RANKS: Readonly<Record<string, number>> = { SYSTEM: 1, SERVICE: 2, DOMAIN: 3, COMPONENT: 5 };
const OTHER_RANK = 4;

/** A scope holds those of a higher rank. */
export function scopeRank(category: string): number {
  return SCOPE_RANKS[category] ?? OTHER_RANK;
}

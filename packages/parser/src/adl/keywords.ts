import { isSlip } from "../text/slips.ts";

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

/** Words and names that are one slip away from a keyword: in English, and then in languages that prompts are written in. */
const REAL_WORDS = new Set(
  `WHEN THEN HEN WREN WHEY WHET WHEW WHEE WHIN WHENS THE THEM THEY THEE THAN THIN TEN TEEN THEW
   ALLAYS EVER FEVER LEVER SEVER NEWER NEPER ASSET ASSENT ASSORT ASSERTS DEFINED DEFINES DEFINER REFINE DEFILE
   DESCRIPTIONS REQUIRE REQUIRED REQUIRER INCLUDED INCLUDES INCLUDER SYSTEMS SYSTEMD DOMAINS DOMAINE COMPONENTS COST
   COAST CONS CANST CONSTS CONTAINER
   WIEN WEHEN THEA THEO THON THUN THIEN THEIN TIEN TOEN TREN NEUER NEDER NEVEU NEVES NEVEN NEVEL SHEN GHEN
   NEVERS NIVER NAVER NOVER ASSERTO DEFINA DEFINI DEFINO DEFINEN DEFINEM DELFINE INCLUYE INCLUE INCLUSE
   INCLUDI INCLUDO REQUIERES REQUISES DESCRIPCION DOMEIN ROMAIN SISTEM SYSTEME SYSTEEM COMPONENTE COMPONENTI CONSTA`.split(
    /\s+/,
  ),
);

/** On a keyboard. A first letter is seldom missed by more, while any other gives a word or a name: CHEN, REVER, ATHEN. */
const NEIGHBOURS: Readonly<Record<string, string>> = { W: "WQEAS", T: "TRYFG", N: "NBMHJ" };

function startsAnotherWord(word: string, keyword: string): boolean {
  const neighbours = NEIGHBOURS[keyword.charAt(0)];
  const changesFirst = word.length >= keyword.length && word.endsWith(keyword.slice(1));
  return neighbours !== undefined && changesFirst && !neighbours.includes(word.charAt(0));
}

/** The keyword that `word` is a mistyped form of. `Never` and `never` are English; `NEVEr` is not. */
export function intendedKeyword<Word extends string>(word: string, keywords: readonly Word[]): Word | undefined {
  if (/[^A-Z][A-Z]*[^A-Z]/.test(word)) return undefined;
  const upper = word.toUpperCase();
  const sameLetters = keywords.find((keyword) => keyword === upper);
  if (sameLetters) return sameLetters;
  if (REAL_WORDS.has(upper)) return undefined;
  return keywords.find((keyword) => isSlip(upper, keyword) && !startsAnotherWord(upper, keyword));
}

const SCOPE_RANKS: Readonly<Record<string, number>> = { SYSTEM: 1, SERVICE: 2, DOMAIN: 3, COMPONENT: 5 };
const OTHER_RANK = 4;

/** A scope holds those of a higher rank. */
export function scopeRank(category: string): number {
  return SCOPE_RANKS[category] ?? OTHER_RANK;
}

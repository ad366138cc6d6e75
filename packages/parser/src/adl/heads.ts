import { matchesAt } from "../text/cursor.ts";
import { lineEndAt } from "../text/lines.ts";
import { isBlank } from "../text/span.ts";
import type { Keyword } from "./ast.ts";
import { intendedKeyword, STATEMENT_KEYWORDS, type StatementKeyword } from "./keywords.ts";

const LOOKAHEAD = 2000;
const NEXT_STATEMENT = /\n[ \t\r]*(?:\n|#|(?:WHEN|ALWAYS|NEVER|ASSERT|DEFINE|DESCRIPTION|FOREACH)\b|when )/;
const QUOTED = /"[^"\n]*"|`[^`\n]*`/g;

/** The words from `at` to the next blank line or statement, without what they quote. */
export function ruleAhead(text: string, at: number): string {
  const ahead = text.slice(at, at + LOOKAHEAD);
  const end = ahead.search(NEXT_STATEMENT);
  return (end < 0 ? ahead : ahead.slice(0, end)).replace(QUOTED, '""');
}

export function hasThenAhead(text: string, at: number): boolean {
  return /\bTHEN\b/.test(ruleAhead(text, at));
}

/** Whether a keyword may end at `end`: `WHEN/THEN rules` and `ALWAYS, NEVER and ASSERT` only talk about keywords. */
export function endsKeyword(text: string, end: number): boolean {
  return end >= text.length || isBlank(text.charCodeAt(end)) || text[end] === ":" || text[end] === "(";
}

/** No two keywords have the same length and first letter. */
const KEYWORDS_BY_SHAPE = new Map(
  STATEMENT_KEYWORDS.map((keyword) => [keyword.length * 128 + keyword.charCodeAt(0), keyword]),
);

export function exactKeyword(text: string, start: number, end: number): StatementKeyword | undefined {
  const keyword = KEYWORDS_BY_SHAPE.get((end - start) * 128 + text.charCodeAt(start));
  return keyword !== undefined && text.slice(start, end) === keyword ? keyword : undefined;
}

const LOWER_CASE_DEFINITION = /define +(?:component|domain|system) +[\w.]+(?:-[\w.]+)*[ \t\r]*$/imy;
const NOT_THEN = STATEMENT_KEYWORDS.filter((keyword) => keyword !== "THEN");

/** The keyword that a line's first word was meant to be, judged by its letters and by what follows it. */
export function mistypedKeyword(text: string, start: number, end: number): StatementKeyword | undefined {
  const isPlainWord = text.charCodeAt(start + 1) >= 97 && text.charCodeAt(start + 2) >= 97;
  if (end - start < 3 || end - start > 12 || (isPlainWord && !"wWdD".includes(text.charAt(start)))) return undefined;
  const word = text.slice(start, end);
  if (word === "when" || word === "When") return hasThenAhead(text, end) ? "WHEN" : undefined;
  if (word === "define" || word === "Define") {
    LOWER_CASE_DEFINITION.lastIndex = start;
    const written = LOWER_CASE_DEFINITION.exec(text)?.[0];
    // "Define system boundaries" is English; a hyphenated name or a capital category is not.
    return written !== undefined && /-|[A-Z]{2}|^define/.test(written) ? "DEFINE" : undefined;
  }
  if (isPlainWord) return undefined;
  const keyword = intendedKeyword(word, NOT_THEN);
  // Short words are one slip from many abbreviations, so the rest must look like a rule.
  if (keyword === "WHEN" && !/\bTHEN\b|:(?:\s|$)/.test(ruleAhead(text, end))) return undefined;
  return keyword === "DESCRIPTION" || !matchesAt(AFTER_SUBJECT, text, end) ? keyword : undefined;
}

/** What follows a name or an abbreviation that is the subject of its sentence. */
const AFTER_SUBJECT = / +(?:(?:is|are|was|has|means|stands for|and|or) |= )/y;

/** No condition starts with "to". */
const HEADING_AFTER_WHEN = / +(?:not +|NOT +)?(?:to|TO) (?![^\n]*\bTHEN\b)/y;

/** `WHEN TO USE`: a heading, not a rule. */
export function isHeading(text: string, keywordEnd: number): boolean {
  const second = text.charCodeAt(keywordEnd + 1);
  if (second >= 97) return matchesAt(HEADING_AFTER_WHEN, text, keywordEnd) && !hasThenAhead(text, keywordEnd);
  if (matchesAt(HEADING_AFTER_WHEN, text, keywordEnd)) return true;
  const rest = text.slice(keywordEnd, lineEndAt(text, keywordEnd));
  if (!/^ +[A-Z][A-Z\d\s'’/&(),.?:-]*$/.test(rest) || /\bTHEN\b/.test(rest)) return false;
  return !rest.trimEnd().endsWith(":") && !hasThenAhead(text, keywordEnd);
}

const LIST_MARKER = /(?:[-*+•]|\d{1,3}[.)])(?=[ \t])|STEP +\d+(?:\.\d+)*[a-z]?[:.)]?(?=\s|$)/y;

/** The end of the list marker or `STEP n:` at `at`, or -1. */
export function markerEnd(text: string, at: number): number {
  return matchesAt(LIST_MARKER, text, at) ? LIST_MARKER.lastIndex : -1;
}

const SEQUENCE_WORD = /(?:FIRST|IF|GIVEN|UNLESS|AFTER|ONCE|WHILE|WHENEVER|WHERE|ELSE|OTHERWISE|First)\b/y;

/** Whether prose starts with a word that a THEN may answer. */
export function startsSequence(text: string, at: number): boolean {
  return matchesAt(SEQUENCE_WORD, text, at);
}

const DANGLING_WORDS = "and|or|but|except|especially|must|should|(?:and|but|so|that) you";
const AFTER_DANGLING_WORD = new RegExp(`(?<= (?:${DANGLING_WORDS}))`, "y");
/** A sentence may end on the further words, but they often lead up to a "when". */
const BEFORE_WHEN = new RegExp(`(?<= (?:${DANGLING_WORDS}|only|also|not|even|just|about|of|know|decide))`, "y");

/** Whether the text up to `end` stops on a word that no sentence ends with. */
export function endsMidSentence(text: string, end: number): boolean {
  return matchesAt(AFTER_DANGLING_WORD, text, end);
}

/** Whether the text up to `end` stops on a colon, as `**For children:**` does too. */
export function endsInColon(text: string, end: number): boolean {
  let at = end - 1;
  while (at > end - 4 && (text[at] === "*" || text[at] === "_")) at--;
  return text[at] === ":";
}

const ORDERING_WORD =
  /[*_]{0,3}(?:(?:Never|Always|Do not|Do NOT|DO NOT|Don['’]t|NEVER|ALWAYS|Avoid|Please|You must)[*_]{0,3} |(?:IMPORTANT|Important|CRITICAL|WARNING)[*_]{0,3}:)/y;

const BOLD_LABEL = /\*\*[A-Z][^*\n]{0,40}\*\*:?[ \t\r]*$/my;

/** Whether a line is a sentence of its own, though the text up to `previousEnd` has no full stop. */
export function startsOwnOrder(text: string, at: number, previousEnd: number): boolean {
  return (
    (matchesAt(ORDERING_WORD, text, at) || matchesAt(BOLD_LABEL, text, at)) &&
    !/[,"“(]/.test(text.charAt(previousEnd - 1)) &&
    !endsMidSentence(text, previousEnd)
  );
}

export function leadsUpToWhen(text: string, end: number): boolean {
  return matchesAt(BEFORE_WHEN, text, end);
}

const CONTAINMENT = /(?<= )([A-Z]{8,10}) +([A-Z]{5,7})(?![\w-])/d;

/** The words of a FOREACH line that are a slip away from CONTAINED WITHIN. */
export function mistypedContainment(text: string, start: number, end: number): Keyword[] {
  const match = CONTAINMENT.exec(text.slice(start, end));
  const meant = ["CONTAINED", "WITHIN"].map((word, at) => intendedKeyword(match?.[at + 1] ?? "", [word]));
  return meant.flatMap((word, at) => {
    const [from = 0, to = 0] = match?.indices?.[at + 1] ?? [];
    const isSlip = word !== undefined && !meant.includes(undefined) && match?.[at + 1] !== word;
    return isSlip ? [{ word, start: start + from, end: start + to }] : [];
  });
}

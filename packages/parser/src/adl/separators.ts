import { matchesAt } from "../text/cursor.ts";
import { quotedEnd } from "../text/quotes.ts";
import { isBlank, isWordCode, type Span } from "../text/span.ts";
import { intendedKeyword } from "./keywords.ts";

/** The first colon that ends a phrase, outside quotes and brackets; -1 if there is none. */
export function findColon(text: string, { start, end }: Span): number {
  const first = text.slice(start, end).search(/[:：]/);
  if (first < 0 || start + first === end - 1) return first < 0 ? -1 : end - 1;
  let depth = 0;
  for (let at = start; at < end; at++) {
    const character = text[at];
    if (character === "(" || character === "[" || character === "{") depth++;
    else if (character === ")" || character === "]" || character === "}") depth = Math.max(0, depth - 1);
    else if (character === "：" && depth === 0) return at;
    else if (character === ":") {
      if (at + 1 === end || (depth === 0 && isBlank(text.charCodeAt(at + 1)))) return at;
    } else at = Math.max(at, quotedEnd(text, at, end) - 1);
  }
  return -1;
}

/** Where a name or an abbreviation may stand, and THEN cannot. */
const BEFORE_NAME = /(?<=\b(?:the|an|of|Mr|Ms|Mrs|Dr)\.? |[-/@=_])/y;
const AFTER_NAME = /['’]s\b|[-/@=]|\.\w| (?:and|or|is|are|was|has|of)\b/y;

export function isMistypedThen(text: string, start: number, end: number): boolean {
  const hasCapitals = text.charCodeAt(start) < 97 || text.charCodeAt(start + 1) < 97;
  return (
    hasCapitals &&
    end - start >= 3 &&
    end - start <= 5 &&
    intendedKeyword(text.slice(start, end), ["THEN"]) !== undefined &&
    !matchesAt(BEFORE_NAME, text, start) &&
    !matchesAt(AFTER_NAME, text, end)
  );
}

/** The first word outside quotes that is a mistyped THEN. */
export function findMistypedThen(text: string, { start, end }: Span): Span | undefined {
  if (!/[A-Z]{2}/.test(text.slice(start, end))) return undefined;
  for (let at = start; at < end;) {
    let wordEnd = at;
    while (wordEnd < end && isWordCode(text.charCodeAt(wordEnd))) wordEnd++;
    if (wordEnd > at && isMistypedThen(text, at, wordEnd)) return { start: at, end: wordEnd };
    at = Math.max(wordEnd, at + 1, quotedEnd(text, at, end));
  }
  return undefined;
}

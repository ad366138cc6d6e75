import { isBlank, isWordCode } from "./span.ts";

const BACKTICK = 96;
const BACKSLASH = 92;

function isDoubleQuote(code: number): boolean {
  return code === 34 || code === 0x201c || code === 0x201d;
}

/**
 * The end of the string or code span that opens at `at`, or -1. An inch mark, or the end of a string that began on an
 * earlier line, opens nothing.
 */
export function quotedEnd(text: string, at: number, limit: number): number {
  const opener = text.charCodeAt(at);
  const isCode = opener === BACKTICK;
  if (!isCode) {
    if (!isDoubleQuote(opener)) return -1;
    if (isWordCode(text.charCodeAt(at - 1)) || isBlank(text.charCodeAt(at + 1))) return -1;
  }
  for (let index = at + 1; index < limit; index++) {
    const code = text.charCodeAt(index);
    if (isCode ? code === BACKTICK : isDoubleQuote(code) && text.charCodeAt(index - 1) !== BACKSLASH) return index + 1;
    // Stopping at the next escaped opener too keeps a long run of them linear.
    if (!isCode && isDoubleQuote(code) && text.charCodeAt(at - 1) === BACKSLASH) return index + 1;
  }
  return -1;
}

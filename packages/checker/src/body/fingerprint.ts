import { matchesAt } from "@adl/parser";

/** The hashes of a run of words, ignoring case, spacing and final punctuation. Each is 0 where it does not apply. */
export interface Fingerprint {
  readonly whole: number;
  /** The words before a trailing explanation. */
  readonly lead: number;
}

export const NO_FINGERPRINT: Fingerprint = { whole: 0, lead: 0 };

const HOLE_CODE = 0xfdd0;
const NO_BREAK_SPACE = 0xa0;
const QUALIFIER =
  /^\W*(?:in|on|for|at|to|during|with)\b|\b(?:unless|except(?:ions?)?|until|without|if|when|whenever|only|but|before|after|other than|provided)\b/i;

/** The text being hashed, as code units: reading a typed array is several times quicker than reading a sliced string. */
let bytes = Buffer.allocUnsafeSlow(1 << 16);
let units = new Uint16Array(bytes.buffer);
let loaded = "";
/** How far `startsExplanation` looks ahead. */
const PADDING = 4;

function load(text: string): void {
  if (units.length < text.length + PADDING) {
    bytes = Buffer.allocUnsafeSlow(2 * (text.length + PADDING));
    units = new Uint16Array(bytes.buffer);
  }
  bytes.write(text, "utf16le");
  units[text.length] = 0;
}

const EXCEPTION_BELOW =
  /\s{1,40}(?:[-*+•]\s{1,4})?[(*_]{0,2}(?:except(?:ions?)?|unless|other than|(?:the )?(?:only|one|sole) exception)\b/iy;

/** Whether the item or the paragraph after a rule makes an exception to it. */
export function hasExceptionBelow(text: string, ruleEnd: number): boolean {
  return matchesAt(EXCEPTION_BELOW, text, ruleEnd);
}

/** With `splitsAtAnd`, `drain the node and report it` leads with `drain the node`. */
export function fingerprint(text: string, start: number, end: number, splitsAtAnd: boolean): Fingerprint {
  if (text !== loaded) load(text);
  // Equal texts may be different strings, which would be compared in full on every call.
  loaded = text;
  const codes = units;
  while (end > start && isFinalPunctuation(codes[end - 1] as number)) end--;
  let low = 0x011c9dc5;
  let high = 0x1b873593;
  let leadEnd = -1;
  for (let at = start; at < end; at++) {
    let code = codes[at] as number;
    if (code <= 32) {
      const previous = at > start ? codes[at - 1] : 0;
      if (leadEnd < 0 && (previous === 46 || previous === 59 || startsExplanation(codes, at + 1, splitsAtAnd)))
        leadEnd = at;
      continue;
    }
    if (code <= 90) {
      if (code >= 65) code += 32;
    } else if (code > 127) {
      if (code === HOLE_CODE) return NO_FINGERPRINT;
      if (code === NO_BREAK_SPACE) continue;
      code = text.charAt(at).toLowerCase().charCodeAt(0);
    }
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 15);
  }
  const hasLead = leadEnd > start && !QUALIFIER.test(text.slice(leadEnd, end));
  return end > start
    ? { whole: join(low, high), lead: hasLead ? fingerprint(text, start, leadEnd, false).whole : 0 }
    : NO_FINGERPRINT;
}

function isFinalPunctuation(code: number): boolean {
  return code <= 33 || code === 46 || code === 59 || code === 44 || code === 58 || code === 0x3002;
}

/** A dash, or else "and", with a blank after it. */
function startsExplanation(codes: Uint16Array, at: number, withAnd: boolean): boolean {
  const code = codes[at] as number;
  if (code === 45 || code === 0x2013 || code === 0x2014) return (codes[at + 1] as number) <= 32;
  return (
    withAnd &&
    (code | 32) === 97 &&
    ((codes[at + 1] as number) | 32) === 110 &&
    ((codes[at + 2] as number) | 32) === 100 &&
    (codes[at + 3] as number) <= 32
  );
}

/** 53 bits, so that even a huge prompt has no two different rules with one key. */
function join(low: number, high: number): number {
  return (high >>> 11) * 0x1_0000_0000 + (low >>> 0);
}

/** The key of one thing followed by another. */
export function combine(first: number, second: number): number {
  const low = Math.imul(first >>> 0, 0x01000193) + (second >>> 0);
  const high =
    Math.imul(first / 0x1_0000_0000, 0x5bd1e995) ^ Math.imul(second / 0x1_0000_0000 + (first >>> 7), 0x1b873593);
  return join(low, high);
}

import type { Span } from "@adl/parser";

/** The hashes of a run of words, ignoring case, spacing and final punctuation. Each is 0 where it does not apply. */
export interface Fingerprint {
  readonly whole: number;
  /** The words before a trailing explanation. */
  readonly lead: number;
}

const HOLE_CODE = 0xfdd0;
const QUALIFIER =
  /^\W*(?:in|on|for|at|to|during|with)\b|\b(?:unless|except|until|without|if|when|whenever|only|but|before|after|other than|provided)\b/i;

/** With `splitsAtAnd`, `drain the node and report it` leads with `drain the node`. */
export function fingerprint(text: string, { start, end }: Span, splitsAtAnd: boolean): Fingerprint {
  while (end > start && isFinalPunctuation(text.charCodeAt(end - 1))) end--;
  let low = 0x811c9dc5;
  let high = 0x1b873593;
  let lead = 0;
  let leadEnd = -1;
  for (let at = start; at < end; at++) {
    let code = text.charCodeAt(at);
    if (code < 97) {
      if (code <= 32) {
        if (leadEnd < 0 && startsExplanation(text, at + 1, splitsAtAnd)) [lead, leadEnd] = [join(low, high), at];
        continue;
      }
      if (code >= 65 && code <= 90) code += 32;
      else if ((code === 59 || code === 46) && leadEnd < 0 && text.charCodeAt(at + 1) <= 32) {
        [lead, leadEnd] = [join(low, high), at];
      }
    } else if (code > 127) {
      if (code === HOLE_CODE) return { whole: 0, lead: 0 };
      code = text.charAt(at).toLowerCase().charCodeAt(0);
    }
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 15);
  }
  if (lead !== 0 && QUALIFIER.test(text.slice(leadEnd, end))) lead = 0;
  return { whole: end > start ? join(low, high) : 0, lead };
}

function isFinalPunctuation(code: number): boolean {
  return code <= 33 || code === 46 || code === 59 || code === 44 || code === 58 || code === 0x3002;
}

function startsExplanation(text: string, at: number, splitsAtAnd: boolean): boolean {
  const code = text.charCodeAt(at);
  if (code === 45 || code === 0x2014 || code === 0x2013) return text.charCodeAt(at + 1) <= 32;
  return splitsAtAnd && (code === 97 ? text.startsWith("and ", at) : code === 65 && text.startsWith("AND ", at));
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

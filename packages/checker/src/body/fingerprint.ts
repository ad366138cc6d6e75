import type { Span } from "@adl/parser";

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
  /^\W*(?:in|on|for|at|to|during|with)\b|\b(?:unless|except|until|without|if|when|whenever|only|but|before|after|other than|provided)\b/i;

/** The text being hashed, as code units: reading a typed array is several times quicker than reading a sliced string. */
let bytes = Buffer.allocUnsafeSlow(1 << 16);
let units = new Uint16Array(bytes.buffer);
let loaded = "";

function load(text: string): void {
  if (units.length < text.length + 2) {
    bytes = Buffer.allocUnsafeSlow(2 * text.length + 4);
    units = new Uint16Array(bytes.buffer);
  }
  bytes.write(text, "utf16le");
  units[text.length] = units[text.length + 1] = 0;
  loaded = text;
}

/** With `splitsAtAnd`, `drain the node and report it` leads with `drain the node`. */
export function fingerprint(text: string, { start, end }: Span, splitsAtAnd: boolean): Fingerprint {
  if (text !== loaded) load(text);
  // Equal texts may be different strings, which would be compared in full on every call.
  loaded = text;
  const codes = units;
  while (end > start && isFinalPunctuation(codes[end - 1] as number)) end--;
  let low = 0x011c9dc5;
  let high = 0x1b873593;
  let leadLow = 0;
  let leadHigh = 0;
  let leadEnd = -1;
  for (let at = start; at < end; at++) {
    let code = codes[at] as number;
    if (code < 97) {
      const next = codes[at + 1] as number;
      const mayEndLead =
        code <= 32
          ? next === 45 || next > 127 || (splitsAtAnd && (next | 32) === 97)
          : next <= 32 && (code === 46 || code === 59);
      if (mayEndLead && leadEnd < 0 && (code > 32 || startsExplanation(text, at + 1))) {
        leadLow = low;
        leadHigh = high;
        leadEnd = at;
      }
      if (code <= 32) continue;
      if (code >= 65 && code <= 90) code += 32;
    } else if (code > 127) {
      if (code === HOLE_CODE) return NO_FINGERPRINT;
      if (code === NO_BREAK_SPACE) continue;
      code = text.charAt(at).toLowerCase().charCodeAt(0);
    }
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high + code, 0x5bd1e995) ^ (high >>> 15);
  }
  const hasLead = leadEnd > start && !QUALIFIER.test(text.slice(leadEnd, end));
  return end > start ? { whole: join(low, high), lead: hasLead ? join(leadLow, leadHigh) : 0 } : NO_FINGERPRINT;
}

function isFinalPunctuation(code: number): boolean {
  return code <= 33 || code === 46 || code === 59 || code === 44 || code === 58 || code === 0x3002;
}

const EXPLANATION = /(?:[-–—]|and|AND)\s/y;

function startsExplanation(text: string, at: number): boolean {
  EXPLANATION.lastIndex = at;
  return EXPLANATION.test(text);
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

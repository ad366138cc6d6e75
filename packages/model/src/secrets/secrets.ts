/** Finds credentials in text, for the rule that reports them, the gate that stops a build, and every report's redaction. */
import type { Span } from "@adl/parser";
import { hasTokenStart, looksRandom, patternsFor, TYPED_PASSWORD, type SecretPattern } from "./patterns.ts";

export interface Secret extends Span {
  readonly kind: string;
  /** Never to be shown. */
  readonly value: string;
  /** It looks like one that a person chose, as do those that manuals make up. */
  readonly mayBeSample?: boolean;
}

/** Every credential but a typed password is, or stands in, a run of at least this many visible ASCII characters. */
const SHORTEST = 12;
/** What such a run has, and a long word or a path lacks: two changes of case or to digits, or great length. */
const IRREGULAR =
  /(?:[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z]).*?(?:[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z])|[A-Za-z\d]{20}|:\/\/[^/]*@/;
/** A line of a private key need have no digit. */
const KEY_LINE_OR_LOGIN = /[A-Za-z\d+/]{40}|:\/\/[^/]*@/;
/** How far the words that give a value away may stand before it. */
const LEAD = 300;

function isVisibleAscii(code: number): boolean {
  return code > 32 && code < 127;
}

/** A name such as `v1alpha1` or `getServerSidePropsForPage` is irregular too. */
function maySecretBeIn(run: string): boolean {
  return looksRandom(run) || KEY_LINE_OR_LOGIN.test(run) || hasTokenStart(run.toLowerCase());
}

/** The stretches of a text that are worth trying the patterns on. Most characters are stepped over, unread. */
function suspectStretches(text: string): Span[] {
  const stretches: { start: number; end: number }[] = [];
  for (let start = 0; start + SHORTEST <= text.length;) {
    let gap = start + SHORTEST - 1;
    while (gap >= start && isVisibleAscii(text.charCodeAt(gap))) gap--;
    if (gap < start) {
      for (gap = start + SHORTEST; gap < text.length && isVisibleAscii(text.charCodeAt(gap));) gap++;
      const run = text.slice(start, gap);
      if (IRREGULAR.test(run) && maySecretBeIn(run)) {
        const last = stretches.at(-1);
        // The last line of a key may be too short to be suspect.
        const end = Math.min(gap + LEAD, text.length);
        if (last && start - LEAD <= last.end) last.end = end;
        else stretches.push({ start: Math.max(0, start - LEAD), end });
      }
    }
    start = gap + 1;
  }
  return stretches;
}

/** The credentials in a text, in order. */
export function findSecrets(text: string): readonly Secret[] {
  const found: Secret[] = [];
  const search = ({ kind, pattern, isReal, mayBeSample }: SecretPattern, words: string, offset: number): void => {
    for (let match; (match = pattern.exec(words));) {
      const value = match[1] ?? match[0];
      const start = offset + pattern.lastIndex - value.length;
      if (isReal(value)) found.push({ kind, value, mayBeSample, start, end: start + value.trimEnd().length });
    }
  };
  for (const { start, end } of suspectStretches(text)) {
    const words = text.slice(start, end);
    for (const pattern of patternsFor(words)) search(pattern, words, start);
  }
  search(TYPED_PASSWORD, text, 0);
  found.sort((a, b) => a.start - b.start || b.end - a.end);
  let covered = 0;
  return found.filter(({ start, end }) => start >= covered && (covered = end));
}

/** The text with each credential turned into asterisks. Offsets and line breaks stay as they were. */
export function redactSecrets(text: string): string {
  return withAsterisks(text, findSecrets(text));
}

/** The spans must be in the order of their starts. */
export function withAsterisks(text: string, spans: readonly Span[]): string {
  let redacted = "";
  for (const { start, end } of spans) {
    const from = Math.max(start, redacted.length);
    redacted += text.slice(redacted.length, from) + text.slice(from, end).replace(/\S/g, "*");
  }
  return redacted + text.slice(redacted.length);
}

/** Those that the author has not listed in `notSecrets`, alone or in their URL. A key is listed by its first line. */
export function undeclaredSecrets(secrets: readonly Secret[], notSecrets: readonly string[] = []): Secret[] {
  return secrets.filter(({ value }) => {
    const [firstLine = value] = value.split(/\s|\\[rn]/, 1);
    return !notSecrets.some((listed) => listed.includes(firstLine));
  });
}

/** Finds credentials in text, for the rule that reports them, the gate that stops a build, and every report's redaction. */
import type { Span } from "@adl/parser";
import { lazily } from "@adl/util";
import { assignmentsAt, NAME_KEYWORDS } from "./assignments.ts";
import { KeywordScan } from "./keyword-scan.ts";
import { PatternGate } from "./patterns.ts";
import { isGeneratedPassword, isPassphrase, isRandom, isTypedPassword } from "./values.ts";

export interface Secret extends Span {
  readonly kind: string;
  /** Never to be shown. */
  readonly value: string;
  /** It looks like one that a person chose, as do those that manuals make up. */
  readonly mayBeSample?: boolean;
}

/** A shorter value counts only as a password that someone typed. */
const SHORTEST = 12;
/** To git and GnuPG, a signing key is named by the end of its fingerprint. */
const KEY_ID = /^sign\w*key (?:0x)?(?:[\da-f]{16}|[\da-f]{40})!?$/i;

const gate = lazily(() => new PatternGate());
const scan = lazily(() => new KeywordScan([...gate().keywords, ...NAME_KEYWORDS]));

/** The credentials in a text, in order. */
export function findSecrets(text: string): readonly Secret[] {
  const found: Secret[] = [];
  const offsets = scan().offsetsIn(text);
  for (const { kind, pattern, isReal } of gate().patternsAt(text, offsets))
    for (let match; (match = pattern.exec(text));) {
      const value = match.at(-1) ?? match[0];
      const start = pattern.lastIndex - value.length;
      if (isReal(value)) found.push({ kind, value, start, end: start + value.trimEnd().length });
    }
  for (const { name, value, start, end, isExplicit } of assignmentsAt(text, offsets)) {
    if (!isExplicit && isCommitAt(text, name, start, end)) continue;
    if (value.includes(" ")) {
      if (isPassphrase(value)) found.push({ kind: "a password", value, start, end, mayBeSample: true });
    } else if (value.length >= SHORTEST && isRandom(value) && !KEY_ID.test(`${name} ${value}`))
      found.push({ kind: "a password or key", value, start, end });
    else if (isExplicit && isGeneratedPassword(value)) found.push({ kind: "a password", value, start, end });
    else if ((isExplicit || /^--|_/.test(name)) && /pass|pwd/i.test(name) && isTypedPassword(value))
      found.push({ kind: "a password", value, start, end, mayBeSample: true });
  }
  found.sort((a, b) => a.start - b.start || b.end - a.end);
  let covered = 0;
  return found.filter(({ start, end }) => start >= covered && (covered = end));
}

/** Some tokens look just like a commit's hash, so only a sentence that speaks of commits makes it one. */
function isCommitAt(text: string, name: string, start: number, end: number): boolean {
  if (!/^[A-Z]?[a-z]+$/.test(name) || !/^[\da-f]{40}$/.test(text.slice(start, end))) return false;
  const before = text.slice(Math.max(0, start - 80), start).replace(/^[^]*\n/, "");
  const line = before + text.slice(end, end + 40).replace(/\n[^]*/, "");
  return (
    !/authorization/i.test(before) && /\b(?:commit|revert|fix|merge|sha|revision|cherry-pick)(?:e?[sd])?\b/i.test(line)
  );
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
    const [firstLine = value] = value.split(/[\r\n]|(?<=\S{16})\s|\\[rn]/, 1);
    return !notSecrets.some((listed) => listed.includes(firstLine));
  });
}

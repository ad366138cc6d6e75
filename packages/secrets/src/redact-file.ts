import { DerivedText, FileSlice, spansOf, SpanSet, toFileSpan, type Span } from "@adl/parser";
import { findSecrets, withAsterisks, type Secret } from "./secrets.ts";

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|\r?\n[ \t]*|([^]))/gi;

/**
 * `findSecrets` for a whole file, where a secret may be found twice. In a quoted YAML or JSON string an escape can hide
 * a credential from the patterns, as in `"the key:\nghp_…"`, so the text is also searched as a host would decode it.
 */
export function findSecretsInFile(text: string): readonly Secret[] {
  const plain = findSecrets(text);
  if (!text.includes("\\")) return plain;
  const decoded = new DerivedText(new FileSlice(text));
  let copied = 0;
  for (const { 0: written, 1: byte, 2: unit, 3: letter = "", index } of text.matchAll(ESCAPE)) {
    const code = byte ?? unit;
    decoded.copy(copied, index);
    copied = index + written.length;
    decoded.substitute(code ? String.fromCharCode(parseInt(code, 16)) : letter.replace(/\w/, " "), index, copied);
  }
  decoded.copy(copied, text.length);
  return [...plain, ...findSecrets(decoded.text).map((secret) => ({ ...secret, ...toFileSpan(decoded, secret) }))];
}

/** This many characters in a row give a secret away, as does all of a shorter one. */
const TELLTALE = 10;
const WORD = /[\w+/!#%^&@~*?$-]{6,}/g;

function piecesOf(word: string, length: number): string[] {
  return Array.from({ length: word.length - length + 1 }, (_, at) => word.slice(at, at + length));
}

/**
 * Hides these secrets wherever they stand, whole or cut short. Away from the `password:` before it, as in a message that
 * quotes only the value, no pattern would know one.
 */
export function secretHider(secrets: readonly Secret[]): (text: string) => string {
  if (secrets.length === 0) return (text) => text;
  const pieces = new Set(secrets.flatMap(({ value }) => piecesOf(value, Math.min(value.length, TELLTALE))));
  const lengths = [...new Set([...pieces].map(({ length }) => length))];
  const spansIn = (text: string): Span[] =>
    lengths.flatMap((length) =>
      piecesOf(text, length).flatMap((piece, start) => (pieces.has(piece) ? { start, end: start + length } : [])),
    );
  return (text) => {
    const spans = spansIn(text);
    if (spans.length === 0) return text;
    // The rest of a word may be a part of the secret that was changed.
    const touched = new SpanSet(spans);
    const words = spansOf(WORD, text).filter((word) => touched.touches(word));
    return withAsterisks(
      text,
      [...spans, ...words].sort((a, b) => a.start - b.start),
    );
  };
}

/** `redactSecrets` for a whole file. */
export function redactFile(text: string): string {
  const secrets = findSecretsInFile(text).toSorted((a, b) => a.start - b.start);
  return secretHider(secrets)(withAsterisks(text, secrets));
}

import { applyEdits, DerivedText, FileSlice, sliceOf, toFileSpan } from "@adl/parser";
import { findSecrets, redactSecrets } from "./secrets.ts";

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|\r?\n[ \t]*|([^]))/gi;

/**
 * `redactSecrets` for a whole file. In a quoted YAML or JSON string an escape can hide a credential from the patterns,
 * as in `"the key:\nghp_…"`, so the text is also searched as a host would decode it.
 */
export function redactFile(text: string): string {
  const redacted = redactSecrets(text);
  if (!text.includes("\\")) return redacted;
  const decoded = new DerivedText(new FileSlice(text));
  let copied = 0;
  for (const { 0: written, 1: byte, 2: unit, 3: letter = "", index } of text.matchAll(ESCAPE)) {
    const code = byte ?? unit;
    decoded.copy(copied, index);
    copied = index + written.length;
    decoded.substitute(code ? String.fromCharCode(parseInt(code, 16)) : letter.replace(/\w/, " "), index, copied);
  }
  decoded.copy(copied, text.length);
  const spans = findSecrets(decoded.text).map((secret) => toFileSpan(decoded, secret));
  return applyEdits(
    redacted,
    spans.map((span) => ({ ...span, text: sliceOf(text, span).replace(/\S/g, "*") })),
  );
}

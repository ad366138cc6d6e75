import type { Diagnostic } from "@adl/model";
import { sha256 } from "../files/digest.ts";
import type { SourceMap } from "../files/source-map.ts";

/** How much of a very long line counts, on each side of the finding's start. */
const REACH = 200;

function digest(...parts: (string | number)[]): string {
  return sha256(parts.join("\0")).slice(0, 32);
}

/**
 * Names a finding within its file by its rule and the words of its line. That outlasts moved lines, formatting and a
 * reworded message. Secrets are masked first, since a weak one could be guessed from its hash.
 */
export function fingerprintOf(
  { rule, file, start, end }: Diagnostic,
  sourceMap: SourceMap,
  text = sourceMap.show(file).text,
): string {
  const { lines } = sourceMap.show(file);
  const line = lines.lineSpan(lines.positionAt(start).line);
  const last = Math.min(line.end, start + REACH);
  const words = (from: number, to: number): string => text.slice(from, to).replace(/\s+/g, "");
  return digest(rule.id, words(Math.max(line.start, start - REACH), last), words(start, Math.min(end, last)));
}

/** A secret that is shorter than this may be in a list of passwords. */
const STRONG_SECRET_LENGTH = 12;

/**
 * For a finding that starts in a secret: a few bits of its hash. They tell it from the next secret in that place, and
 * are too few to confirm a guess, since countless other texts have the same.
 */
export function secretMarkOf({ file, start, end }: Diagnostic, sourceMap: SourceMap): string | undefined {
  if (sourceMap.show(file).text[start] === file.text[start]) return undefined;
  const secret = file.text.slice(start, end).replace(/\s+/g, "");
  return digest(secret).slice(0, secret.length < STRONG_SECRET_LENGTH ? 2 : 4);
}

/** Fingerprints that are unique in a report: each also covers the file, and how many like it came before. */
export function uniqueFingerprints(sourceMap: SourceMap): (diagnostic: Diagnostic) => string {
  const seen = new Map<string, number>();
  return (diagnostic) => {
    const key = `${fingerprintOf(diagnostic, sourceMap)} ${sourceMap.show(diagnostic.file).name}`;
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    return digest(key, earlier);
  };
}

import type { Diagnostic } from "@adl/model";
import { sha256, type Locator } from "@adl/workspace";

/** How much of a very long line counts, on each side of the finding's start. */
const REACH = 200;

function digest(...parts: (string | number)[]): string {
  return sha256(parts.join("\0")).slice(0, 32);
}

/**
 * Names a finding within its file by its rule and the words of its line. That outlasts moved lines, formatting and a
 * reworded message. Secrets are masked first, since a weak one could be guessed from its hash.
 */
export function fingerprintOf({ rule, file, start, end }: Diagnostic, locator: Locator): string {
  const { text, lines } = locator.show(file);
  const line = lines.lineSpan(lines.positionAt(start).line);
  const last = Math.min(line.end, start + REACH);
  const words = (from: number, to: number): string => text.slice(from, to).replace(/\s+/g, "");
  return digest(rule.id, words(Math.max(line.start, start - REACH), last), words(start, Math.min(end, last)));
}

/** Fingerprints that are unique in a report: each also covers the file, and how many like it came before. */
export function uniqueFingerprints(locator: Locator): (diagnostic: Diagnostic) => string {
  const seen = new Map<string, number>();
  return (diagnostic) => {
    const key = `${fingerprintOf(diagnostic, locator)} ${locator.show(diagnostic.file).name}`;
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    return digest(key, earlier);
  };
}

import { findSlip, HOLE, SlipIndex, type Span } from "@adl/parser";
import { redactSecrets } from "@adl/secrets";
import { rememberedByWord } from "@adl/util";
import type { Details, Fix } from "./findings.ts";

const QUOTE_LENGTH = 80;

/** Text as it may be shown: secrets hidden, and each Helm action as a mark that can be read. */
export function printable(text: string): string {
  return redactSecrets(text).replaceAll(HOLE, "{{…}}");
}

/** A user's words for a message: on one line, short, and redacted before they are cut. */
export function quote(text: string): string {
  const line = printable(text.slice(0, 10_000)).replace(/\s+/g, " ");
  return `"${line.length > QUOTE_LENGTH ? `${line.slice(0, QUOTE_LENGTH - 1)}…` : line}"`;
}

/** `a, b and c`, or `a, b, c and 4 more`. */
export function listOf(items: readonly string[], conjunction = "and", most = 12): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1) ?? ""}`;
}

export function replaceWith(span: Span, text: string, safety: "safe" | "unsafe", title = `Change to ${text}`): Fix {
  return { title, safe: safety === "safe", edits: [{ start: span.start, end: span.end, text }] };
}

/** The help and fix for a name that was probably meant to be another. */
export function didYouMean(span: Span, meant: string | undefined): Details | undefined {
  return meant === undefined
    ? undefined
    : { help: `did you mean ${quote(meant)}?`, fix: replaceWith(span, meant, "unsafe") };
}

const folded = rememberedByWord((word) => word.toLowerCase().replace(/[-_]/g, ""));

/** A candidate that differs by one slip, or only in case and separators. */
export function closeTo(word: string, candidates: readonly string[]): string | undefined {
  return candidates.find((candidate) => folded(candidate) === folded(word)) ?? findSlip(word, candidates);
}

/** `closeTo` for many words among many candidates. */
export class Suggestions {
  private readonly byFolded: ReadonlyMap<string, string>;
  private readonly slips: SlipIndex;

  constructor(candidates: readonly string[]) {
    this.byFolded = new Map(candidates.toReversed().map((candidate) => [folded(candidate), candidate]));
    this.slips = new SlipIndex(candidates);
  }

  closeTo(word: string): string | undefined {
    return this.byFolded.get(folded(word)) ?? this.slips.find(word);
  }
}

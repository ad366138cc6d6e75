// Where a word stands as a name. Prose is legal anywhere, so the same letters may be English, a namespace or a flag.

import { type Location } from "@adl/model";
import { matchesAt, sliceOf, touches, type Span } from "@adl/parser";
import { escapeRegExp } from "@adl/util";

/** A word, with the hyphens that a name may hold. */
export const NAME_WORD = /[\p{L}\p{N}_]+(?:-[\p{L}\p{N}_]+)*/gu;

/** What a sentence can name. `component` is any DEFINE but a constant. */
export type NamedKind = "skill" | "module" | "agent" | "crew" | "component";

const NOUNS: Readonly<Record<string, readonly NamedKind[]>> = {
  skill: ["skill"],
  module: ["module"],
  promptmodule: ["module"],
  agent: ["agent"],
  specialist: ["agent"],
  tooler: ["agent"],
  analyst: ["agent"],
  crew: ["crew"],
  component: ["component"],
  section: ["component"],
};
const NOUN = Object.keys(NOUNS).join("|");
const MARK = "[`*\"']{0,2}";
const NOUN_AFTER = new RegExp(`${MARK}\\s{1,20}(${NOUN})(?![\\w-])`, "iy");
const NOUN_BEFORE = new RegExp(`(?<=(?<![\\w-])(${NOUN})\\s{1,20}(?:(?:named|called)\\s{1,20})?${MARK})`, "iy");
const after = (words: string): RegExp => new RegExp(`(?<=(?<![\\w-])(?:${words})\\s{1,20}${MARK})`, "iy");
/** The names that come first in "ask a-b, c-d or e-f". */
const OTHERS = "(?: the)?(?: \\w+(?:-\\w+)+(?:,|,? or|,? and)){0,4}";
const VERBS: readonly [RegExp, readonly NamedKind[]][] = [
  [
    after(`(?:defer|delegate|escalate|route|hand(?:[ -](?:off|over))?)(?: \\w+){0,3} to${OTHERS}`),
    ["agent", "skill", "component"],
  ],
  [
    after(
      `(?:ask|tell|consult|involve|notify|call|wait for|(?:forward|pass|send|transfer|leave|refer)(?: \\w+){0,3} (?:to|for))${OTHERS}`,
    ),
    ["agent"],
  ],
  [after(`(?:select|invoke|load|switch to)${OTHERS}`), ["skill", "agent", "module"]],
  [after(`follow${OTHERS}`), ["component", "skill", "module"]],
  [after("see|apply|per|REQUIRES"), ["component"]],
];
/** In "follow cert-manager docs" the name only describes the noun after it. An agent's role may follow its name. */
const PHRASE_END = new RegExp(
  `${MARK}[ \\t]*(?:$|[,;:!?)—–]|[.-](?!\\S)|(?:instead|first|when|if|unless|for|and|or|then|before|after|with|as|on|in|to|only|above|below|about|whether|what|which|why|how|that|too|tooler|analyst|coordinator)\\b)`,
  "imy",
);

/** Whether a word could not be English: `triage-pods` and `LIMIT`, but not `triage`. */
export function isDistinctive(name: string): boolean {
  return /[-_\d]|.\p{Lu}/u.test(name);
}

/** The kinds of thing that a word must name by where it stands, as in "the X skill" or "defer to X". Likeliest first. */
export function kindsNamedAt(text: string, span: Span): readonly NamedKind[] {
  const nounAt = (pattern: RegExp, offset: number): readonly NamedKind[] | undefined => {
    pattern.lastIndex = offset;
    return NOUNS[pattern.exec(text)?.[1]?.toLowerCase() ?? ""];
  };
  if (isInsideToken(text, span)) return [];
  const isName = isDistinctive(sliceOf(text, span)) || text[span.start - 1] === "`";
  const named = nounAt(NOUN_AFTER, span.end);
  if (named) return isName || matchesAt(AFTER_THE, text, span.start) ? named : [];
  if (!isName || !matchesAt(PHRASE_END, text, span.end)) return [];
  return nounAt(NOUN_BEFORE, span.start) ?? VERBS.find(([verb]) => matchesAt(verb, text, span.start))?.[1] ?? [];
}

const AFTER_THE = after("the");
const LOOSELY_BEFORE =
  /(?<=`|\b(?:follow|see|apply|load|use|call|run|invoke|ask|consult|select|per|to|in|from|skill|component|module|agent)\s{1,20}(?:the\s{1,20})?)/iy;
const LOOSELY_AFTER = /\s{1,20}(?:skill|component|module|agent|rules|section)\b/iy;

/** Whether a word is likely the name of something, which need not be one of the project's. */
export function standsAsName(text: string, { start, end }: Span): boolean {
  return matchesAt(LOOSELY_BEFORE, text, start) || matchesAt(LOOSELY_AFTER, text, end);
}

/** A piece of a path, an address, a flag or a shell variable. */
export function isInsideToken(text: string, { start, end }: Span): boolean {
  return (
    /(?:[/\\@$]|\w\.|--)$/.test(text.slice(Math.max(0, start - 2), start)) ||
    /^(?:[/\\@]|\.\w)/.test(text.slice(end, end + 2))
  );
}

/** The word that a cursor touches. A line may be megabytes long, so only a part of it is read. */
export function wordAt(text: string, offset: number): Span | undefined {
  const from = Math.max(0, offset - 256);
  for (const { 0: word, index } of text.slice(from, offset + 256).matchAll(NAME_WORD)) {
    const span = { start: from + index, end: from + index + word.length };
    if (touches(span, offset)) return span;
  }
  return undefined;
}

export function placeKey({ file, start }: Location): string {
  return `${file.path}:${start}`;
}

/** Each place where a name stands as a whole word. */
export function occurrencesOf(name: string, text: string): Span[] {
  if (name === "" || !text.includes(name)) return [];
  const letter = "[\\p{L}\\p{N}_]";
  const pattern = new RegExp(`(?<!${letter}-?)${escapeRegExp(name)}(?!-?${letter})`, "gu");
  return Array.from(text.matchAll(pattern), ({ index }) => ({ start: index, end: index + name.length }));
}

// What a run of text does with a tool or a command that it names, by the same reading that rules get.

import { lineStartAt, parseSentences, sliceOf, wordOf, Words, type Span, type Word } from "@adl/parser";
import { verbMeaning } from "../meaning/lexicon/lexicon.ts";
import { setOf } from "../meaning/lexicon/nouns.ts";
import { INVOKING_VERBS } from "../meaning/lexicon/verbs.ts";
import { ALWAYS_TRUE } from "../meaning/logic/conditions.ts";
import { SentenceReader } from "../meaning/reading/sentences.ts";

const REACH = 160;
const LEAD_IN = /\b([a-z]+?)((?: (?:the|tool|only|bare))*) [`*]*$/i;
const DENIALS = setOf("never not no without contrast avoids");
const WRONG = setOf("unlike wrong incorrect");
const OFFERED = setOf("available enable offer present have");
const RESULTS = setOf("output result response");

/** The words of the sentence before an offset. */
function wordsBefore(source: string, limit: number, offset: number): Word[] {
  const { list } = new Words(source, { start: Math.max(limit, offset - REACH), end: offset });
  // The backtick of a code span may be the last of them.
  const words = list.at(-1)?.text === "`" ? list.slice(0, -1) : list;
  return words.slice(
    words.findLastIndex(({ kind, text }) => (kind.tag === "Stop" && kind.sense !== "colon") || text === "then") + 1,
  );
}

/**
 * The word that leads to the name at an offset: the meaning of a verb such as "use" or "run", a preposition, `tool`, or
 * nothing at the start of a sentence.
 */
export function leadInOf(source: string, limit: number, offset: number): string | undefined {
  const [, written, between = ""] = LEAD_IN.exec(source.slice(Math.max(limit, offset - 32), offset)) ?? [];
  if (written === undefined || written === "THEN") return undefined;
  const { base, text, kind } = wordOf(written);
  if (between.endsWith("tool") || base === "invoke") return puttingToWork(base) ? "call" : text;
  return kind.form === "base" || kind.form === "ing" ? verbMeaning(base) : text;
}

/** Whether a lead-in says to put what follows to work. */
export function puttingToWork(leadIn: string | undefined): boolean {
  return leadIn !== undefined && (INVOKING_VERBS.has(verbMeaning(leadIn)) || leadIn === "via");
}

/** Whether the words before an offset on its line say not to do what follows. */
export function isDenied(source: string, offset: number): boolean {
  const near = source.slice(Math.max(0, offset - REACH), offset);
  return wordsBefore(near, lineStartAt(near, near.length), near.length).some(
    ({ kind, text }) => DENIALS.has(kind.sense) || WRONG.has(text),
  );
}

/**
 * What a run of text that gives orders says to do with a tool or a command: the meaning of its verb, `with` if it is
 * the means of another, or `about`. Nothing if it is denied, optional, an example or for someone else to do.
 */
export function orderOn(source: string, text: Span, ordered: Span): string | undefined {
  const words = new Words(source, text);
  const { parts } = new SentenceReader({ kind: "action", condition: ALWAYS_TRUE }).read(words);
  const holds = ({ start, end }: Span): boolean => start <= ordered.start && ordered.start < end;
  if (parts.find(holds)?.role !== "order" || words.asides?.some(holds)) return undefined;
  const sentence = parseSentences(words, "order")?.find((each) => holds(words.spanOf(each)));
  const clause = sentence?.parts.find((part) => holds(words.spanOf(part)));
  if (!sentence || clause?.kind !== "clause") return undefined;
  const complement = clause.complements.find((part) => holds(words.spanOf(part)));
  const verb = verbMeaning(words.at(clause.group.verbs[0] ?? -1).base);
  if (
    complement?.kind === "content" ||
    words.at(complement?.from ?? -1).kind.sense === "without" ||
    verb === "recommend" ||
    verb === "reject"
  )
    return undefined;
  // `use the pods_log output`.
  const [, next] = new Words(source, {
    start: ordered.start - Number(source[ordered.start - 1] === "`"),
    end: text.end,
  }).list;
  const guards = [...sentence.openings, ...sentence.parts].flatMap((part) =>
    part.kind === "qualifier" && part.sense === "if" ? words.slice(part) : [],
  );
  if (RESULTS.has(next?.base ?? "") || guards.some(({ base }) => OFFERED.has(base)) || isGuarded(source, text, ordered))
    return undefined;
  if (complement?.kind !== "nouns") return "about";
  const { sense } = words.at(complement.from).kind;
  const isHead = complement.members.some(({ words: run }) => holds(words.spanOf(run)));
  return !isHead
    ? "about"
    : !complement.hasPreposition
      ? verb || "use"
      : sense === "with" || sense === "by"
        ? "with"
        : "about";
}

/** `WHEN pods_log is available THEN call pods_log`. */
function isGuarded(source: string, text: Span, ordered: Span): boolean {
  const start = Math.max(lineStartAt(source, text.start), text.start - REACH);
  const condition = new Words(source, { start, end: text.start }).list;
  const namesIt = ({ base, text: word }: Word): boolean => base === "tool" || word.includes(sliceOf(source, ordered));
  return condition.some(({ base }) => OFFERED.has(base)) && condition.some(namesIt);
}

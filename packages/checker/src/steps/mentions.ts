// What a text says of its own steps: which it refers to, and how many it announces.

import type { ParsedBody } from "@adl/model";
import { lineEndAt, lineStartAt, matchesAt, Words, type Span, type Word } from "@adl/parser";
import { setOf } from "../meaning/lexicon/nouns.ts";

export interface StepMention extends Span {
  readonly unit: string;
  /** As written: `7`, `2.1`, `2b`, or both ends of a range. */
  readonly labels: readonly string[];
  /** What it calls the step: `step 3 (Review)`. */
  readonly title: string | undefined;
}

export interface StepCount extends Span {
  readonly unit: string;
  readonly count: number;
  /** It describes the text that it stands in: `this is a two-stage method`. */
  readonly isOfThis: boolean;
}

/** With a number after it or before it, but not as the label of its own line. */
const UNIT =
  /(?:step|phase|stage)(?:(?<!^\W*(?:\d+\W+)?\w+)s? +\d|s +\d| \d+ [a-z]|s?\b(?<=(?:\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve))\**[ -](?:\w+ )?\w+))/gim;
const UNITS = setOf("step phase stage");
/** `the first two steps` and `at most three steps` are not all of them. */
const BEFORE_A_PART = setOf(
  "first last next final remaining other than to within of every any or and per these those same",
);
const AFTER_A_PART = setOf("back away ahead of at above per each");
const LABELS =
  /^ +(\d{1,2}(?:\.\d{1,2})?[a-z]?)(?:(?:, \d+)*,?(?: ?[-–] ?| to | through | and | or )(\d{1,2}(?:\.\d{1,2})?[a-z]?))?(?![\w%]|\.\d|-\d)(?: ?\(([^()\n]{3,60})\))?/;
const OF_ANOTHER = /\**,? (?:of (?!this)|(?:in|from|on) (?:the |that |its |their |[["*A-Z]|(?:\w+ )?`|\w+[-./]\w))/y;
/** Earlier in the sentence: a file, a skill or a guide that has steps of its own. */
const ANOTHER_TEXT =
  /(?:\b(?:[Ii]n|[Ff]rom|[Ss]ee|[Rr]ead|[Ff]ollow|[Ll]oad|[Pp]er) \S*\.md\b|\.md\W*$|https?:|(?<![Tt]his) (?:skill|guide|manual|wizard)\b|(?:by|from) `|`\/[\w:-]+`)(?:(?![.!?] ).)*$/;
/** "A two-stage build" says nothing of the text's own stages. */
const A_PROCEDURE =
  /\**(?: [\w-]+){0,2} (?:process|workflow|method\w*|procedure|approach|sequence|framework)\b|.*:\W*$/imy;

/** Calls `visit` with each word outside code and quotes that is a step, a phase or a stage, and the words of its line. */
function eachUnit({ text, skim }: ParsedBody, visit: (words: Words, at: number, unit: string) => void): void {
  let scannedTo = 0;
  for (const { start, end } of skim.prose)
    for (const { index } of text.slice(start, end).matchAll(UNIT)) {
      if (start + index < scannedTo) continue;
      const line = { start: lineStartAt(text, start + index), end: lineEndAt(text, start + index) };
      scannedTo = line.end;
      const words = new Words(text, line);
      for (const run of [words, ...(words.asides ?? []).map((aside) => new Words(text, aside))])
        run.list.forEach((word, at) => {
          const unit = word.text.replace(/^\w+-|s$/g, "");
          if (UNITS.has(unit)) visit(run, at, unit);
        });
    }
}

/** `step 7 of the manual`, `its step 2` and `the maker's step 2` are another text's. */
function isOfAnotherText(before: Word, lead: string, text: string, end: number): boolean {
  const isOwned =
    before.kind.form === "owner" || before.kind.sense === "name" || before.text === "its" || before.text === "their";
  return isOwned || matchesAt(OF_ANOTHER, text, end) || ANOTHER_TEXT.test(lead);
}

export function stepsSpokenOf(body: ParsedBody): { readonly mentions: StepMention[]; readonly counts: StepCount[] } {
  const [mentions, counts]: [StepMention[], StepCount[]] = [[], []];
  const { text } = body;
  eachUnit(body, (words, at, unit) => {
    const span = words.spanOf({ from: at, to: at + 1 });
    const [written = "", first, last, title] = LABELS.exec(text.slice(span.end, span.end + 100)) ?? [];
    if (first !== undefined) {
      const end = span.end + written.replace(/ ?\(.*/, "").length;
      const lead = text.slice(Math.max(lineStartAt(text, span.start), span.start - 200), span.start);
      const [before, runsOn] = [words.at(at - 1), matchesAt(/ [a-z]/y, text, end)];
      const isLabel = lead.startsWith("#") || (last === undefined && !runsOn && !/[a-z]/i.test(lead));
      // As in "phase 3 trials".
      const isKind = unit !== "step" && runsOn && before.text !== "to" && words.at(at + 2).kind.tag === "Word";
      if (!isLabel && !isKind && !isOfAnotherText(before, lead, text, end))
        mentions.push({ start: span.start, end, unit, labels: last === undefined ? [first] : [first, last], title });
    } else {
      const count = countAt(words, at, unit);
      const isAdjective = words.at(at).text.includes("-") && text[lineStartAt(text, span.start)] !== "#";
      if (count && (!isAdjective || count.isOfThis || matchesAt(A_PROCEDURE, text, span.end))) counts.push(count);
    }
  });
  return { mentions, counts };
}

/** `three steps`, `THREE short steps`, `a two-stage method`. */
function countAt(words: Words, at: number, unit: string): StepCount | undefined {
  const own = words.at(at).text;
  const from = own.includes("-") ? at : words.at(at - 1).comparison ? at - 1 : at - 2;
  const number = own.includes("-") ? new Words(own, { start: 0, end: own.indexOf("-") }).at(0) : words.at(from);
  const { comparison } = number;
  if (
    !comparison ||
    comparison.amount.value < 2 ||
    (comparison.comparator ?? "=") !== "=" ||
    (from === at - 2 && words.at(at - 1).kind.tag !== "Word")
  )
    return undefined;
  const before = words
    .slice({ from: Math.max(0, from - 2), to: from })
    .filter(({ text }) => text !== "the" && text !== "these")
    .at(-1);
  if (BEFORE_A_PART.has(before?.text ?? "") || AFTER_A_PART.has(words.at(at + 1).text) || before?.kind.sense === "name")
    return undefined;
  const lead = words
    .slice({ from: Math.max(0, from - 5), to: from })
    .map(({ base }) => base)
    .join(" ");
  const isOfThis =
    /\bthis (?:\w+ )?(?:be an?|have|use an?|follow an?|run in)$/.test(lead) ||
    (unit !== "step" && before?.text === "all");
  return { ...words.spanOf({ from, to: at + 1 }), unit, count: comparison.amount.value, isOfThis };
}

// What a text says of its own steps: which it refers to, and how many it announces.

import type { ParsedBody } from "@adl/model";
import { lineEndAt, lineStartAt, Words, type Span, type Word } from "@adl/parser";
import { setOf } from "../meaning/lexicon/nouns.ts";

export interface StepMention extends Span {
  readonly unit: string;
  /** As written: `7`, `2.1`, or both ends of a range. */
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
  /(?:step|phase|stage)(?:(?<!^\W*(?:\d+\W+)?\w+)s? +\d|s +\d|s?\b(?<=(?:\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve))\**[ -](?:\w+ )?\w+))/gim;
const UNITS = setOf("step phase stage");
/** `the first two steps` and `at most three steps` are not all of them. */
const BEFORE_A_PART = setOf(
  "first last next final remaining other than to within of every any or and per these those same",
);
const AFTER_A_PART = setOf("back away ahead of at above per each");
const LABELS =
  /^ +(\d{1,3}(?:\.\d{1,2})?)[a-z]?(?:(?: ?[-–] ?| to | through | and )(\d{1,3}(?:\.\d{1,2})?)[a-z]?)?(?![\w%]|\.\d|-\d)(?: ?\(([^()\n]{3,60})\))?/;

/** Calls `visit` with each word outside code and quotes that is a step, a phase or a stage, and the words of its line. */
function eachUnit({ text, skim }: ParsedBody, visit: (words: Words, at: number, unit: string) => void): void {
  let scannedTo = 0;
  for (const { start, end } of skim.prose)
    for (const { index } of text.slice(start, end).matchAll(UNIT)) {
      if (start + index < scannedTo) continue;
      const line = {
        start: Math.max(lineStartAt(text, start + index), start + index - 400),
        end: Math.min(lineEndAt(text, start + index), start + index + 400),
      };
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
function isOfAnotherText(before: Word, [next, then]: readonly Word[]): boolean {
  const isOwned =
    before.kind.form === "owner" || before.kind.sense === "name" || before.text === "its" || before.text === "their";
  return isOwned || (/^(?:of|in|from)$/.test(next?.kind.sense ?? "") && then?.kind.sense !== "this");
}

export function stepsSpokenOf(body: ParsedBody): { readonly mentions: StepMention[]; readonly counts: StepCount[] } {
  const [mentions, counts]: [StepMention[], StepCount[]] = [[], []];
  const { text } = body;
  eachUnit(body, (words, at, unit) => {
    const span = words.spanOf({ from: at, to: at + 1 });
    const [written = "", first, last, title] = LABELS.exec(text.slice(span.end, span.end + 100)) ?? [];
    if (first !== undefined) {
      const end = span.end + written.replace(/ ?\(.*/, "").length;
      const after = new Words(text, { start: end, end: Math.min(end + 40, lineEndAt(text, end)) }).list.filter(
        ({ text: word }) => word !== ",",
      );
      const isLabel = last === undefined && !/[a-z]/i.test(text.slice(lineStartAt(text, span.start), span.start));
      if (!isLabel && !isOfAnotherText(words.at(at - 1), after))
        mentions.push({ start: span.start, end, unit, labels: last === undefined ? [first] : [first, last], title });
    } else {
      const count = countAt(words, at, unit);
      if (count) counts.push(count);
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
  const isOfThis = /\bthis (?:\w+ )?(?:be an?|have|use an?|follow an?|run in)$/.test(lead);
  return { ...words.spanOf({ from, to: at + 1 }), unit, count: comparison.amount.value, isOfThis };
}

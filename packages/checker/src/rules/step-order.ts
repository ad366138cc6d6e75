import { defineRule, type ParsedBody, type Report } from "@adl/model";
import { hasHole, lineEndAt, lineStartAt, matchesAt } from "@adl/parser";
import { proceduresOf, type Procedure, type Step } from "../steps/procedures.ts";
import { WordSettings } from "../symbols/literals.ts";
import { lines } from "./examples.ts";

export const stepOrder = defineRule({
  id: "step-order",
  severity: "warning",
  finds: "A step that is skipped, repeated or referred to but absent, or a wrong count of steps",
  why: "The model looks for the missing step, or stops at the announced count and leaves the last ones out. It usually means that a step was added or removed and the rest were not renumbered. Steps may be STEP lines, numbered items, or components called step-1 and so on.",
  bad: lines("WHEN a pod is Pending THEN, in order:", "  STEP 1: read its events", "  STEP 3: name the cause"),
  good: lines("WHEN a pod is Pending THEN, in order:", "  STEP 1: read its events", "  STEP 2: name the cause"),
  body(body, report) {
    const procedures = body.isAdl ? proceduresOf(body.tree) : [];
    const numbers = new Set<number>();
    for (const procedure of procedures) {
      if (isWhole(body, procedure)) {
        const isSound = checkNumbers(body, procedure, numbers, report);
        if (isSound) checkCount(body, procedure, report);
      }
      for (const { number } of procedure) numbers.add(number);
    }
    if (numbers.size > 1 && !hasHole(body.text) && body.summary.includes.length === 0)
      checkJumps(body, procedures, numbers, report);
  },
});

/** A template or an INCLUDE may add steps or leave some out. */
function isWhole(body: ParsedBody, procedure: Procedure): boolean {
  const [first] = procedure;
  const { end } = (procedure.at(-1) ?? first).node;
  const nextLineEnd = lineEndAt(body.text, Math.min(end + 1, body.text.length));
  const branch = body.branchAt(first.start);
  return (
    !/^[ \t]*(?:\uFDD0|INCLUDE )/m.test(body.text.slice(first.start, nextLineEnd)) &&
    procedure.every(({ start }) => body.branchAt(start) === branch)
  );
}

const ALTERNATIVE = /^\W*(?:or|alternative\w*|otherwise|else|option\w*)\b|^\W*\(/i;
const CONDITIONAL = /^\W*(?:if|when)\b/i;

/** Reports the first number that is out of step. `earlier` has those of the procedures above, which this may go on from. */
function checkNumbers(body: ParsedBody, procedure: Procedure, earlier: ReadonlySet<number>, report: Report): boolean {
  const [first] = procedure;
  const wordsOf = (step: Step): string => body.text.slice(step.end, lineEndAt(body.text, step.end));
  // Markdown counts for an author who numbers every item alike.
  if (first.form === "list" && procedure.every(({ number }) => number === first.number)) return false;
  const mayGoOn =
    first.form === "list" || body.use.role !== "skill" || body.summary.includes.length > 0 || hasHole(body.text);
  if (first.number > 1 && procedure.length > 1 && !mayGoOn && !earlier.has(first.number - 1)) {
    report(
      first,
      `these steps start at ${first.number}, so the model looks for a step ${first.number - 1} that is not there`,
      RENUMBER,
    );
    return false;
  }
  for (const [at, step] of procedure.entries()) {
    const previous = procedure[at - 1];
    if (!previous || step.number === previous.number + 1) continue;
    const isSame = step.number === previous.number;
    const areAlternatives =
      step.letter !== previous.letter ||
      ALTERNATIVE.test(wordsOf(step)) ||
      [previous, step].every((each) => CONDITIONAL.test(wordsOf(each)));
    // The steps between may stand deeper, under a WHEN.
    const isBridged =
      step.number > previous.number &&
      new RegExp(`\\bstep +${step.number - 1}[a-z]?[:.)]`, "i").test(body.text.slice(previous.end, step.start));
    if ((isSame && areAlternatives) || isBridged) continue;
    const problem = isSame
      ? `there are two steps ${step.number}, so the model may do only one of them`
      : `step ${step.number} follows step ${previous.number}, so the model ${step.number > previous.number ? "looks for a step that is not there" : "cannot tell which comes first"}`;
    report(step, problem, { ...RENUMBER, related: body.related(previous, "the step before") });
    return false;
  }
  return true;
}

const RENUMBER = { help: "number the steps in order, or put back the one that is missing" };
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const COUNT = new RegExp(
  String.raw`(?<!\b(?:first|last|next|final|remaining|other|most|least|than|to|within|of|every|any|or|and) (?:the |these )?|[-\w])(${NUMBER_WORDS.join("|")}|\d{1,2})[ -](?:[a-z]+ )?(?:steps|(?<=-)step)\b(?! (?:back|away|ahead|of|at a time|above|per|each|are optional)\b)`,
  "gi",
);

/** Compares the steps with a count in the line that introduces them. */
function checkCount({ text }: ParsedBody, procedure: Procedure, report: Report): void {
  const [first] = procedure;
  const before = text.slice(Math.max(0, first.node.start - 400), first.node.start).trimEnd();
  const line = before.slice(lineStartAt(before, before.length));
  const [announced, other] = line.matchAll(COUNT);
  const word = announced?.[1]?.toLowerCase();
  if (!announced || other || word === undefined || first.number !== 1) return;
  const count = NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) : Number(word);
  const last = procedure.at(-1) ?? first;
  // More steps may follow under another heading.
  const goesOn = count > last.number && new RegExp(`\\bstep[ -]${last.number + 1}\\b`, "i").test(text.slice(last.end));
  if (count === last.number || goesOn) return;
  const start = Math.max(0, first.node.start - 400) + before.length - line.length + announced.index;
  const effect = count < last.number ? "leave the rest out" : "look for more";
  report(
    { start, end: start + announced[0].length },
    `this announces ${count} steps and ${last.number} follow, so the model may ${effect}`,
    { help: "correct the count, or leave it out" },
  );
}

const STEP_MENTION = /(\b(?:to|repeat|redo|skip|from|at|with|in|after|before|see|of) +)?\b(step) +(\d{1,3})[a-z]?\b/gi;
/** As in "step 7 of the manual". */
const OF_ANOTHER_TEXT = /\.\d|["”`]|,? +(?:of|in|from|on) +(?!this\b|these\b)/y;

function checkJumps(
  body: ParsedBody,
  procedures: readonly Procedure[],
  numbers: ReadonlySet<number>,
  report: Report,
): void {
  const { text, tree } = body;
  const highest = [...numbers].reduce((most, number) => Math.max(most, number));
  let settings: WordSettings | undefined;
  for (const { 0: whole, 1: lead = "", 2: word, 3: digits, index } of text.matchAll(STEP_MENTION)) {
    const span = { start: index + lead.length, end: index + whole.length };
    // A number that the steps skip has its own finding.
    if (Number(digits) <= highest || (lead === "" && word !== "STEP") || matchesAt(OF_ANOTHER_TEXT, text, span.end))
      continue;
    const isAmongSteps = procedures.some(
      (steps) => steps[0].start <= index && index <= (steps.at(-1) ?? steps[0]).node.end,
    );
    if ((word !== "STEP" && !isAmongSteps) || /['’]s +$/.test(text.slice(Math.max(0, span.start - 4), span.start)))
      continue;
    if (lineStartAt(text, index) + text.slice(lineStartAt(text, index), span.end).search(/\w/) === span.start) continue;
    if ((settings ??= new WordSettings(tree)).of(span) !== "prose") continue;
    report(span, `there is no step ${digits ?? ""}, so the model cannot follow this`, {
      help: `the last one is step ${highest}`,
    });
  }
}

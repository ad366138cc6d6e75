// Whether the steps of a procedure are numbered in order.

import type { ParsedBody, Report } from "@adl/model";
import { hasHole, lineEndAt } from "@adl/parser";
import { lastOf, nameOf, topOf, type Procedure, type Step } from "./procedures.ts";

/** A template or an INCLUDE may add steps or leave some out. */
export function isWhole(body: ParsedBody, procedure: Procedure): boolean {
  const [first] = procedure;
  const nextLineEnd = lineEndAt(body.text, Math.min(lastOf(procedure).extent.end + 1, body.text.length));
  const branch = body.branchAt(first.start);
  return (
    !/^[ \t]*(?:\uFDD0|INCLUDE )/m.test(body.text.slice(first.start, nextLineEnd)) &&
    procedure.every(({ start }) => body.branchAt(start) === branch)
  );
}

const ALTERNATIVE = /^\W*(?:or|otherwise|else|option\w*)\b|^\W*\(|\b(?:cont(?:inued|\.)|alternat\w+|option \w)\b/i;
const CONDITIONAL = /^\W*(?:if|when)\b/i;
const RENUMBER = { help: "number the steps in order, or put back the one that is missing" };

/** `2.1` or `3` follows `2`, and `2.4` or `3.1` follows `2.3`. A step that was slipped in, such as `2.5`, follows `2` too. */
function follows({ numbers: next }: Step, { numbers: previous }: Step): boolean {
  const at = next.findIndex((number, depth) => number !== previous[depth]);
  if (at < 0) return false;
  return (
    at >= previous.length ||
    (next[at] === (previous[at] ?? 0) + 1 && next.slice(at + 1).every((number) => number <= 1)) ||
    ((next[at] ?? 0) > (previous[at] ?? 0) && at > 0 && previous[at] === 5)
  );
}

/** Reports the first number that is out of step. `earlier` has those of the procedures above, which this may go on from. */
export function checkNumbers(
  body: ParsedBody,
  procedure: Procedure,
  earlier: ReadonlySet<number>,
  report: Report,
): boolean {
  const [first] = procedure;
  // Markdown counts for an author who numbers every item alike.
  if (first.form === "list" && procedure.every((step) => topOf(step) === topOf(first))) return false;
  // Prose often numbers a list from its neighbours, or shows a few items of one.
  if (first.form === "list" && !body.isAdl) return procedure.every((step, at) => topOf(step) === at + 1);
  const mayGoOn =
    first.form === "list" ||
    ((first.form === "heading" || !body.isAdl) &&
      (first.unit !== "step" || topOf(first) > 2 || /^\W*(?:step 1|# 1)\b/im.test(body.text))) ||
    body.use.role !== "skill" ||
    body.summary.includes.length > 0 ||
    hasHole(body.text);
  if (
    topOf(first) > 1 &&
    first.numbers.length === 1 &&
    procedure.length > 1 &&
    !mayGoOn &&
    !earlier.has(topOf(first) - 1)
  ) {
    report(
      first,
      `these steps start at ${topOf(first)}, so the model looks for a step ${topOf(first) - 1} that is not there`,
      RENUMBER,
    );
    return false;
  }
  for (const [at, step] of procedure.entries()) {
    const previous = procedure[at - 1];
    if (!previous || follows(step, previous)) continue;
    const twin = procedure
      .slice(Math.max(0, at - 50), at)
      .findLast(({ numbers }) => numbers.join() === step.numbers.join());
    const skipsLetter = previous.letter !== "" && step.letter.charCodeAt(0) > previous.letter.charCodeAt(0) + 1;
    const areAlternatives =
      step.letter !== previous.letter ||
      ALTERNATIVE.test(step.title) ||
      (step.title.includes("(") && previous.title.startsWith(step.title.replace(/\(.*/s, "("))) ||
      [previous, step].every(({ title }) => CONDITIONAL.test(title));
    // The steps between may stand deeper, or in another form.
    const between = body.text.slice(previous.end, step.start);
    const isBridged =
      topOf(step) > topOf(previous) &&
      new RegExp(
        String.raw`^(?:\.\.\.|…)|^\W*(?:(?:step|phase|stage)s? +(?:\d+\W{1,3})?|# \W*)${topOf(step) - 1}[a-z]?\b|${step.unit || "step"} ${topOf(step) - 1}[a-z]?:`,
        "im",
      ).test(between);
    // Numbers such as 1.4.3, or 1.4 under no section 1, are versions, or those of a standard.
    const isCited = !twin && step.unit === "" && step.numbers.length > (earlier.has(topOf(step)) ? 2 : 1);
    // `Phase 3 trials` and `Stage 5 CKD` are kinds of a thing.
    const isKind = !twin && step.unit !== "step" && step.unit !== "" && step.title.trim() === previous.title.trim();
    if (
      (twin === previous && areAlternatives && !skipsLetter) ||
      isBridged ||
      isCited ||
      (isKind && step.title.trim() !== "")
    )
      continue;
    const isRepeated = twin !== undefined && !skipsLetter;
    const effect = topOf(step) >= topOf(previous) ? "looks for one that is not there" : "cannot tell which comes first";
    const problem = isRepeated
      ? `${nameOf(step)} is there twice, so the model may do only one of them`
      : `${nameOf(step)} follows ${nameOf(previous)}, so the model ${effect}`;
    report(step, problem, {
      ...RENUMBER,
      related: isRepeated ? body.related(twin, "the first") : body.related(previous, "the one before"),
    });
    return false;
  }
  return true;
}

import { defineRule, quote, type ParsedBody, type Report } from "@adl/model";
import { hasHole, lineEndAt, statementsAt, type Span } from "@adl/parser";
import { stepsSpokenOf, type StepCount, type StepMention } from "../steps/mentions.ts";
import { labelOf, proceduresOf, type Procedure, type Step } from "../steps/procedures.ts";
import { lines } from "./examples.ts";

export const stepOrder = defineRule({
  id: "step-order",
  severity: "warning",
  finds: "A step that is skipped, repeated, numbered in two ways or referred to but absent, or a wrong count of steps",
  why: "The model looks for the missing step, or stops at the announced count and leaves the last ones out. It usually means that a step was added or removed and the rest were not renumbered. Steps, phases and stages may be STEP lines, numbered items, components called step-1 and so on, or numbered headings, which count in a prose skill too.",
  bad: lines("WHEN a pod is Pending THEN, in order:", "  STEP 1: read its events", "  STEP 3: name the cause"),
  good: lines("WHEN a pod is Pending THEN, in order:", "  STEP 1: read its events", "  STEP 2: name the cause"),
  body(body, report) {
    const procedures = proceduresOf(body);
    if (procedures.every(({ length }) => length < 2)) return;
    const seen = new Set<number>();
    const sound = procedures.filter((procedure) => {
      const isSound = isWhole(body, procedure) && checkNumbers(body, procedure, seen, report);
      for (const step of procedure) seen.add(topOf(step));
      return isSound;
    });
    // Prose speaks only of the steps that call themselves so, and not of sections with a number.
    const hasNamedSteps = body.isAdl || procedures.some(([first]) => first.unit !== "");
    const { mentions, counts } = hasNamedSteps ? stepsSpokenOf(body) : { mentions: [], counts: [] };
    for (const count of counts) checkCount(body, count, procedures, sound, report);
    if (hasHole(body.text) || body.summary.includes.length > 0) return;
    const steps = procedures.flat();

    for (const mention of mentions) checkMention(body, mention, steps, report);
    checkOutlines(body, sound, report);
  },
});

const topOf = ({ numbers }: Step): number => numbers[0] ?? 0;
const lastOf = (procedure: Procedure): Step => procedure.at(-1) ?? procedure[0];
const nameOf = (step: Step): string =>
  `${step.unit || (step.form === "heading" ? "section" : "step")} ${labelOf(step)}`;

/** A template or an INCLUDE may add steps or leave some out. */
function isWhole(body: ParsedBody, procedure: Procedure): boolean {
  const [first] = procedure;
  const nextLineEnd = lineEndAt(body.text, Math.min(lastOf(procedure).extent.end + 1, body.text.length));
  const branch = body.branchAt(first.start);
  return (
    !/^[ \t]*(?:\uFDD0|INCLUDE )/m.test(body.text.slice(first.start, nextLineEnd)) &&
    procedure.every(({ start }) => body.branchAt(start) === branch)
  );
}

const ALTERNATIVE = /^\W*(?:or|alternative\w*|otherwise|else|option\w*)\b|^\W*\(|\b(?:cont(?:inued|\.)|alternat\w+)\b/i;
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
function checkNumbers(body: ParsedBody, procedure: Procedure, earlier: ReadonlySet<number>, report: Report): boolean {
  const [first] = procedure;
  // Markdown counts for an author who numbers every item alike.
  if (first.form === "list" && procedure.every((step) => topOf(step) === topOf(first))) return false;
  const mayGoOn =
    first.form === "list" ||
    first.form === "heading" ||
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
    const areAlternatives =
      step.letter !== previous.letter ||
      ALTERNATIVE.test(step.title) ||
      [previous, step].every(({ title }) => CONDITIONAL.test(title));
    // The steps between may stand deeper, or in another form.
    const isBridged =
      topOf(step) > topOf(previous) &&
      new RegExp(
        String.raw`(?:\b(?:step|phase|stage)s? +(?:\d+\W{1,3})?|^#+ \W*)${topOf(step) - 1}[a-z]?\b`,
        "im",
      ).test(body.text.slice(previous.end, step.start));
    if ((twin === previous && areAlternatives) || isBridged) continue;
    const effect = topOf(step) >= topOf(previous) ? "looks for one that is not there" : "cannot tell which comes first";
    const problem = twin
      ? `${nameOf(step)} is there twice, so the model may do only one of them`
      : `${nameOf(step)} follows ${nameOf(previous)}, so the model ${effect}`;
    report(step, problem, {
      ...RENUMBER,
      related: body.related(twin ?? previous, twin ? "the first" : "the one before"),
    });
    return false;
  }
  return true;
}

/** Compares a count with the steps that it introduces, or with those of the text that it describes. */
function checkCount(
  body: ParsedBody,
  announced: StepCount,
  procedures: readonly Procedure[],
  sound: readonly Procedure[],
  report: Report,
): void {
  const { text } = body;
  const { count, unit, isOfThis } = announced;
  const lineEnd = lineEndAt(text, announced.end);
  const named = procedures.filter(([first]) => first.unit === unit && first.numbers.length === 1);
  const next = procedures.find(
    ([first]) =>
      first.start > lineEnd &&
      first.extent.start - lineEnd < 40 &&
      text.slice(lineEnd, first.extent.start).trim() === "",
  );
  const place = body.isAdl
    ? statementsAt(body.tree.statements, announced.start).findLast(({ kind }) => kind === "define")
    : undefined;
  const own = (named.length > 0 ? named : procedures.filter(([first]) => first.form === "step")).filter(
    ([{ start }]) => !place || (place.start <= start && start < place.end),
  );
  const introduced =
    next && (next[0].unit === unit || (next[0].unit === "" && named.length === 0 && next[0].form === "list"))
      ? next
      : undefined;
  const procedure = introduced ?? (isOfThis && own.length === 1 ? own[0] : undefined);
  if (!procedure || !sound.includes(procedure) || topOf(procedure[0]) > 1) return;
  const last = topOf(lastOf(procedure));
  // A step 0 may or may not be counted, and more steps may follow under another heading.
  const goesOn =
    count > last && new RegExp(`\\b${unit}[ -]${last + 1}\\b`, "i").test(text.slice(lastOf(procedure).end));
  if (count === last || count === last + 1 - topOf(procedure[0]) || goesOn) return;
  const effect = count < last ? "leave the rest out" : "look for more";
  report(announced, `this announces ${count} ${unit}s and ${last} follow, so the model may ${effect}`, {
    help: "correct the count, or leave it out",
    related: body.related(lastOf(procedure), "the last one"),
  });
}

/** The words that name a step, up to where its line goes on to explain it. */
function titleOf(title: string): string {
  const name = title.replace(/^[\s:.)*–—-]+/, "").split(/\*\*|[:.(]|\s[-–—]\s/)[0] ?? "";
  return name.toLowerCase().replace(/\b(?:the|an?)\b|s\b|[^\p{L}\d]/gu, "");
}

function checkMention(body: ParsedBody, mention: StepMention, steps: readonly Step[], report: Report): void {
  const named = steps.filter(({ unit }) => unit === mention.unit);
  // Prose has many numbered lists that are not seen here, and a step may be an item of any.
  const known = named.length > 0 || !body.isAdl || mention.unit !== "step" ? named : steps;
  if (known.length < 2) return;
  const highest = known.reduce((most, step) => Math.max(most, topOf(step)), 0);
  const hasSubSteps = (top: number): boolean => known.some((step) => topOf(step) === top && step.numbers.length > 1);
  // A number that the steps skip has its own finding.
  const missing = mention.labels.find((label) =>
    label.includes(".") && hasSubSteps(parseInt(label))
      ? !known.some((step) => step.numbers.join(".") === label)
      : parseInt(label) > highest,
  );
  const isElsewhere = (label: string): boolean =>
    new RegExp(String.raw`^\W*(?:${mention.unit} +)?${label}(?:[:)*]|\. | [-–—|])`, "im").test(body.text);
  if (missing !== undefined && !isElsewhere(missing)) {
    report(mention, `there is no ${mention.unit} ${missing}, so the model cannot follow this`, {
      help: `the last one is ${mention.unit} ${labelOf(known.findLast((step) => topOf(step) === highest) as Step)}`,
    });
    return;
  }
  const title = mention.title === undefined || mention.labels.length > 1 ? "" : titleOf(mention.title);
  const meant = title ? known.filter((step) => titleOf(step.title) === title) : [];
  if (meant[0] && !meant.some(({ numbers }) => numbers.join(".") === mention.labels[0]))
    reportTwoNumbers(body, mention, mention.title ?? "", meant[0], report);
}

const MOST_OUTLINES = 40;

/** Two procedures with mostly the same steps are one, told twice. */
function checkOutlines(body: ParsedBody, sound: readonly Procedure[], report: Report): void {
  if (sound.length < 2) return;
  const titled = sound
    .filter(({ length }) => length > 2)
    .slice(0, MOST_OUTLINES)
    .map((steps) => new Map(steps.map((step) => [titleOf(step.title), step])));
  for (const [at, later] of titled.entries())
    for (const earlier of titled.slice(0, at)) {
      const pairs = [...later].flatMap(([title, step]) =>
        title && earlier.has(title) ? [[step, earlier.get(title) as Step] as const] : [],
      );
      const [step, other] = pairs.find(([a, b]) => labelOf(a) !== labelOf(b)) ?? [];
      // Two occasions may share steps, each in its own place. An outline is in another form than what it outlines.
      const isOutline =
        step && other && (step.form !== other.form || pairs.length === Math.max(earlier.size, later.size));
      if (isOutline && pairs.length >= 3 && pairs.length >= 0.6 * Math.max(earlier.size, later.size)) {
        reportTwoNumbers(body, step, step.title.replace(/^[\s:.)*–—-]+/, ""), other, report);
        return;
      }
    }
}

function reportTwoNumbers(body: ParsedBody, at: Span, title: string, other: Step, report: Report): void {
  report(at, `${quote(title)} is ${nameOf(other)} elsewhere, so the model cannot tell which a number means`, {
    help: "give each step one number",
    related: body.related(other, "numbered here"),
  });
}

// Whether what a text says of its steps agrees with them: their count, the numbers that it refers to, and an outline.

import { quote, type ParsedBody, type Report } from "@adl/model";
import { lineEndAt, statementsAt, type Span } from "@adl/parser";
import type { StepCount, StepMention } from "./mentions.ts";
import { labelOf, lastOf, nameOf, topOf, type Procedure, type Step } from "./procedures.ts";

/** Compares a count with the steps that it introduces, or with those of the text that it describes. */
export function checkCount(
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

export function checkMention(body: ParsedBody, mention: StepMention, steps: readonly Step[], report: Report): void {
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
export function checkOutlines(body: ParsedBody, sound: readonly Procedure[], report: Report): void {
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

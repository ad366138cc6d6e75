// Whether what a text says of its steps agrees with them: their count, the numbers that it refers to, and an outline.

import { quote, type ParsedBody, type Report } from "@adl/model";
import { lineEndAt, lineStartAt, statementsAt, type Span } from "@adl/parser";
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
  const line = text.slice(lineStartAt(text, announced.start), lineEnd);
  const isHeading = line.startsWith("#");
  const leadsTo = ([{ start, extent, unit: own, form }]: Procedure): boolean => {
    if (start <= lineEnd || start - lineEnd > 600) return false;
    const between = text.slice(lineEnd, extent.start);
    // A heading may have some words under it, and a sentence may stand above the heading of the steps.
    if (own === unit) return isHeading ? !/^#/m.test(between) : /^\s*(?:#.*\s*)?$/.test(between);
    const isAnnounced = isHeading || /:\W*$/.test(line) || (body.isAdl && form === "list");
    return own === "" && (named.length === 0 || !body.isAdl) && isAnnounced && between.trim() === "";
  };
  const place = body.isAdl
    ? statementsAt(body.tree.statements, announced.start).findLast(({ kind }) => kind === "define")
    : undefined;
  const own = (named.length > 0 ? named : procedures.filter(([first]) => first.form === "step")).filter(
    ([{ start }]) => !place || (place.start <= start && start < place.end),
  );
  const isOfOnlyOne = isOfThis && own.length === 1;
  const procedure = procedures.find(leadsTo) ?? (isOfOnlyOne ? own[0] : undefined);
  if (!procedure || !sound.includes(procedure) || topOf(procedure[0]) > 1) return;
  const last = topOf(lastOf(procedure));
  // A step 0 may or may not be counted, and more steps may follow under another heading.
  const goesOn =
    count > last &&
    new RegExp(`\\b${unit}[ -]${last + 1}\\b|^[^#]*?\\n ?[ \\t]${last + 1}\\. `, "i").test(
      text.slice(lastOf(procedure).end),
    );
  const optional = procedure.filter(({ title }) => /\b(?:optional|bonus)\b/i.test(title)).length;
  if ([last, last + 1 - topOf(procedure[0]), last - optional].includes(count) || goesOn) return;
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
  const { text } = body;
  const sectionEnd = text.indexOf("\n#", mention.end);
  const section = {
    start: Math.max(0, text.lastIndexOf("\n#", mention.start)),
    end: sectionEnd < 0 ? text.length : sectionEnd,
  };
  // Prose has many numbered lists, and speaks of the one that it stands by.
  const isHere = ({ start }: Span): boolean =>
    section.start < start && start < section.end && !text.startsWith(" above", mention.end);
  const unnamed = steps.filter((step) => body.isAdl || step.form === "heading" || isHere(step));
  const known = named.length > 0 || mention.unit !== "step" ? named : unnamed;
  const highest = known.reduce((most, step) => Math.max(most, topOf(step)), 0);
  if (known.length < 2 || highest < 2) return;
  const formOf = (label: string): string => label.replace(/\d+/g, "0").replace(/[a-z]/, "a");
  // A number that the steps skip has its own finding.
  const missing = mention.labels.find((label) => {
    const alike = known.filter((step) => topOf(step) === parseInt(label)).map(labelOf);
    return formOf(label) !== "0" && alike.some((other) => formOf(other) === formOf(label))
      ? !alike.includes(label)
      : parseInt(label) > highest;
  });
  // "Step 5" among steps that call themselves so is no item of a list under another heading.
  const lists =
    named.length > 0 && text[mention.start] !== mention.unit[0] ? text.slice(section.start, section.end) : text;
  const isElsewhere = (label: string): boolean =>
    new RegExp(String.raw`^\W*${mention.unit} +${label}(?:[:)*]|\. | [-–—|])`, "im").test(text) ||
    new RegExp(String.raw`^\W*${label}(?:[:)*]|\. | [-–—|])`, "m").test(lists);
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
      const isRetold = pairs.length === Math.max(earlier.size, later.size);
      // In prose, a later list takes up the same subjects in an order of its own.
      const isOutline = step && other && (body.isAdl || step.form !== "list") && (step.form !== other.form || isRetold);
      if (isOutline && pairs.length >= 3 && pairs.length >= 0.6 * Math.max(earlier.size, later.size)) {
        reportTwoNumbers(body, step, step.title.replace(/^[\s:.)*–—-]+|\*\*.*|\r/g, ""), other, report);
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

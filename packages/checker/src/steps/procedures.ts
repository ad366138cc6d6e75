// The numbered steps of a prompt or of a prose skill, grouped into the procedures that they make up.

import type { ParsedBody } from "@adl/model";
import { lineEndAt, sliceOf, walk, type Span, type Statement, type Tree } from "@adl/parser";

export interface Step extends Span {
  /** `2.1` has two. */
  readonly numbers: readonly number[];
  /** The b of STEP 2b. */
  readonly letter: string;
  /** What it calls itself: `step`, `phase` or `stage`. Empty for a number alone. */
  readonly unit: string;
  /** `list` is a plain numbered item, and `component` a DEFINE with a name such as step-2-brief. */
  readonly form: "step" | "list" | "component" | "heading";
  /** With all that belongs to it. */
  readonly extent: Span;
  /** The rest of its line. */
  readonly title: string;
}

/** Steps of one form that stand side by side. A new one starts wherever the count starts again. */
export type Procedure = readonly [Step, ...Step[]];

const NUMBER = String.raw`(\d{1,3}(?:\.\d{1,2}){0,2})(?:-(?=[a-z]\b))?([a-z]?)`;
const MAY_HAVE_STEPS = /(?:step|phase|stage)[ -]\d|\n[ \t]*[2-9][.)] /i;
const STEP = new RegExp(String.raw`[*_]{0,2}(step|phase|stage) +${NUMBER}(?=[:)*]|\.(?!\d)| +[-–—(]|[ \t\r]*$)`, "imy");
const MARKER = new RegExp(String.raw`(STEP) +${NUMBER}\b`, "y");
const LIST_ITEM = /()(\d{1,3})()[.)](?= )/y;
const COMPONENT = /(step|phase|stage)[-_ ](\d{1,3})([a-z]?)\b/iy;
/** A heading, a numbered item, or a line such as `- [ ] **Step 2:**` up to its label. */
const LINE = /^(?:(#{1,6})(?= )|(?=\d{1,2}[.)] )|([-*] \[.\] )?(?=\**(?:step|phase|stage) \d))/gim;
const HEADING_NUMBER = new RegExp(
  String.raw`(?:(step|phase|stage) +${NUMBER}\b(?! ?[-–&+/] ?\d)|${NUMBER}(?<=\.\d+(?= )|(?=[.):] )))`,
  "iy",
);
const SPEAKS_OF_STEPS = /# \W{0,4}\d|(?:step|phase|stage)(?:s? +\d|s[^\n:]{0,12}:)/i;

export const labelOf = ({ numbers, letter }: Pick<Step, "numbers" | "letter">): string => numbers.join(".") + letter;
export const topOf = ({ numbers }: Step): number => numbers[0] ?? 0;
export const lastOf = (procedure: Procedure): Step => procedure.at(-1) ?? procedure[0];
export const nameOf = (step: Step): string =>
  `${step.unit || (step.form === "heading" ? "section" : "step")} ${labelOf(step)}`;

function stepAt(text: string, pattern: RegExp, start: number, form: Step["form"], extent: Span): Step | undefined {
  pattern.lastIndex = start;
  const match = pattern.exec(text);
  if (!match) return undefined;
  const [, unit = "", number = match[4] ?? "", letter = match[5] ?? ""] = match;
  const { lastIndex: end } = pattern;
  const title = text.slice(end, Math.min(end + 200, lineEndAt(text, end)));
  return {
    start,
    end,
    numbers: number.split(".").map(Number),
    letter: letter.toLowerCase(),
    unit: unit.toLowerCase(),
    form,
    extent,
    title,
  };
}

/** Collects steps, each into the open procedure of its place. */
class Procedures {
  readonly all: [Step, ...Step[]][] = [];
  private readonly open = new Map<unknown, [Step, ...Step[]]>();

  add(place: unknown, step: Step, isAdjacent: (last: Step) => boolean): void {
    const procedure = this.open.get(place);
    const last = procedure?.at(-1);
    if (procedure && last?.form === step.form && last.unit === step.unit) {
      const isFirstAgain = procedure.length === 1 && labelOf(last) === labelOf(step) && isAdjacent(last);
      const startsAgain =
        step.numbers.every((number) => number <= 1) &&
        step.letter <= "a" &&
        step.numbers.length <= last.numbers.length &&
        last.numbers[0] !== 0 &&
        !(last.numbers[0] === 1 && last.letter < step.letter);
      // Text between two items of a plain list ends the list.
      if ((!startsAgain || isFirstAgain) && (isAdjacent(last) || step.form !== "list"))
        return void procedure.push(step);
    }
    this.open.set(place, this.all[this.all.push([step]) - 1] as [Step]);
  }
}

function addStatements({ text, statements }: Tree, procedures: Procedures): void {
  const previousUnder = new Map<Statement | undefined, Statement>();
  walk(statements, (node, parent) => {
    const previous = previousUnder.get(parent);
    previousUnder.set(parent, node);
    for (const step of stepsOf(text, node))
      procedures.add(parent, step, ({ extent }) => extent === previous || extent === node);
  });
}

function stepsOf(text: string, node: Statement): Step[] {
  const read = (pattern: RegExp, start: number, form: Step["form"]): Step | undefined =>
    stepAt(text, pattern, start, form, node);
  if (node.kind === "prose")
    return [...sliceOf(text, node.text).matchAll(/^[ \t]*(?=\W{0,2}(?:step|phase|stage) )/gim)].flatMap(
      ({ 0: indent, index }) => read(STEP, node.text.start + index + indent.length, "step") ?? [],
    );
  const step =
    node.kind === "define"
      ? read(COMPONENT, node.name.start, "component")
      : node.kind === "item" &&
        (read(MARKER, node.start, "step") ??
          read(STEP, node.text.start, "step") ??
          read(LIST_ITEM, node.start, "list"));
  return step ? [step] : [];
}

/** Headings of one level go on from each other, also under different higher ones. Prose has no tree for its other lines. */
function addLines({ text, skim, isAdl }: ParsedBody, procedures: Procedures): void {
  const titled = new Set<string>();
  let [heading, stretch] = [-1, 0];
  for (const { 0: lead, 1: marks, 2: box, index: start } of text.matchAll(LINE)) {
    while ((skim.prose[stretch]?.end ?? Infinity) <= start) stretch++;
    // A checklist for the model to copy stands in a code block.
    if (start < (skim.prose[stretch]?.start ?? Infinity) && box === undefined) continue;
    const extent = { start, end: lineEndAt(text, start) };
    if (marks !== undefined) {
      const step = stepAt(text, HEADING_NUMBER, start + sliceOf(text, extent).search(/\w|$/), "heading", extent);
      const before = heading;
      heading = start;
      // After "Step 2: Sew", a heading such as "Step 2 fails" only speaks of it.
      if (!step || (/^ \w/.test(step.title) && titled.has(nameOf(step)))) continue;
      if (!/^ \w/.test(step.title)) titled.add(nameOf(step));
      procedures.add(`${marks} ${step.unit}`, step, (last) => last.extent.start === before);
    } else if (!isAdl) {
      const step =
        stepAt(text, LIST_ITEM, start, "list", extent) ?? stepAt(text, STEP, start + lead.length, "step", extent);
      if (step) procedures.add(`${heading} ${lead.length} ${step.unit}`, step, () => topOf(step) > 1);
    }
  }
}

export function proceduresOf(body: ParsedBody): Procedure[] {
  const procedures = new Procedures();
  if (body.isAdl && MAY_HAVE_STEPS.test(body.text)) addStatements(body.tree, procedures);
  if (SPEAKS_OF_STEPS.test(body.text)) addLines(body, procedures);
  return procedures.all;
}

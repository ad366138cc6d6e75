// The numbered steps of a prompt, grouped into the procedures that they make up.

import { sliceOf, walk, type Span, type Statement, type Tree } from "@adl/parser";

export interface Step extends Span {
  readonly number: number;
  /** The b of STEP 2b. */
  readonly letter: string;
  /** `list` is a plain numbered item, and `component` a DEFINE with a name such as step-2-brief. */
  readonly form: "step" | "list" | "component";
  readonly node: Statement;
}

/** Steps of one form that stand side by side. A new one starts wherever the count starts again. */
export type Procedure = readonly [Step, ...Step[]];

const MAY_HAVE_STEPS = /step[ -]\d|\n[ \t]*[2-9][.)] /i;
const STEP = /step +(\d{1,3})([a-z]?)(?=[:)]|\.(?!\d)| +[-–—(]|[ \t]*$)/imy;
const MARKER = /STEP +(\d{1,3})([a-z]?)\b(?!\.\d)/y;
const LIST_ITEM = /(\d{1,3})[.)](?= )/y;
const COMPONENT = /step[-_ ](\d{1,3})([a-z]?)\b/iy;

export function proceduresOf({ text, statements }: Tree): Procedure[] {
  if (!MAY_HAVE_STEPS.test(text)) return [];
  const procedures: [Step, ...Step[]][] = [];
  const open = new Map<Statement | undefined, [Step, ...Step[]]>();
  const previousUnder = new Map<Statement | undefined, Statement>();
  walk(statements, (node, parent) => {
    const previous = previousUnder.get(parent);
    previousUnder.set(parent, node);
    for (const step of stepsOf(text, node)) {
      const procedure = open.get(parent);
      const last = procedure?.at(-1);
      const isAdjacent = last?.node === previous || last?.node === node;
      const startsAgain =
        step.number <= 1 &&
        step.letter <= "a" &&
        !(isAdjacent && last?.number === step.number && procedure?.length === 1);
      const followsZero = last?.number === 0 && step.number === 1;
      // Text between two items of a plain list ends the list.
      if (
        procedure &&
        last?.form === step.form &&
        (followsZero || !startsAgain) &&
        (isAdjacent || step.form !== "list")
      )
        procedure.push(step);
      else open.set(parent, procedures[procedures.push([step]) - 1] as [Step]);
    }
  });
  return procedures;
}

function stepsOf(text: string, node: Statement): Step[] {
  const read = (pattern: RegExp, start: number, form: Step["form"]): Step | undefined => {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (!match) return undefined;
    const [, number, letter = ""] = match;
    return { start, end: pattern.lastIndex, number: Number(number), letter, form, node };
  };
  const starts = (): number[] =>
    [...sliceOf(text, node).matchAll(/^[ \t]*(?=step )/gim)].map(
      ({ 0: indent, index }) => node.start + index + indent.length,
    );
  if (node.kind === "prose") return starts().flatMap((start) => read(STEP, start, "step") ?? []);
  const step =
    node.kind === "define"
      ? read(COMPONENT, node.name.start, "component")
      : node.kind === "item" &&
        (read(MARKER, node.start, "step") ??
          read(STEP, node.text.start, "step") ??
          read(LIST_ITEM, node.start, "list"));
  return step ? [step] : [];
}

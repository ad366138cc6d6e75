import {
  firstHarmless,
  lineEdits,
  parseAdl,
  shapeOf,
  sliceOf,
  SpanSet,
  trimBlanks,
  type FormatOptions,
  type TextEdit,
  type Tree,
} from "@adl/parser";
import { readAsRunner, type RunnerReading } from "../fitness-runner/runner.ts";
import type { RunnerStatement } from "../fitness-runner/statements.ts";

/** The gaps that the runner trims, as groups, and what each should be. Any other space is part of a value. */
const HEADS: Partial<Record<RunnerStatement["kind"], { readonly gaps: RegExp; readonly spelling: string }>> = {
  description: { gaps: /^DESCRIPTION([ \t]+)\S/d, spelling: " " },
  constant: { gaps: /^DEFINE CONST([ \t]+)\S+([ \t]+)AS([ \t]+)\S/d, spelling: " " },
  assertion: { gaps: /^ASSERT\(([ \t]*)\S/d, spelling: "" },
};

/** The edits that format a scenario in ADL, in order. Its tree and the runner's reading stay the same. */
export function formatScenario(tree: Tree, bom: boolean, options: FormatOptions): TextEdit[] {
  if (tree.overflow) return [];
  const { text } = tree;
  const reading = readAsRunner(text, bom);
  const statements = new SpanSet(reading.statements);
  const isAllowed = (edit: TextEdit): boolean => options.allows?.(edit) !== false;
  const lines = lineEdits(text, options).filter((edit) => !statements.touches(edit) && isAllowed(edit));
  const gaps = reading.statements.flatMap((statement) => gapEdits(text, statement)).filter(isAllowed);
  return firstHarmless(
    text,
    [[...lines, ...gaps], lines],
    (formatted) =>
      valuesOf(readAsRunner(formatted, bom)) === valuesOf(reading) &&
      shapeOf(parseAdl(formatted, "scenario")) === shapeOf(tree),
  );
}

function valuesOf({ form, statements }: RunnerReading): string {
  return JSON.stringify([form, statements.map(({ kind, name, value }) => [kind, name, value])]);
}

function gapEdits(text: string, statement: RunnerStatement): TextEdit[] {
  const written = sliceOf(text, statement);
  const head = HEADS[statement.kind];
  if (!head) return [];
  const gaps = head.gaps.exec(written)?.indices?.slice(1) ?? [];
  const edits = gaps.map(([start = 0, end = 0] = [0, 0]) => ({ start, end, text: head.spelling }));
  if (statement.kind === "assertion" && statement.value !== "" && /[ \t]\)$/.test(written.slice(-2))) {
    const end = written.length - 1;
    const start = trimBlanks(written, 0, end);
    // The runner strips every closing parenthesis at the end, so a space may be what saves an inner one.
    if (written[start - 1] !== ")" && !written.includes("\n", start)) edits.push({ start, end, text: "" });
  }
  return edits
    .filter((edit) => sliceOf(written, edit) !== edit.text)
    .map((edit) => ({ start: statement.start + edit.start, end: statement.start + edit.end, text: edit.text }));
}

import type { Tree } from "../adl/ast.ts";
import { textsOf, walk } from "../adl/walk.ts";
import { sliceOf, type TextEdit } from "../text/span.ts";
import { applyEdits } from "./edits.ts";

/** Equal for two trees that differ only in whitespace. */
export function shapeOf({ text, statements, misspellings }: Tree): string {
  let shape = `${misspellings.length}`;
  walk(statements, (statement) => {
    shape += `\n${statement.kind} ${statement.body.length}`;
    if (statement.kind === "when") shape += ` ${statement.separator?.word ?? ""}`;
    for (const run of textsOf(statement)) shape += ` ${run.inlines.length}:${sliceOf(text, run).replace(/\s+/g, "")}`;
  });
  return shape;
}

/**
 * The first set of edits that leaves the meaning alone, in order. Loose text is read by heuristics, to a few of which a
 * second space matters, so each result is read again rather than trusted.
 */
export function firstHarmless(
  text: string,
  candidates: readonly (readonly TextEdit[])[],
  meansTheSame: (formatted: string) => boolean,
): TextEdit[] {
  for (const candidate of candidates) {
    const edits = candidate.toSorted((a, b) => a.start - b.start || a.end - b.end);
    const formatted = applyEdits(text, edits);
    if (formatted === text || meansTheSame(formatted)) return edits;
  }
  return [];
}

// Cuts a prompt into passages, which are what a diff compares and a review cites.

import { LineIndex, parseAdl, trimSpan, walk, type Span, type Statement } from "@adl/parser";

/** One statement, without those nested under it: a rule, a paragraph, a heading or a block of code. */
export interface PassageSpan extends Span {
  /** Its first line, from 0. */
  readonly line: number;
  readonly indent: number;
  /** A heading is a comment too. */
  readonly kind: Statement["kind"] | "comment";
  readonly parent: PassageSpan | undefined;
}

export function passageSpansOf(prompt: string): PassageSpan[] {
  const tree = parseAdl(prompt);
  // To the parser only LF ends a line.
  const lines = new LineIndex(prompt.replaceAll("\r", " "));
  const lineOf = ({ start }: Span): number => lines.positionAt(start).line - 1;
  const heads = new Map<number, { kind: PassageSpan["kind"]; parent?: number | undefined }>();
  walk(tree.statements, (statement, parent) => {
    const line = lineOf(statement);
    // A rule that starts within a line stays with the words before it, or their sentence would be cut in two.
    if (!heads.has(line) && prompt.slice(lines.lineSpan(line + 1).start, statement.start).trim() === "")
      heads.set(line, { kind: statement.kind, parent: parent && lineOf(parent) });
  });
  for (const comment of tree.comments) heads.set(lineOf(comment), { kind: "comment" });
  const texts = prompt.split("\n");
  const isBlank = (line: number): boolean => (texts[line] ?? "").trim() === "";
  const starts = [...texts.keys()].filter((line) => !isBlank(line) && (heads.has(line) || isBlank(line - 1)));
  const offsetOf = (line: number | undefined): number =>
    line === undefined ? prompt.length : lines.lineSpan(line + 1).start;
  const passages = new Map<number | undefined, PassageSpan>();
  for (const [at, line] of starts.entries()) {
    // What follows a blank line with no statement of its own is more of the same, as in a block of code.
    const { kind = passages.get(starts[at - 1])?.kind ?? "prose", parent } = heads.get(line) ?? {};
    const { start, end } = trimSpan(prompt, offsetOf(line), offsetOf(starts[at + 1]));
    passages.set(line, { start, end, line, indent: start - offsetOf(line), kind, parent: passages.get(parent) });
  }
  return [...passages.values()];
}

import { redactSecrets } from "@adl/model";
import { LineIndex, parseAdl, walk, type Span } from "@adl/parser";

/** One statement of a prompt, without those nested under it: a rule, a paragraph, a heading or a block of code. */
export interface Passage {
  /** Its first line in the prompt, from 0. */
  readonly line: number;
  /** Without the indent of its first line, and with its secrets masked. */
  readonly text: string;
  /** Equal for two passages that differ only in spacing. */
  readonly words: string;
  readonly indent: number;
  /** The first line of the statement that it is nested under. */
  readonly under: string | undefined;
}

export function passagesOf(prompt: string): Passage[] {
  const tree = parseAdl(prompt);
  // To the parser, as to `split` below, only LF ends a line.
  const index = new LineIndex(prompt.replaceAll("\r", " "));
  const lineOf = ({ start }: Span): number => index.positionAt(start).line - 1;
  const [lines, shown] = [prompt.split("\n"), redactSecrets(prompt).split("\n")];
  /** For each line that starts a passage, the line that it is nested under. */
  const parents = new Map<number, number | undefined>();
  walk(tree.statements, (statement, parent) => {
    if (!parents.has(lineOf(statement))) parents.set(lineOf(statement), parent && lineOf(parent));
  });
  for (const comment of tree.comments) parents.set(lineOf(comment), undefined);
  const isBlank = (line: number): boolean => (lines[line] ?? "").trim() === "";
  const starts = [...lines.keys()].filter((line) => !isBlank(line) && (parents.has(line) || isBlank(line - 1)));
  return starts.map((line, at) => {
    const end = starts[at + 1];
    const indent = (lines[line] ?? "").search(/\S/);
    const margin = new RegExp(`^[ \\t]{0,${indent}}`, "gm");
    const parent = parents.get(line);
    return {
      line,
      text: shown.slice(line, end).join("\n").replace(margin, "").trimEnd(),
      words: lines.slice(line, end).join(" ").replace(/\s+/g, " ").trim(),
      indent,
      under: parent === undefined ? undefined : shown[parent]?.trim(),
    };
  });
}

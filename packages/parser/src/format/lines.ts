import { lineEndAt, widthOf } from "../text/lines.ts";
import type { TextEdit } from "../text/span.ts";

export interface FormatOptions {
  /** What holds the text. A YAML block's first indent and last line breaks belong to the YAML around it. */
  readonly container: "file" | "markdown" | "yaml";
  /** For a file that lacks its last one. */
  readonly lineEnd: "\n" | "\r\n";
  /** Lets the container refuse an edit. */
  readonly allows?: (edit: TextEdit) => boolean;
}

function isSpace(character: string | undefined): boolean {
  return character === " " || character === "\t" || character === "\r" || character === "\n";
}

function visibleEnd(text: string, start: number, end: number): number {
  while (end > start && isSpace(text[end - 1])) end--;
  return end;
}

/**
 * What both dialects share: indents of spaces, nothing at the end of a line, one blank line at a time and one line end
 * at the end of a file. Each blank line gets an edit, even an empty one, since its container may have indented it.
 */
export function lineEdits(text: string, { container, lineEnd }: FormatOptions): TextEdit[] {
  const edits: TextEdit[] = [];
  const textEnd = visibleEnd(text, 0, text.length);
  /** Where the line before ends, if it is blank. */
  let blankEnd: number | undefined;
  let isFirst = true;
  for (let start = 0, next; start < textEnd; start = next) {
    next = lineEndAt(text, start) + 1;
    const end = text[next - 2] === "\r" && next - 2 >= start ? next - 2 : next - 1;
    const last = visibleEnd(text, start, end);
    if (last === start) {
      if (blankEnd !== undefined) edits.push({ start: blankEnd, end: start, text: "" });
      edits.push({ start, end, text: "" });
      blankEnd = end;
      continue;
    }
    if (!isFirst || container !== "yaml") edits.push(...untabbedIndent(text, start));
    blankEnd = undefined;
    isFirst = false;
    const isHardBreak = container === "markdown" && last < textEnd && text.slice(last, end) === "  ";
    if (last === textEnd && container !== "yaml") {
      const ownLineEnd = next <= text.length ? text.slice(end, next) : lineEnd;
      if (text.slice(last) !== ownLineEnd) edits.push({ start: last, end: text.length, text: ownLineEnd });
    } else if (last < end && !isHardBreak) edits.push({ start: last, end, text: "" });
  }
  return edits;
}

/** Spaces of the same width, so that what is nested under what stays as it is. */
function untabbedIndent(text: string, start: number): TextEdit[] {
  let end = start;
  while (text[end] === " " || text[end] === "\t") end++;
  return text.slice(start, end).includes("\t") ? [{ start, end, text: " ".repeat(widthOf(text, start, end)) }] : [];
}

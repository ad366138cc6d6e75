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

const ENDS_WORDS = /[\p{L}\d.!?)"`”}]/u;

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
 * Only the lines that `isOwn` accepts by their start are tidied, with the blank lines above them.
 */
export function lineEdits(
  text: string,
  { container, lineEnd }: FormatOptions,
  isOwn: (lineStart: number) => boolean = () => true,
): TextEdit[] {
  const edits: TextEdit[] = [];
  const indents: TextEdit[] = [];
  const textEnd = visibleEnd(text, 0, text.length);
  let blankLines: TextEdit[] = [];
  let isFirst = true;
  /** Tabs go from every indent or from none, so that the lines still line up at any width of a tab. */
  let keepsTabs = false;
  for (let start = 0, next; start < textEnd; start = next) {
    next = lineEndAt(text, start) + 1;
    const end = text[next - 2] === "\r" && next - 2 >= start ? next - 2 : next - 1;
    const last = visibleEnd(text, start, end);
    if (last === start) {
      const above = blankLines.at(-1);
      if (above) blankLines.push({ start: above.end, end: start, text: "" });
      blankLines.push({ start, end, text: "" });
      continue;
    }
    const isTidied = isOwn(start);
    for (const edit of blankLines) if (isTidied || edit.start === edit.end) edits.push(edit);
    blankLines = [];
    const indent = untabbedIndent(text, start);
    const isFixed = !isTidied || (isFirst && container === "yaml");
    if (indent && isFixed) keepsTabs = true;
    else if (indent) indents.push(indent);
    isFirst = false;
    const isHardBreak = container === "markdown" && last < textEnd && text.slice(last, end) === "  ";
    // After a sign, as in `the prompt is $ `, a blank may be what the rule is about.
    const keptEnd = isTidied && !isHardBreak && ENDS_WORDS.test(text.charAt(last - 1)) ? last : end;
    if (last === textEnd && container !== "yaml") {
      const ownLineEnd = next <= text.length ? text.slice(end, next) : lineEnd;
      if (text.slice(keptEnd) !== ownLineEnd) edits.push({ start: keptEnd, end: text.length, text: ownLineEnd });
    } else if (keptEnd < end) edits.push({ start: keptEnd, end, text: "" });
  }
  return keepsTabs ? edits : [...edits, ...indents];
}

/** Spaces of the same width, so that what is nested under what stays as it is. */
function untabbedIndent(text: string, start: number): TextEdit | undefined {
  let end = start;
  while (text[end] === " " || text[end] === "\t") end++;
  return text.slice(start, end).includes("\t")
    ? { start, end, text: " ".repeat(widthOf(text, start, end)) }
    : undefined;
}

import { lastAtOrBefore, type Span } from "./span.ts";

/** Counted from 1; columns are UTF-16 units, as editors count them. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export function lineStartAt(text: string, offset: number): number {
  return offset <= 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The offset of the line's `\n`, or the end of the text. */
export function lineEndAt(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end;
}

/** What a line that is added to a text should end in. */
export function lineBreakOf(text: string): "\n" | "\r\n" {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

const TAB_WIDTH = 4;

/** The columns that the blanks from the start of a line up to `end` take. */
export function widthOf(text: string, lineStart: number, end: number): number {
  let width = 0;
  for (let at = lineStart; at < end; at++) width += text.charCodeAt(at) === 9 ? TAB_WIDTH - (width % TAB_WIDTH) : 1;
  return width;
}

export class LineIndex {
  private readonly starts = [0];

  constructor(private readonly text: string) {
    const breaks = /\r\n?|\n/g;
    while (breaks.test(text)) this.starts.push(breaks.lastIndex);
  }

  positionAt(offset: number): Position {
    const index = Math.max(0, lastAtOrBefore(this.starts, offset));
    // Between CR and LF is no place that an editor can show.
    const end = this.text[offset] === "\n" && this.text[offset - 1] === "\r" ? offset - 1 : offset;
    return { line: index + 1, column: end - (this.starts[index] ?? 0) + 1 };
  }

  offsetAt({ line, column }: Position): number {
    const { start, end } = this.lineSpan(line);
    return Math.min(start + column - 1, end);
  }

  /** The line without its line end. */
  lineSpan(line: number): Span {
    const start = this.starts[line - 1] ?? this.text.length;
    let end = this.starts[line] ?? this.text.length;
    if (end > start && this.text[end - 1] === "\n") end--;
    if (end > start && this.text[end - 1] === "\r") end--;
    return { start, end };
  }
}

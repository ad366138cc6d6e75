import type { Span } from "@adl/parser";
import type { ReportedFile } from "@adl/workspace";
import { escapeControls } from "../output.ts";
import { widthOf } from "../width.ts";

/** The most characters of a line that are shown, and how many of them come before the finding in a longer line. */
const WINDOW = 120;
const LEAD = 40;

/** The first line of a span, safe to print, and the columns of the terminal to underline. */
export interface Excerpt {
  readonly line: number;
  readonly column: number;
  readonly text: string;
  readonly offset: number;
  readonly width: number;
}

export function excerptOf(file: ReportedFile, span: Span): Excerpt {
  const { line, column } = file.lines.positionAt(span.start);
  const whole = file.lines.lineSpan(line);
  const start = Math.min(span.start, whole.end);
  const fits = whole.end - whole.start <= WINDOW || start - whole.start <= 2 * LEAD;
  const from = fits ? whole.start : characterStart(file.text, start - LEAD);
  const to = characterStart(file.text, Math.min(whole.end, from + WINDOW));
  const end = Math.max(start, Math.min(span.end, to));
  const shown = (first: number, last: number): string =>
    escapeControls(file.text.slice(first, last)).replaceAll("\t", "    ");
  const before = (from > whole.start ? "…" : "") + shown(from, start);
  const marked = shown(start, end);
  const text = before + marked + shown(end, to) + (to < whole.end ? "…" : "");
  return { line, column, text: text.trimEnd(), offset: widthOf(before), width: Math.max(1, widthOf(marked)) };
}

function characterStart(text: string, offset: number): number {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}

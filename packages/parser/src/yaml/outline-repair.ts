import { scanTemplate } from "../template/actions.ts";
import { mayPrintLines } from "../template/line-ends.ts";
import { matchesAt } from "../text/cursor.ts";
import { HOLE } from "../text/hole.ts";
import { lineEndAt, lineStartAt } from "../text/lines.ts";
import { DerivedText, toFileSpan, type MappedText } from "../text/mapped.ts";
import { skipBlanks, trimBlanks, trimSpan, type Span } from "../text/span.ts";

/**
 * A template that Helm renders well may have an outline that is not YAML. Such an error is not the author's, so the
 * least text that causes it is taken out, and the rest of the document is still read.
 */

export interface OutlineRepair {
  readonly outline: MappedText;
  /** The file offset at which something unknown now stands. */
  readonly at: number;
  /** The author's own text that had to go, as a span of the file. */
  readonly unread: Span | undefined;
}

const HOLES = /[ \t]*\uFDD0[ \t\uFDD0]*/y;
const KEY = / *(?:- +)*[\w./-]+: +/y;

/** Nothing if the error at `position` is one whatever the actions print. */
export function repairOutline(file: string, outline: MappedText, position: number): OutlineRepair | undefined {
  const { text } = outline;
  const line = lineStartAt(text, position);
  const without = (start: number, end: number, standIn: string, isRead = false): OutlineRepair => {
    const repaired = new DerivedText(outline);
    repaired.copy(0, start);
    repaired.substitute(standIn, start, end);
    repaired.copy(end, text.length);
    const unread = isRead ? undefined : toFileSpan(outline, trimSpan(text, start, end));
    return { outline: repaired, at: outline.fileEnd(start), unread };
  };
  const writtenIn = (start: number, end: number): string => file.slice(outline.fileEnd(start), outline.fileEnd(end));

  // After a closing quote or bracket, or a block's header, an action can only print further entries.
  if (matchesAt(HOLES, text, position) && /\S/.test(text.slice(line, position)))
    return without(position, HOLES.lastIndex, "", true);
  // `key: Use when: x`
  if (text[position] === ":" && /^[ -]*[\w./-]+: [^\uFDD0]*$/.test(text.slice(line, position))) return undefined;

  const parent = parentLineOf(text, line);
  const parentEnd = trimBlanks(text, parent, lineEndAt(text, parent));
  const hangsUnderAction = parent < line && text[parentEnd - 1] === HOLE && printsLines(writtenIn(parent, parentEnd));
  if (hangsUnderAction && matchesAt(KEY, text, parent)) return without(KEY.lastIndex, entryEnd(text, parent), HOLE);

  if (matchesAt(KEY, text, line) && writtenIn(KEY.lastIndex, Math.max(KEY.lastIndex, position + 1)).includes("{{"))
    return without(KEY.lastIndex, entryEnd(text, line), HOLE);

  const aboveEnd = text.slice(0, line).trimEnd().length;
  const above = lineStartAt(text, aboveEnd);
  // A line of nothing but holes is no key, which shows only on the next line.
  if (aboveEnd > 0 && /^[\s\uFDD0]+$/.test(text.slice(above, aboveEnd))) return without(above, aboveEnd, "", true);
  return writtenIn(aboveEnd, position + 1).includes("{{") ? without(line, entryEnd(text, line), "") : undefined;
}

function printsLines(template: string): boolean {
  return scanTemplate(template).actions.some(({ code }) => mayPrintLines(code));
}

function indentAt(text: string, line: number): number {
  const end = lineEndAt(text, line);
  const first = skipBlanks(text, line, end);
  return first < end ? first - line : Infinity;
}

/** The nearest line above that is indented less, or else the line itself. */
function parentLineOf(text: string, line: number): number {
  const indent = indentAt(text, line);
  for (let above = line; above > 0;) {
    above = lineStartAt(text, above - 1);
    if (indentAt(text, above) < indent) return above;
  }
  return line;
}

/** The end of a line together with those that are indented under it. */
function entryEnd(text: string, line: number): number {
  const indent = indentAt(text, line);
  let end = lineEndAt(text, line);
  while (end < text.length && indentAt(text, end + 1) > indent) end = lineEndAt(text, end + 1);
  return end;
}

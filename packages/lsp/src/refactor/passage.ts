// The whole lines of the rules or components that a selection touches, and how their text is taken elsewhere.

import { posix } from "node:path";
import { extentOfText } from "@adl/checker";
import { folderOf, type Body } from "@adl/model";
import {
  applyEdits,
  fromFileOffset,
  isEmpty,
  lineEndAt,
  lineStartAt,
  sliceOf,
  toFileSpan,
  trimSpan,
  YamlScalar,
  type Span,
  type Statement,
} from "@adl/parser";
import { counted } from "../markup.ts";
import type { Target } from "./refactoring.ts";

/** Its span is in the file, from the start of a line to the end of one. */
export interface Passage extends Span {
  readonly statements: readonly Statement[];
  /** Such as "the component x" or "3 lines". */
  readonly title: string;
  /** The name of the component that it is, or else nothing. */
  readonly name: string | undefined;
  /** Why its lines cannot be taken out as they stand. */
  readonly obstacle: string | undefined;
}

/** A bare cursor selects only a component, on its DEFINE line. With `nested`, a passage may lie within a rule. */
export function passageOf({ document, body, span, holder }: Target, nested: boolean): Passage | undefined {
  const { text } = document.file;
  const extent = extentOfText(body.content);
  const selected = isEmpty(span) ? span : trimSpan(text, span.start, Math.min(span.end, extent.end));
  const start = fromFileOffset(body.content, lineStartAt(text, selected.start));
  const end = fromFileOffset(body.content, lineEndAt(text, selected.end));
  const touched = (nodes: readonly Statement[]): readonly Statement[] => {
    const found = nodes.filter((node) => node.start < end && start < node.end);
    const [only] = found;
    const isInside =
      found.length === 1 && only && (only.body[0]?.start ?? Infinity) < end && start > lineEndAt(body.text, only.start);
    return isInside && (nested || only.kind === "define") ? touched(only.body) : found;
  };
  const statements = touched(body.tree.statements);
  const [first] = statements;
  const last = statements.at(-1);
  const name = first?.kind === "define" && first === last ? sliceOf(body.text, first.name) : undefined;
  if (!first || !last || (isEmpty(span) && (name === undefined || start > first.start))) return undefined;

  let from = first.start;
  for (const comment of body.summary.ignoreComments.toReversed())
    if (comment.end === lineStartAt(body.text, from)) from = comment.start;
  // What an action prints on the next line reads as more of the last rule, but is not known to be.
  const { length } = body.text.slice(from, last.end).replace(/(?:\n[ \t]*\uFDD0)+$/, "");
  const written = toFileSpan(body.content, { start: from, end: from + length });
  const lines = {
    start: lineStartAt(text, Math.min(selected.start, written.start)),
    end: lineEndAt(text, Math.max(selected.end, written.end)),
  };

  const helm = document.summary.helm;
  let depth = 0;
  let isCut = helm !== undefined && helm.branches.at(lines.start) !== holder.branch;
  for (const action of helm?.actions.filter((each) => each.start >= lines.start) ?? []) {
    // The `end` of a block that the lines open may stand on the next line.
    const closesNext = depth > 0 && action.kind === "end" && text.slice(lines.end, action.start).trim() === "";
    if (action.start > lines.end && !closesNext) break;
    lines.end = Math.max(lines.end, lineEndAt(text, action.end));
    isCut ||= depth === 0 && (action.kind === "else" || action.kind === "end");
    depth += action.kind === "open" ? 1 : action.kind === "end" ? -1 : 0;
  }
  if (text[lines.end - 1] === "\r") lines.end--;
  const obstacle =
    body.content instanceof YamlScalar && body.content.style !== "literal"
      ? "The text must be a block that starts with |."
      : isCut || depth > 0
        ? "These lines are in a branch of the template. Select all of it, from its if to its end."
        : undefined;
  const title = name === undefined ? counted(sliceOf(text, lines).split("\n").length, "line") : `the component ${name}`;
  return { ...lines, statements, name, title, obstacle };
}

export function marginOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

/** A part of a file with LF line ends, and with each INCLUDE in it written for a file at the path `to`. */
export function textMovedTo(to: string, { file, content, includes }: Body, { start, end }: Span): string {
  const edits = includes.flatMap(({ pathSpan, target }) => {
    const at = toFileSpan(content, pathSpan);
    if (target === undefined || at.start < start || at.end > end) return [];
    return { start: at.start - start, end: at.end - start, text: posix.relative(folderOf(to), target) };
  });
  return applyEdits(file.text.slice(start, end), edits).replaceAll("\r\n", "\n");
}

/** The margin of a YAML block, which is that of its first line. */
export function blockMarginOf({ file, content }: Body): string {
  return marginOf(file.text.slice(lineStartAt(file.text, content.fileStart(content.text.search(/\S/)))));
}

/** Gives each line that starts with one margin another in its place. A blank line within the margin is empty. */
export function withMargin(text: string, old: string, margin: string): string {
  return text
    .split("\n")
    .map((line) => (old.startsWith(line) ? "" : line.startsWith(old) ? margin + line.slice(old.length) : line))
    .join("\n");
}

/** For what a passage becomes. What Helm prints of its holder's name is left out. */
export function suggestedName({ holder }: Target, { name }: Passage): string {
  return name ?? [...holder.name.split(/[\uFDD0-]/).filter(Boolean), "rules"].join("-");
}

import { childBefore, Cursor, lineEndAt, sliceOf, type Span, type YamlNode } from "@adl/parser";

/** An ignore comment, with the stretch of the file that it covers as its span. */
export interface Ignore extends Span {
  readonly comment: Span;
  readonly ruleIds: readonly string[];
}

interface IgnoreComment extends Span {
  readonly wholeFile: boolean;
  /** Where the text starts on the next line that is not blank, a comment or only a Helm action. */
  readonly next: number;
  readonly ruleIds: readonly string[];
}

const IGNORE_COMMENT = /^([ \t]*)#[ \t]*adl-ignore(-file)?(?![\w-])([^\r\n]*)/gm;
const NEXT_CONTENT = /^[ \t]*(?!\{\{.*\}\}[ \t]*$)[^#\s]/gm;

export function hasIgnoreComment(text: string): boolean {
  return text.includes("#") && text.includes("adl-ignore");
}

/** The comments that stand on lines of their own. What follows ` -- ` is a reason. */
export function findIgnoreComments(text: string, region: Span = { start: 0, end: text.length }): IgnoreComment[] {
  const part = sliceOf(text, region);
  if (!hasIgnoreComment(part)) return [];
  const content = new Cursor(text, NEXT_CONTENT);
  return [...part.matchAll(IGNORE_COMMENT)].map(({ 0: whole, 1: margin = "", 2: file, 3: rest = "", index }) => {
    const end = region.start + index + whole.length;
    const ruleIds = (rest.split(" --")[0] ?? "").split(/[\s,:]+/).filter((id) => id !== "");
    return {
      start: region.start + index + margin.length,
      end,
      wholeFile: file !== undefined,
      ruleIds,
      next: content.nextEnd(end) - 1,
    };
  });
}

export function ignoreOf(comment: IgnoreComment, text: string, covered: (first: number) => Span): Ignore {
  const { start, end } = comment.wholeFile ? { start: 0, end: text.length } : covered(comment.next);
  return { start, end, comment, ruleIds: comment.ruleIds };
}

export function lineFrom(text: string, first: number): Span {
  return { start: first, end: lineEndAt(text, first) };
}

/** The key or list item that starts on the line from `first`, with all that is under it. */
export function nodeFrom(node: YamlNode | undefined, line: Span): Span | undefined {
  const child = childBefore(node, line.end);
  if (!child) return undefined;
  const end = Math.max(child.key.end, child.value.end);
  return child.key.start >= line.start
    ? { start: line.start, end: Math.max(end, line.end) }
    : nodeFrom(child.value, line);
}

/** Whether an offset is inside a scalar, where a `#` line is text and not a comment. */
export function isInScalar(node: YamlNode | undefined, offset: number): boolean {
  if (node?.kind === "scalar") return node.start <= offset && offset < node.end;
  return node !== undefined && isInScalar(childBefore(node, offset + 1)?.value, offset);
}

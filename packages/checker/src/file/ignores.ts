import { lineEndAt, lineStartAt, type Span, type YamlNode } from "@adl/parser";

/** An ignore comment, with the stretch of the file that it covers as its span. */
export interface Ignore extends Span {
  readonly comment: Span;
  readonly ruleIds: readonly string[];
}

interface IgnoreComment extends Span {
  readonly wholeFile: boolean;
  readonly ruleIds: readonly string[];
}

const IGNORE_COMMENT = /#[ \t]*adl-ignore(-file)?(?![\w-])([^\r\n]*)/g;

export function hasIgnoreComment(text: string): boolean {
  return text.includes("#") && text.includes("adl-ignore");
}

/** The comments that stand on lines of their own. What follows ` -- ` is a reason. */
export function findIgnoreComments(text: string): IgnoreComment[] {
  if (!hasIgnoreComment(text)) return [];
  return [...text.matchAll(IGNORE_COMMENT)].flatMap(({ 0: whole, 1: file, 2: rest = "", index }) => {
    if (text.slice(lineStartAt(text, index), index).trim() !== "") return [];
    const ruleIds = (rest.split(" --")[0] ?? "").split(/[\s,:]+/).filter((id) => id !== "");
    return [{ start: index, end: index + whole.length, wholeFile: file !== undefined, ruleIds }];
  });
}

const NEXT_CONTENT = /^[ \t]*(?!\{\{.*\}\}\s*$)[^#\s]/gm;

/** Where the first line after `offset` that is neither blank, a comment nor only a Helm action starts its text. */
export function nextContentAfter(text: string, offset: number): number {
  NEXT_CONTENT.lastIndex = offset;
  return NEXT_CONTENT.test(text) ? NEXT_CONTENT.lastIndex - 1 : text.length;
}

export function ignoreOf(comment: IgnoreComment, text: string, covered: (first: number) => Span): Ignore {
  const { start, end } = comment.wholeFile
    ? { start: 0, end: text.length }
    : covered(nextContentAfter(text, comment.end));
  return { start, end, comment, ruleIds: comment.ruleIds };
}

export function lineFrom(text: string, first: number): Span {
  return { start: first, end: lineEndAt(text, first) };
}

/** The key or list item that starts on the line from `first`, with all that is under it. */
export function nodeFrom(node: YamlNode | undefined, line: Span): Span | undefined {
  const children =
    node?.kind === "map"
      ? node.entries
      : node?.kind === "list"
        ? node.items.map((item) => ({ key: item, value: item }))
        : [];
  const child = children.find(({ key, value }) => key.start <= line.end && Math.max(key.end, value.end) >= line.start);
  if (!child) return undefined;
  const end = Math.max(child.key.end, child.value.end);
  return child.key.start >= line.start ? { start: line.start, end } : nodeFrom(child.value, line);
}

/** Whether an offset is inside a scalar, where a `#` line is text and not a comment. */
export function isInScalar(node: YamlNode | undefined, offset: number): boolean {
  if (!node || offset < node.start || offset >= node.end) return false;
  if (node.kind === "scalar") return true;
  return (node.kind === "list" ? node.items : node.entries.map(({ value }) => value)).some((child) =>
    isInScalar(child, offset),
  );
}

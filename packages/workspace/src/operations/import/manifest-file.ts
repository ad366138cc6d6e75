// A file of manifests as lines to cut: where a field or a document starts and ends, and which comments stand on it.

import { isInScalar, type SourceFile } from "@adl/model";
import {
  applyEdits,
  countLeading,
  lineBreakOf,
  lineEndAt,
  lineStartAt,
  nodesUnder,
  outlineHelm,
  sliceOf,
  type Action,
  type HelmOutline,
  type Span,
  type TextEdit,
  type YamlEntry,
  type YamlNode,
} from "@adl/parser";

export interface Comment extends Span {
  readonly lines: readonly string[];
}

export const isComment = ({ code }: Action): boolean => code.startsWith("/*");

export class ManifestFile {
  /** Nothing unless the file is a template. */
  readonly helm: HelmOutline | undefined;
  readonly text: string;

  constructor(
    readonly file: SourceFile,
    isTemplate: boolean,
  ) {
    this.text = file.text;
    this.helm = isTemplate ? outlineHelm(file.text) : undefined;
  }

  actionsIn({ start, end }: Span): readonly Action[] {
    const actions = this.helm?.actions ?? [];
    return actions.slice(
      countLeading(actions, (each) => each.end <= start),
      countLeading(actions, (each) => each.start < end),
    );
  }

  columnOf({ start }: Span): number {
    return start - lineStartAt(this.text, start);
  }

  /** The whole lines that a span is on, with the last line end. */
  linesOf({ start, end }: Span): Span {
    let last = end;
    while (last > start + 1 && /\s/.test(this.text.charAt(last - 1))) last--;
    return {
      start: lineStartAt(this.text, start),
      end: Math.min(lineEndAt(this.text, last - 1) + 1, this.text.length),
    };
  }

  /** The lines of an entry of `root`. In a template, they go on over the actions that may add to its value. */
  linesOfEntry({ key, value }: YamlEntry, root: YamlNode | undefined): Span {
    const lines = this.linesOf({ start: key.start, end: Math.max(key.end, value.end) });
    if (!this.helm) return lines;
    const [next] = [...nodesUnder(root)].filter(({ start }) => start >= lines.end).sort((a, b) => a.start - b.start);
    const rest = this.text.slice(lines.end, next && lineStartAt(this.text, next.start));
    const bound = lines.end + rest.search(/^---|$(?![^])/m);
    const open: Action[] = [];
    let { end } = lines;
    for (const action of this.actionsIn({ start: lines.start, end: bound })) {
      const opener = action.kind === "end" || action.kind === "else" ? open.pop() : action;
      if (!opener) break;
      if (action.kind === "open" || action.kind === "else") open.push(opener);
      const isOwn =
        action.kind === "print" ||
        opener.start < end ||
        this.actionsIn({ ...opener, end: action.end }).some(({ kind }) => kind === "print");
      if (open.length === 0 && isOwn) end = Math.max(end, this.linesOf(action).end);
    }
    return { start: lines.start, end };
  }

  /** Extends whole lines upwards, over the comments above them and over what `also` matches. */
  withCommentsAbove({ start, end }: Span, also?: RegExp): Span {
    const column = this.text.slice(start, end).search(/\S/);
    for (let top = start; ;) {
      const line = { start: lineStartAt(this.text, Math.max(0, top - 1)), end: top };
      const [action, other] = this.actionsIn(line);
      const above = action ? { ...line, start: lineStartAt(this.text, action.start) } : line;
      const words = sliceOf(this.text, above);
      const passes = action
        ? !other && isComment(action) && words.trim().length === action.end - action.start
        : (/^\s*#/.test(words) && words.indexOf("#") <= column) || also?.test(words);
      if (top === 0 || !passes) return { start: top, end };
      top = above.start;
    }
  }

  /** The YAML and Helm comments in a span, as lines of a YAML comment. `root` holds the span's scalars. */
  commentsIn(span: Span, root: YamlNode | undefined): Comment[] {
    const ofHelm = this.actionsIn(span)
      .filter(isComment)
      .map((action) => ({
        ...action,
        lines: action.code
          .slice(2, -2)
          .trim()
          .split("\n")
          .map((line) => `# ${line.trim()}`.trim()),
      }));
    const ofYaml: Comment[] = [];
    for (const { index } of sliceOf(this.text, span).matchAll(/(?<!\S)#/g)) {
      const [start, end] = [span.start + index, lineEndAt(this.text, span.start + index)];
      if (
        start > (ofYaml.at(-1)?.end ?? -1) &&
        !isInScalar(root, start) &&
        this.actionsIn({ start, end: start + 1 }).length === 0
      )
        ofYaml.push({ start, end, lines: [this.text.slice(start, end).trim()] });
    }
    return [...ofHelm, ...ofYaml].sort((a, b) => a.start - b.start);
  }

  edited(edits: readonly TextEdit[]): string {
    const lineBreak = lineBreakOf(this.text);
    const sorted = edits.toSorted((a, b) => a.start - b.start);
    return applyEdits(
      this.text,
      sorted.map((edit) => ({ ...edit, text: edit.text.replaceAll("\n", lineBreak) })),
    );
  }
}

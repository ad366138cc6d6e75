import { isMarkdownPath, type FileSummary } from "@adl/model";
import {
  formatPrompt,
  lastAtOrBefore,
  lineBreakOf,
  LineIndex,
  lineStartAt,
  sliceOf,
  type FormatOptions,
  type MappedText,
  type Span,
  type TextEdit,
  type YamlScalar,
} from "@adl/parser";
import { isMalformed } from "./fixes.ts";

/**
 * The edits that format the ADL in a file, in order and as file offsets. The summary must have its syntax. There are
 * none for a file whose YAML or template is broken.
 */
export function formatFile(summary: FileSummary): TextEdit[] {
  const { file, syntax, findings } = summary;
  if (!syntax || findings.some(isMalformed)) return [];
  const isTemplated = templatedLineTest(summary);
  const lineEnd = lineBreakOf(file.text);
  const format = (content: MappedText, run: (options: FormatOptions) => TextEdit[]): TextEdit[] => {
    const { style } = content as Partial<YamlScalar>;
    // In any other kind of scalar, whitespace is part of YAML's own syntax.
    if (style !== undefined && style !== "literal") return [];
    // A text that is not in the file stands in for a value of the wrong type, such as a list.
    if (style === undefined && !file.text.startsWith(content.text, content.fileStart(0))) return [];
    const toFile = (edit: TextEdit): TextEdit =>
      style
        ? blockEdit(file.text, content, edit)
        : { start: content.fileStart(edit.start), end: content.fileStart(edit.end), text: edit.text };
    const allows = (edit: TextEdit): boolean => {
      const span = toFile(edit);
      return !/\S/.test(sliceOf(file.text, span)) && !isTemplated(span);
    };
    const container = style ? "yaml" : isMarkdownPath(file.path) ? "markdown" : "file";
    return run({ container, lineEnd, allows }).map(toFile);
  };
  const edits = [
    ...syntax.bodies.flatMap(({ content, tree, isAdl }) =>
      isAdl ? format(content, (options) => formatPrompt(tree, options)) : [],
    ),
    ...syntax.scenarios.flatMap((scenario) => format(scenario.content, (options) => scenario.format(options))),
  ];
  // A YAML alias makes two bodies of one text.
  return edits
    .filter((edit) => sliceOf(file.text, edit) !== edit.text)
    .sort((a, b) => a.start - b.start || a.end - b.end)
    .filter((edit, index, all) => edit.start >= (all[index - 1]?.end ?? 0));
}

/** The text of a `|` block lacks the block's indent, which a blank line does not need. */
function blockEdit(fileText: string, content: MappedText, edit: TextEdit): TextEdit {
  const start = content.fileStart(edit.start);
  const end = content.fileStart(edit.end);
  if (sliceOf(content.text, edit) === "\n") return { start, end: lineStartAt(fileText, end), text: edit.text };
  const emptiesLine = edit.text === "" && (edit.start === 0 || content.text[edit.start - 1] === "\n");
  return { start: emptiesLine ? lineStartAt(fileText, start) : start, end, text: edit.text };
}

/** What a line with a Helm action prints is unknown, and so is what its whitespace means. */
function templatedLineTest({ file, helm }: FileSummary): (span: Span) => boolean {
  if (!helm?.actions.length) return () => false;
  const lines = new LineIndex(file.text);
  const lineOf = (offset: number): number => lines.positionAt(offset).line;
  const firstLines = helm.actions.map(({ start }) => lineOf(start));
  return ({ start, end }) => {
    const action = helm.actions[lastAtOrBefore(firstLines, lineOf(end))];
    return action !== undefined && lineOf(action.end) >= lineOf(start);
  };
}

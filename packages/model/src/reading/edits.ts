import { sliceOf, toFileSpan, type MappedText, type TextEdit, type YamlScalar } from "@adl/parser";
import type { SourceFile } from "../findings/source.ts";

/**
 * Turns edits of embedded text into edits of its file. Gives nothing unless each replaces text that stands in the file
 * as it is, with text that needs no quoting there.
 */
export function exactEdits(file: SourceFile, content: MappedText, edits: readonly TextEdit[]): TextEdit[] | undefined {
  const { style = "literal" } = content as Partial<YamlScalar>;
  const mapped: TextEdit[] = [];
  for (const edit of edits) {
    const span = toFileSpan(content, edit);
    if (sliceOf(file.text, span) !== sliceOf(content.text, edit)) return undefined;
    if (style !== "literal" && !/^[\w ().$-]*$/.test(edit.text)) return undefined;
    mapped.push({ start: span.start, end: span.end, text: edit.text });
  }
  return mapped;
}

import { replaceWith, type FileContext } from "@adl/model";
import { endsMidSentence, fromFileOffset, lineStartAt, type Span, type YamlScalar } from "@adl/parser";

const LINE_WITH_RULE = /\n[ \t]*(?=(?:WHEN|ALWAYS|NEVER|ASSERT|DEFINE|DESCRIPTION|REQUIRES|FOREACH)[ :(])/g;

/** Gives whether rules were joined. The text is then not what its author meant, and is not checked further. */
export function checkFolding(context: FileContext, scalar: YamlScalar): boolean {
  if (scalar.style === "literal") return false;
  const { text } = context.file;
  for (const { 0: margin, index } of text.slice(scalar.start, scalar.end).matchAll(LINE_WITH_RULE)) {
    const start = scalar.start + index + margin.length;
    const offset = fromFileOffset(scalar, start);
    const before = scalar.text.slice(Math.max(0, offset - 200), offset);
    if (/(?:^|\n)[ \t]*$/.test(before) || endsMidSentence(before, before.trimEnd().length)) continue;
    const marker = scalar.style === "folded" ? foldMarker(text, scalar) : undefined;
    const cause = marker ? "> joins" : "a value without | joins";
    context.report(
      "folded-content",
      marker ?? { start: scalar.start, end: start },
      `${cause} these rules into one line`,
      {
        help: "write the text as a | block, which keeps line breaks",
        fix: marker && replaceWith(marker, "|", "unsafe"),
      },
    );
    return true;
  }
  return false;
}

/** The `>` in the header above a folded block. */
function foldMarker(text: string, block: Span): Span | undefined {
  const header = lineStartAt(text, block.start - 1);
  const column = text.slice(header, block.start).search(/>[-+\d]*\s*(?:#.*\s*)?$/);
  return column < 0 ? undefined : { start: header + column, end: header + column + 1 };
}

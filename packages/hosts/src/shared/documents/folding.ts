import { replaceWith, type Body, type BodyUse, type FileContext, type ReadContext } from "@adl/model";
import {
  endsMidSentence,
  FileSlice,
  fromFileOffset,
  HOLE,
  lineStartAt,
  type MappedText,
  type Span,
  type YamlNode,
  type YamlScalar,
} from "@adl/parser";

const LINE_WITH_RULE = /\n[ \t]*(?=(?:WHEN|ALWAYS|NEVER|ASSERT|DEFINE|DESCRIPTION|REQUIRES|FOREACH)[ :(])/g;

/** Reads a prompt that is a value in a manifest. Its text is the value, even where YAML has joined its rules. */
export function readManifestBody(context: ReadContext, value: YamlNode, role: BodyUse["role"]): Body {
  const use: BodyUse = { role, format: "manifest" };
  if (value.kind !== "scalar") return context.readBody(new FileSlice(HOLE, value.start), use);
  return checkFolding(context, value) ? readAsPlainText(context, value, use) : context.readBody(value, use);
}

const RULES_OF_ANY_TEXT = new Set(["secret-in-prompt", "hidden-characters"]);

/** For a text that is not whole statements, in which the rules of ADL would only raise false alarms. */
export function readAsPlainText(context: ReadContext, content: MappedText, use: BodyUse): Body {
  const { findings } = context;
  const before = findings.length;
  const body = context.readBody(content, use);
  for (const finding of findings.splice(before)) if (RULES_OF_ANY_TEXT.has(finding.ruleId)) findings.push(finding);
  return body;
}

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
export function foldMarker(text: string, block: Span): Span | undefined {
  const header = lineStartAt(text, block.start - 1);
  const column = text.slice(header, block.start).search(/>[-+\d]*\s*(?:#.*\s*)?$/);
  return column < 0 ? undefined : { start: header + column, end: header + column + 1 };
}

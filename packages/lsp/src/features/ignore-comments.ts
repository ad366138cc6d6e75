import { isKustomization } from "@adl/hosts";
import { extensionOf, mayHaveFrontMatter, yamlStepsTo, type Diagnostic } from "@adl/model";
import {
  findFrontMatter,
  fromFileOffset,
  lineBreakOf,
  lineEndAt,
  lineStartAt,
  statementsAt,
  type TextEdit,
} from "@adl/parser";
import { blockAt, isScenario, type Block, type Document } from "../document.ts";

function commentAt({ file }: Document, start: number, comment: string): TextEdit {
  return { start, end: start, text: comment + lineBreakOf(file.text) };
}

function takesComments({ file }: Document): boolean {
  return extensionOf(file.path) !== ".json" && file.unreadable === undefined;
}

/**
 * The comment that silences a finding where it is, at a place from which it cannot reach a model. `key` names the field
 * whose whole text it then covers.
 */
export function ignoreHere(document: Document, { start, rule }: Diagnostic): (TextEdit & { key?: string }) | undefined {
  const { file, syntax } = document;
  if (!takesComments(document)) return undefined;
  const above = (offset: number): TextEdit => {
    const lineStart = lineStartAt(file.text, offset);
    const indent = /^[ \t]*/.exec(file.text.slice(lineStart, offset))?.[0] ?? "";
    return commentAt(document, lineStart, `${indent}# adl-ignore ${rule.id}`);
  };
  const block = blockAt(syntax, start);
  if (block && extensionOf(file.path) === ".adl") return takesCommentAbove(block, start) ? above(start) : undefined;
  const step = yamlStepsTo(syntax, start).findLast(({ parent, key, value }) => {
    const first = (key ?? value).start;
    const startsLine = /^[ \t]*(?:- +)?["']?$/.test(file.text.slice(lineStartAt(file.text, first), first));
    return parent.kind !== "scalar" && !parent.flow && startsLine && start <= Math.max(value.end, key?.end ?? 0);
  });
  return step && { ...above((step.key ?? step.value).start), ...(block && { key: step.key?.text }) };
}

/** In a fence a comment would be text. */
function takesCommentAbove(block: Block, fileOffset: number): boolean {
  const offset = fromFileOffset(block.content, fileOffset);
  if (!isScenario(block)) return statementsAt(block.tree.statements, offset).at(-1)?.kind !== "fence";
  return block.takesCommentAt(lineStartAt(block.text, offset));
}

export function ignoreInFile(document: Document, { rule }: Diagnostic): TextEdit | undefined {
  const { path, text } = document.file;
  if (!takesComments(document)) return undefined;
  const comment = `# adl-ignore-file ${rule.id}`;
  const frontMatter = mayHaveFrontMatter(path) ? findFrontMatter(text) : undefined;
  if (frontMatter) return frontMatter.closed ? commentAt(document, frontMatter.yaml.start, comment) : undefined;
  // At the top of a prompt's own file the model would read it, and in a chart's helpers nothing does.
  if (!/\.(?:adl|ya?ml)$/i.test(path) && !isKustomization(path)) return undefined;
  // `{{-` on the next line would pull that line's output into the comment.
  const isTrimmed = text.trimStart().startsWith("{{-");
  return isTrimmed ? afterActions(document, comment) : commentAt(document, 0, comment);
}

/** Before the first line that is not a Helm action. */
function afterActions(document: Document, comment: string): TextEdit | undefined {
  const first = document.syntax.documents[0]?.root?.start;
  const { text } = document.file;
  if (first === undefined || text.slice(lineStartAt(text, first), lineEndAt(text, first)).includes("{{-"))
    return undefined;
  return commentAt(document, lineStartAt(text, first), comment);
}

import { defineRule, isMarkdownPath, replaceWith, type Fix } from "@adl/model";
import { isEmpty, lineEndAt, lineStartAt, parseAdl, sliceOf, type Span, type Statement } from "@adl/parser";
import { lines } from "./examples.ts";

export const commentedRule = defineRule({
  id: "commented-rule",
  severity: "info",
  finds: "A rule behind # or in an HTML comment",
  why: "A prompt has no comments: the model gets every line, and may well follow this one. Headings are quiet, and so are scenarios, whose runner does skip a # line.",
  bad: lines("ALWAYS name the pod", "# NEVER restart a pod"),
  good: lines("# Answers", "ALWAYS name the pod"),
  body(body, report) {
    if (!body.isAdl || !body.context.isShown("commented-rule", "info")) return;
    const { text, tree, context } = body;
    const isMarkdown = isMarkdownPath(context.file.path);
    for (const block of blocksOf(text, tree.comments)) {
      const written = sliceOf(text, block);
      if (!KEYWORD.test(written) || (isMarkdown && isLaidOutAsHeading(text, block))) continue;
      const bare = written.replace(MARKERS, (marker) => " ".repeat(marker.length));
      for (const rule of rulesIn(bare, parseAdl(bare).statements)) {
        const span = { start: block.start + rule.start, end: block.start + rule.end };
        report(span, "the model still reads this rule, because a prompt has no comments", {
          help: "delete it to switch it off",
          fix: written.includes("<!--") ? undefined : deletion(text, span),
        });
      }
    }
  },
});

const KEYWORD = /\b(?:WHEN|ALWAYS|NEVER|ASSERT|FOREACH|DEFINE CONST)\b/;
/** A line with `##` stays a heading. */
const MARKERS = /^[ \t]*#(?!#)|<!--|-->/gm;
/** `# NEVER rules` names a section. */
const SECTION =
  /^(?:rules?|section|list|block|statements?|clauses?|checks|constraints|do(?: this| these| the following)?)?:?$/i;

/** Comment lines that follow each other, from the start of the first. */
function blocksOf(text: string, comments: readonly Span[]): Span[] {
  const blocks: { start: number; end: number }[] = [];
  for (const { start, end } of comments) {
    const last = blocks.at(-1);
    const line = lineStartAt(text, start);
    if (last && lineEndAt(text, last.end) + 1 === line) last.end = end;
    else blocks.push({ start: line, end });
  }
  return blocks;
}

function isLaidOutAsHeading(text: string, block: Span): boolean {
  const startsParagraph = /(?:^|\n)\s*\n$|^$/.test(text.slice(Math.max(0, block.start - 4), block.start));
  return startsParagraph && /^# (?!.*\bTHEN\b).*$/.test(sliceOf(text, block));
}

function rulesIn(text: string, statements: readonly Statement[]): Statement[] {
  return statements.flatMap((statement) => {
    if (!isRule(text, statement)) return rulesIn(text, statement.body);
    const before = text.slice(Math.max(0, statement.start - 200), statement.start);
    return /(?:^|\n)\s*(?:[-*] +)?$/.test(before) ? [statement] : [];
  });
}

function isRule(text: string, statement: Statement): boolean {
  if (statement.kind === "constant") return !isEmpty(statement.separator);
  if (statement.kind === "when") return statement.separator?.word === "THEN" || !isEmpty(statement.action);
  if (statement.kind !== "clause" || !/^(?:ALWAYS|NEVER|ASSERT)$/.test(statement.keyword.word)) return false;
  const words = sliceOf(text, statement.text);
  return !SECTION.test(words) && words !== words.toUpperCase();
}

function deletion(text: string, { start, end }: Span): Fix {
  const lineEnd = Math.min(text.length, lineEndAt(text, end) + 1);
  return replaceWith({ start: lineStartAt(text, start), end: lineEnd }, "", "unsafe", "Delete the rule");
}

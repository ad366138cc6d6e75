import type { Statement, Tree } from "../adl/ast.ts";
import { parseAdl } from "../adl/parse.ts";
import { textsOf, walk } from "../adl/walk.ts";
import { lineEndAt, lineStartAt } from "../text/lines.ts";
import { skipBlanks, sliceOf, type Span, type TextEdit } from "../text/span.ts";
import { SpanSet } from "../text/span-set.ts";
import { lineEdits, type FormatOptions } from "./lines.ts";
import { firstHarmless, shapeOf } from "./meaning.ts";

/** Anything that an author may have meant as a string. One that is not closed runs to the end of its statement. */
const STRING = /"(?:\\"|[^"])*"?|(`+)[^]*?(?:\1|$)|“[^”]*”?|(?<![\p{L}\d])['‘][^'’]*['’]?|\{\{[^]*?(?:\}\}|$)/gu;
const WIDE_GAP = /(?<=\S)(?:[ \t]{2,}|\t)(?=\S)/g;

/** The edits that give a prompt's whitespace its one spelling, in order. Its tree stays the same. */
export function formatPrompt(tree: Tree, options: FormatOptions): TextEdit[] {
  if (tree.overflow) return [];
  const { text } = tree;
  const kept: Span[] = [];
  const keywords: number[] = [];
  walk(tree.statements, (statement) => {
    for (const span of verbatimSpans(text, statement, options)) kept.push(span);
    if ("keyword" in statement) keywords.push(statement.keyword.start);
    if (statement.kind === "when" && statement.separator) keywords.push(statement.separator.start);
  });
  const verbatim = new SpanSet(kept);
  const mayApply = (edit: TextEdit): boolean => !verbatim.touches(edit) && options.allows?.(edit) !== false;
  const lines = lineEdits(text, options).filter(mayApply);
  const gaps = gapEdits(text, keywords).filter(mayApply);
  return firstHarmless(
    text,
    [[...lines, ...gaps], lines],
    (formatted) => shapeOf(parseAdl(formatted)) === shapeOf(tree),
  );
}

function verbatimSpans(text: string, statement: Statement, { container }: FormatOptions): Span[] {
  const { kind, start, end } = statement;
  if (kind === "fence") return [{ start: lineStartAt(text, start), end }];
  // In Markdown, indented prose may be a code block.
  if (container === "markdown" && kind === "prose" && /[ \t]/.test(text.charAt(start - 1))) {
    const next = skipBlanks(text, statement.text.end, text.length);
    return [{ start: lineStartAt(text, start), end: /[ \t]/.test(text.charAt(next - 1)) ? next : statement.text.end }];
  }
  if (kind === "constant") return [statement.value];
  if (kind === "include") return [statement.path];
  const runs = kind === "define" ? [{ start, end: statement.headEnd }] : textsOf(statement);
  const strings: Span[] = [];
  for (const run of runs) {
    const written = sliceOf(text, run);
    // An inch mark leaves it open which quotes are a pair.
    if (/\d"/.test(written) && written.split('"').length % 2 === 0)
      strings.push({ start: run.start + written.indexOf('"'), end: run.end });
    for (let found; (found = STRING.exec(written));)
      strings.push({ start: run.start + found.index, end: run.start + STRING.lastIndex });
  }
  return strings;
}

/** One space between words, from a keyword to the end of its line. Other lines may be laid out in columns. */
function gapEdits(text: string, keywords: readonly number[]): TextEdit[] {
  const ruleLines: Span[] = [];
  for (const keyword of keywords.toSorted((a, b) => a - b)) {
    if (keyword >= (ruleLines.at(-1)?.end ?? 0)) ruleLines.push({ start: keyword - 1, end: lineEndAt(text, keyword) });
  }
  const inRules = new SpanSet(ruleLines);
  const gaps = [...text.matchAll(WIDE_GAP)].map(({ 0: gap, index }) => ({
    start: index,
    end: index + gap.length,
    text: " ",
  }));
  return gaps.filter((gap) => inRules.touches(gap));
}

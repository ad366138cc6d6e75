// The formatter of prompts. It changes only whitespace, and meaning.ts gives the proof that the tree stays the same.

import type { Statement, Tree } from "../adl/ast.ts";
import { parseAdl } from "../adl/parse.ts";
import { textsOf, walk } from "../adl/walk.ts";
import { matchesAt } from "../text/cursor.ts";
import { lineStartAt } from "../text/lines.ts";
import { SpanSet } from "../text/span-set.ts";
import { skipBlanks, sliceOf, type Span, type TextEdit } from "../text/span.ts";
import { lineEdits, type FormatOptions } from "./lines.ts";
import { firstHarmless, shapeOf } from "./meaning.ts";

/** Anything that an author may have meant as a string. One that is not closed runs to the end of its statement. */
const STRING = /"(?:\\"|[^"])*"?|(`+)[^]*?(?:\1|$)|“[^”]*”?|(?<![\p{L}\d])['‘][^'’]*['’]?|\{\{[^]*?(?:\}\}|$)/gu;
const WIDE_GAP = /(?<=\S)(?:[ \t]{2,}|\t)(?=\S)/g;

/**
 * The edits that tidy the blanks of ADL's own syntax, in order. The tree stays the same. The author's words may hold a
 * pattern, a command or a sample with no quotes around it, so the blanks between them are left alone.
 */
export function formatPrompt(tree: Tree, options: FormatOptions): TextEdit[] {
  if (tree.overflow) return [];
  const { text } = tree;
  const kept: Span[] = [];
  const syntax: Span[] = [];
  const ownLines = new Set<number>();
  walk(tree.statements, (statement) => {
    for (const span of verbatimSpans(text, statement, options)) kept.push(span);
    const words = syntaxOf(statement).filter((word) => word.end > word.start);
    syntax.push(...words);
    const heads = statement.kind === "item" && followsOwnLine(text, statement.start, ownLines) ? [statement] : words;
    for (const { start } of heads) ownLines.add(indentStart(text, start));
  });
  const verbatim = new SpanSet(kept);
  const mayApply = (edit: TextEdit): boolean => !verbatim.touches(edit) && options.allows?.(edit) !== false;
  const lines = lineEdits(text, options, (line) => ownLines.has(line)).filter(mayApply);
  const gaps = gapEdits(text, syntax).filter(mayApply);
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

/** The keywords of a statement, and the name that it defines. */
function syntaxOf(statement: Statement): Span[] {
  if (statement.kind === "when")
    return [statement.keyword, ...(statement.separator?.word === "THEN" ? [statement.separator] : [])];
  if (statement.kind === "constant") return [statement.keyword, statement.name, statement.separator];
  if (statement.kind === "define") return [statement.keyword, statement.name];
  return "keyword" in statement ? [statement.keyword] : [];
}

function indentStart(text: string, at: number): number {
  while (text[at - 1] === " " || text[at - 1] === "\t") at--;
  return at;
}

/** A list right under a rule is ADL. Any other may be a sample: `- rm x` is also a line of a Makefile. */
function followsOwnLine(text: string, at: number, ownLines: ReadonlySet<number>): boolean {
  const start = indentStart(text, at);
  return text[start - 1] === "\n" && ownLines.has(lineStartAt(text, start - 1));
}

/** One space on each side of these words. */
function gapEdits(text: string, words: readonly Span[]): TextEdit[] {
  const starts = new Set(words.map(({ start }) => start));
  const ends = new Set(words.map(({ end }) => end));
  return [...text.matchAll(WIDE_GAP)]
    .map(({ 0: gap, index }) => ({ start: index, end: index + gap.length, text: " " }))
    .filter(({ start, end }) => ends.has(start) || (starts.has(end) && !followsMarker(text, start)));
}

/** The gap after a list's marker sets the column of what is nested in the item. */
function followsMarker(text: string, at: number): boolean {
  return matchesAt(/(?<=(?:^|\s)(?:[-*+•]|\d{1,3}[.)]))/y, text, at);
}

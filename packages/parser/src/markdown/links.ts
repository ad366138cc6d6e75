// The files that a Markdown text names, in links and in code spans.

import { parser } from "@lezer/markdown";
import { SpanSet } from "../text/span-set.ts";
import { sliceOf, type Span } from "../text/span.ts";

export interface NamedFile extends Span {
  /** Decoded, and without its anchor or query. */
  readonly path: string;
  readonly isLink: boolean;
}

/** Whatever may be a link's target. Only the Markdown parser can tell whether it is one. */
const TARGET = /\](?:\(\s*|: +)(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}))/dg;
/** A word with a slash and an extension. */
const PATH =
  /(?<![^\s`"'(=])(?:\$\{\w+\}|\{\w+\}|[\p{L}\p{N}_.-]{1,100})(?:\/[\p{L}\p{N}_.-]{1,100}){1,10}\.[A-Za-z]\w{0,9}(?=[\s`"')#])/gu;
const CODE_WITH_SLASH = /`[^`\n/]{0,200}\/[^`\n]{1,500}`/g;
const NOT_A_FILE = /^(?:[A-Za-z][\w+.-]*:|[#/~"'`[]|www\.)|[<>{}$*…|\uFDD0]|\.\.\./i;

/**
 * The relative links of a text, and the paths in its code spans; neither in code blocks or comments. Parsing costs far
 * more than searching, so it is done only if the search finds one that `isWanted`.
 */
export function filesNamedIn(text: string, isWanted: (file: NamedFile) => boolean): NamedFile[] {
  const wanted = [...possibleLinks(text), ...possiblePaths(text)].filter(isWanted);
  if (wanted.length === 0) return [];
  const targets = new Set<number>();
  const codeSpans: Span[] = [];
  let linkStart = 0;
  const end = wanted.reduce((furthest, file) => Math.max(furthest, file.end), 0);
  markdownUpTo(text, end).iterate({
    enter({ name, from, to }) {
      if (name === "InlineCode") codeSpans.push({ start: from, end: to });
      else if (/^(?:Link|Image|LinkReference)$/.test(name)) linkStart = from;
      // `handlers[0](event)` is a link to Markdown, but not to its author.
      else if (name === "URL" && !/[\w\]]/.test(text.charAt(linkStart - 1)))
        targets.add(from + Number(text[from] === "<"));
    },
  });
  const code = new SpanSet(codeSpans);
  return wanted
    .filter((file) => (file.isLink ? targets.has(file.start) : code.touches(file)))
    .sort((a, b) => a.start - b.start);
}

/** Blocks that start after the offset are not parsed. */
function markdownUpTo(text: string, offset: number): ReturnType<typeof parser.parse> {
  const parse = parser.startParse(text);
  parse.stopAt(offset);
  for (;;) {
    const tree = parse.advance();
    if (tree) return tree;
  }
}

function* possibleLinks(text: string): Generator<NamedFile> {
  if (!text.includes("]")) return;
  for (const { indices } of text.matchAll(TARGET)) {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0];
    const written = sliceOf(text, { start, end });
    if (!NOT_A_FILE.test(written)) yield { start, end, path: decoded(written.replace(/[#?].*/, "")), isLink: true };
  }
}

function* possiblePaths(text: string): Generator<NamedFile> {
  if (!text.includes("`")) return;
  const spans = new RegExp(CODE_WITH_SLASH);
  for (let span = spans.exec(text); span; span = spans.exec(text)) {
    for (const { 0: path, index } of span[0].matchAll(PATH))
      yield { start: span.index + index, end: span.index + index + path.length, path, isLink: false };
    // What was found may be the prose between two code spans.
    spans.lastIndex--;
  }
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function linksOf(text: string, isWanted: (path: string) => boolean = () => true): NamedFile[] {
  return filesNamedIn(text, ({ isLink, path }) => isLink && isWanted(path));
}

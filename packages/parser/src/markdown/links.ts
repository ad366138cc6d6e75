// The files that a Markdown text names, in links and in code spans.

import { parser } from "@lezer/markdown";
import { skim, type Skim } from "../adl/skim.ts";
import { Cursor } from "../text/cursor.ts";
import { SpanSet } from "../text/span-set.ts";
import { lastAtOrBefore, sliceOf, type Span } from "../text/span.ts";

export interface NamedFile extends Span {
  /** Decoded, and without its anchor or query. */
  readonly path: string;
  readonly isLink: boolean;
}

/** Whatever may be a link's target. Only the Markdown parser can tell whether it is one. */
const TARGET = /\](?:\(\s*|: +)(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}))/g;
const SEGMENT = String.raw`[\w.\u00c0-\u1fff\u3040-\ud7ff-]{1,100}`;
/** A word with a slash and an extension. */
const PATH = new RegExp(
  String.raw`(?<![^\s\x60"'(=])(?:\$\{\w+\}|\{\w+\}|${SEGMENT})(?:/${SEGMENT}){1,10}\.[A-Za-z]\w{0,9}(?=[\s\x60"')#])`,
  "g",
);
const CODE_WITH_SLASH = /`[^`\n/]{0,200}\/[^`\n]{1,500}`/g;
const NOT_A_FILE = /^(?:[A-Za-z][\w+.-]*:|[#/~"'`[]|www\.)|[<>{}$*…|\uFDD0]|\.\.\./i;

/**
 * The relative links of a text, and the paths in its code spans; neither in code blocks or comments. Parsing costs far
 * more than searching, so only the paragraphs are parsed in which the search finds one that `isWanted`.
 */
export function filesNamedIn(
  text: string,
  isWanted: (file: NamedFile) => boolean,
  { prose }: Skim = skim(text),
): NamedFile[] {
  const wanted = prose
    .flatMap((stretch) => [...possibleLinks(text, stretch), ...possiblePaths(text, stretch)])
    .filter(isWanted)
    .sort((a, b) => a.start - b.start);
  if (wanted.length === 0) return [];
  const starts = blockStartsIn(text, prose);
  let block: ParsedBlock | undefined;
  return wanted.filter((file) => {
    if (!block || file.start >= block.end) {
      const start = starts[lastAtOrBefore(starts, file.start)] ?? 0;
      block = parseBlock(text, { start, end: starts[lastAtOrBefore(starts, file.end - 1) + 1] ?? text.length });
    }
    return file.isLink ? block.targets.has(file.start) : block.code.touches(file);
  });
}

/** A line at the margin after a blank line, which Markdown reads the same whatever stands above it. */
const BLOCK_START = /\n[ \t]*\r?\n(?=\S)/g;

function blockStartsIn(text: string, prose: readonly Span[]): number[] {
  const cursor = new Cursor(text, BLOCK_START);
  const starts: number[] = [];
  for (const { start, end } of prose)
    for (let at = cursor.nextEnd(start); at <= end; at = cursor.nextEnd(at)) starts.push(at);
  return starts;
}

interface ParsedBlock extends Span {
  /** Where the target of each link starts. */
  readonly targets: ReadonlySet<number>;
  readonly code: SpanSet;
}

function parseBlock(text: string, { start, end }: Span): ParsedBlock {
  const block = text.slice(start, end);
  const targets = new Set<number>();
  const codeSpans: Span[] = [];
  let linkStart = 0;
  parser.parse(block).iterate({
    enter({ name, from, to }) {
      if (name === "InlineCode") codeSpans.push({ start: start + from, end: start + to });
      else if (/^(?:Link|Image|LinkReference)$/.test(name)) linkStart = from;
      // `handlers[0](event)` is a link to Markdown, but not to its author.
      else if (name === "URL" && !/[\w\]]/.test(block.charAt(linkStart - 1)))
        targets.add(start + from + Number(block[from] === "<"));
    },
  });
  return { start, end, targets, code: new SpanSet(codeSpans) };
}

function possibleLinks(text: string, stretch: Span): NamedFile[] {
  const words = sliceOf(text, stretch);
  const links: NamedFile[] = [];
  if (!words.includes("]")) return links;
  for (let match; (match = TARGET.exec(words));) {
    const [, bracketed, written = bracketed ?? ""] = match;
    const end = stretch.start + TARGET.lastIndex - Number(bracketed !== undefined);
    if (!NOT_A_FILE.test(written))
      links.push({ start: end - written.length, end, path: decoded(written.replace(/[#?].*/, "")), isLink: true });
  }
  return links;
}

function possiblePaths(text: string, stretch: Span): NamedFile[] {
  const words = sliceOf(text, stretch);
  const paths: NamedFile[] = [];
  if (!words.includes("/")) return paths;
  for (let span; (span = CODE_WITH_SLASH.exec(words));) {
    for (let match; (match = PATH.exec(span[0]));) {
      const start = stretch.start + span.index + match.index;
      paths.push({ start, end: start + match[0].length, path: match[0], isLink: false });
    }
    // What was found may be the prose between two code spans.
    CODE_WITH_SLASH.lastIndex--;
  }
  return paths;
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

/** A link has a bracket, and a path a slash. */
export function mayNameFiles(text: string): boolean {
  return text.includes("]") || text.includes("/");
}

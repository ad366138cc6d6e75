import type { Tree } from "../adl/ast.ts";
import { parseAdl } from "../adl/parse.ts";
import { walk } from "../adl/walk.ts";
import { Cursor } from "../text/cursor.ts";
import { lineEndAt, lineStartAt } from "../text/lines.ts";
import { SpanSet } from "../text/span-set.ts";
import type { Span } from "../text/span.ts";

export interface Link extends Span {
  /** Decoded, and without its anchor or query. */
  readonly path: string;
}

const CODE_OR_LINK =
  /(?<!`)(`+)(?!`)[^\n]{0,2000}?(?<!`)\1(?!`)|(?<![\w\\\]])\[[^[\]\n]{0,500}\]\( *(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}))(?: +["'][^\n]{0,200}?)? *\)|^ {0,3}\[[^\]^\n]{1,100}\]: +(\.{0,2}\/?[\w%./-]+\.\w+)[ \t\r]*$/dgm;
/** An indented block is code only under a paragraph; under a list item it is that item's own text. */
const INDENTED_CODE_OR_COMMENT =
  /^(?= {4}|\t)(?<=^(?![-*+] |\d+[.)] )\S.*\r?\n\r?\n)(?:(?: {4}|\t).*[\r\n]*){1,5000}|<!--[^]*?(?:-->|$(?![^]))/gm;
const NOT_A_FILE = /^(?:[A-Za-z][\w+.-]*:|[#/~]|(?:url|link|path|href)$)|[<>{}$*…\uFDD0]|\.\.\./i;

const LINK_MIDDLE = /\](?:\(|: )/g;

/** The relative links of a Markdown text, outside code. */
export function linksOf(text: string, tree?: Tree): Link[] {
  if (!text.includes("]")) return [];
  const links: Link[] = [];
  // A link lies within a line, and few lines have one.
  const middles = new Cursor(text, LINK_MIDDLE);
  for (let middle = middles.nextEnd(0); middle <= text.length;) {
    const [start, end] = [lineStartAt(text, middle - 1), lineEndAt(text, middle - 1)];
    addLinks(text.slice(start, end), start, links);
    middle = middles.nextEnd(end);
  }
  if (links.length === 0) return links;
  const code = new SpanSet(codeBlocksOf(text, tree ?? parseAdl(text)));
  return links.filter(({ start }) => !code.touches({ start, end: start + 1 }));
}

function addLinks(line: string, offset: number, links: Link[]): void {
  for (const match of line.matchAll(CODE_OR_LINK)) {
    const [start, end] = match.indices?.[2] ?? match.indices?.[3] ?? match.indices?.[4] ?? [0, 0];
    const written = line.slice(start, end);
    // In angle brackets, a word with no dot or slash is a blank to fill in.
    const isBlank = match[2] !== undefined && !/[./]/.test(written);
    if (written === "" || isBlank || NOT_A_FILE.test(written)) continue;
    links.push({ start: offset + start, end: offset + end, path: decoded(written.replace(/[#?].*/, "")) });
  }
}

function codeBlocksOf(text: string, tree: Tree): Span[] {
  const blocks: Span[] = [];
  walk(tree.statements, (node) => node.kind === "fence" && blocks.push(node));
  for (const { 0: block, index } of text.matchAll(INDENTED_CODE_OR_COMMENT))
    blocks.push({ start: index, end: index + block.length });
  return blocks;
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

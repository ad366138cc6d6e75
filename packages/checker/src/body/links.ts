import { parseAdl, walk, type Span, type Tree } from "@adl/parser";

export interface Link extends Span {
  /** Decoded, and without its anchor or query. */
  readonly path: string;
}

const CODE_OR_LINK =
  /(?<!`)(`+)(?!`)[^\n]{0,2000}?(?<!`)\1(?!`)|(?<![\w\\\]])\[[^[\]\n]{0,500}\]\( *(?:<([^<>\n]{1,500})>|((?:[^\s()]|\([^\s()]{0,100}\)){1,500}))(?: +["'][^\n]{0,200}?)? *\)|^ {0,3}\[[^\]^\n]{1,100}\]: +(\.{0,2}\/?[\w%./-]+\.\w+)[ \t\r]*$/dgm;
/** An indented block is code only under a paragraph; under a list item it is that item's own text. */
const INDENTED_CODE_OR_COMMENT =
  /^(?= {4}|\t)(?<=^(?![-*+] |\d+[.)] )\S.*\r?\n\r?\n)(?:(?: {4}|\t).*[\r\n]*){1,5000}|^> ?```[^]*?(?:^> ?```|\n(?!>)|$(?![^]))|<!--[^]*?(?:-->|$(?![^]))/gm;
const NOT_A_FILE = /^(?:[A-Za-z][\w+.-]*:|[#/~]|(?:url|link|path|href)$)|[<>{}$*…\uFDD0]|\.\.\./i;

/** The relative links of a Markdown text, outside code. */
export function linksOf(text: string, tree?: Tree): Link[] {
  if (!text.includes("](") && !text.includes("]: ")) return [];
  const fences: Span[] = [];
  walk((tree ?? parseAdl(text)).statements, (node) => node.kind === "fence" && fences.push(node));
  for (const { 0: block, index } of text.matchAll(INDENTED_CODE_OR_COMMENT))
    fences.push({ start: index, end: index + block.length });
  fences.sort((a, b) => a.start - b.start);
  const links: Link[] = [];
  let fence = 0;
  for (const match of text.matchAll(CODE_OR_LINK)) {
    const [start, end] = match.indices?.[2] ?? match.indices?.[3] ?? match.indices?.[4] ?? [0, 0];
    while ((fences[fence]?.end ?? Infinity) <= match.index) fence++;
    const written = text.slice(start, end);
    // In angle brackets, a word with no dot or slash is a blank to fill in.
    const isBlank = match[2] !== undefined && !/[./]/.test(written);
    if (written === "" || isBlank || NOT_A_FILE.test(written) || (fences[fence]?.start ?? Infinity) <= start) continue;
    links.push({ start, end, path: decoded(written.replace(/[#?].*/, "")) });
  }
  return links;
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

import { matchesAt } from "./text/cursor.ts";
import { FileSlice, type MappedText } from "./text/mapped.ts";
import type { Span } from "./text/span.ts";

export interface FrontMatter {
  /** The YAML between the two `---` lines. */
  readonly yaml: Span;
  readonly closed: boolean;
  /** Where the line after the closing `---` starts. */
  readonly end: number;
}

const OPENING = /(?:[ \t]*\r?\n)*---[ \t]*\r?\n/y;
const CLOSING = /^---[ \t]*(?:\r?\n|$)/gm;

export function findFrontMatter(text: string): FrontMatter | undefined {
  if (!matchesAt(OPENING, text, 0)) return undefined;
  const start = OPENING.lastIndex;
  CLOSING.lastIndex = start;
  const closing = CLOSING.exec(text);
  return {
    yaml: { start, end: closing?.index ?? text.length },
    closed: closing !== null,
    end: closing ? CLOSING.lastIndex : text.length,
  };
}

/** Everything after the front matter, less leading blank lines. */
export function bodyAfter(text: string, frontMatter: FrontMatter | undefined): MappedText {
  let start = frontMatter?.end ?? 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === "\n") start = at + 1;
    else if (character !== " " && character !== "\t" && character !== "\r") break;
  }
  return new FileSlice(text.slice(start), start);
}

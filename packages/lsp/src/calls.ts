import type { Catalogue, Tool } from "@adl/model";

/** The call whose parentheses the cursor is in. It is read from the text, since the tree has only finished calls. */
export interface OpenCall {
  readonly tool: Tool;
  /** The named arguments before the one under the cursor. */
  readonly given: readonly string[];
  /** The argument whose value the cursor is in. */
  readonly argument: string | undefined;
  /** What is typed so far of the argument's name, or of its value. */
  readonly typed: string;
}

const REACH = 2000;
const CALL_START = /([A-Za-z_][\w-]*)\(/g;
const PIECE = /"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'|[()[\]{},]|\n\s*(?:\n|[A-Z]{4,}\b)/g;
const NAMED = /^\s*([\w-]+)\s*[=:]\s*/;

export function openCallAt(text: string, offset: number, catalogue: Catalogue): OpenCall | undefined {
  const before = text.slice(Math.max(0, offset - REACH), offset);
  for (const { 0: opening, 1: name = "", index } of [...before.matchAll(CALL_START)].reverse()) {
    const [tool] = catalogue.named(name);
    const pieces = tool && splitArguments(before.slice(index + opening.length));
    if (!pieces) continue;
    const last = pieces.pop() ?? "";
    const named = NAMED.exec(last);
    return {
      tool,
      given: pieces.flatMap((piece) => NAMED.exec(piece)?.[1] ?? []),
      argument: named?.[1],
      typed: named ? last.slice(named[0].length) : last.trimStart(),
    };
  }
  return undefined;
}

/** Nothing if the call has closed, or a blank line or a new statement has begun. */
function splitArguments(text: string): string[] | undefined {
  const pieces: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    if ("([{".includes(piece)) depth++;
    else if (")]}".includes(piece)) depth--;
    if (depth < 0 || piece.startsWith("\n")) return undefined;
    if (piece !== "," || depth > 0) continue;
    pieces.push(text.slice(start, index));
    start = index + 1;
  }
  return [...pieces, text.slice(start)];
}

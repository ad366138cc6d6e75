import { Cursor } from "../text/cursor.ts";
import { quotedEnd } from "../text/quotes.ts";
import { isWordCode } from "../text/span.ts";
import type { Inline, Text } from "./ast.ts";
import { parseCall } from "./calls.ts";

const TRIGGER = /[-_("`“$<]/g;
const PLACEHOLDER = /\$\{([^{}\n]{0,80})\}/y;
const BLANK = /<([A-Za-z][^<>\n]{0,120})>/y;
const HYPHEN = 45;
const LONGEST_TOOL_NAME = 128;
const NO_INLINES: readonly Inline[] = [];

/** Finds the strings, code spans, placeholders, names and calls of each run of text, in the order of the source. */
export class InlineReader {
  private readonly triggers: Cursor;
  private found: Inline[] | undefined;
  private codeEnd = 0;
  private stringEnd = 0;

  constructor(private readonly text: string) {
    this.triggers = new Cursor(text, TRIGGER);
  }

  read(start: number, end: number): Text {
    let from = start;
    for (let at = this.triggers.nextEnd(from) - 1; at < end; at = this.triggers.nextEnd(from) - 1) {
      from = Math.max(at + 1, this.readAt(at, from, end));
    }
    const inlines = this.found ?? NO_INLINES;
    this.found = undefined;
    return { start, end, inlines };
  }

  private add(inline: Inline): void {
    (this.found ??= []).push(inline);
  }

  /** Gives the offset to go on from. Calls and names count inside code spans; only placeholders count in strings. */
  private readAt(at: number, from: number, limit: number): number {
    const character = this.text[at];
    if (character === "$") return this.placeholder("placeholder", PLACEHOLDER, at, limit);
    if (character === "<") return this.placeholder("blank", BLANK, at, limit);
    if (at < this.stringEnd) return at;
    if (character === "-" || character === "_" || character === "(") return this.word(at, from, limit);
    const isCode = character === "`";
    if (isCode && at < this.codeEnd) return at;
    const end = quotedEnd(this.text, at, at < this.codeEnd ? this.codeEnd : limit);
    if (end < 0) return at;
    this.add({ kind: isCode ? "code" : "string", start: at, end });
    if (isCode) this.codeEnd = end;
    else this.stringEnd = end;
    return at;
  }

  private placeholder(kind: "placeholder" | "blank", pattern: RegExp, at: number, limit: number): number {
    pattern.lastIndex = at;
    const name = pattern.exec(this.text)?.[1];
    if (name === undefined || pattern.lastIndex > limit) return at;
    this.add({ kind, start: at, end: pattern.lastIndex, name });
    return pattern.lastIndex;
  }

  private word(at: number, from: number, limit: number): number {
    const { text } = this;
    let start = at;
    while (start > from && isWordCode(text.charCodeAt(start - 1))) start--;
    if (start === at) return at;
    let end = at;
    while (end < limit) {
      const code = text.charCodeAt(end);
      if (!isWordCode(code) && !(code === HYPHEN && isWordCode(text.charCodeAt(end + 1)))) break;
      end++;
    }
    if (text[end] === "(" && text[start - 1] === ".") start = dottedStart(text, start);
    if (isPartOfPath(text, start, end)) return end;
    const call = text[end] === "(" ? parseCall(text, start, end, limit) : undefined;
    if (call) {
      this.add(call);
      return call.end;
    }
    if (end > at) this.add({ kind: "name", start, end, name: text.slice(start, end) });
    return end;
  }
}

/** A tool's name may have dots, as `admin.find` has. This gives where it starts, from where its last part does. */
function dottedStart(text: string, last: number): number {
  const before = text.slice(Math.max(0, last - LONGEST_TOOL_NAME), last);
  const { length } = /(?<![\w.-])(?:[A-Za-z_][\w-]*\.)+$/.exec(before)?.[0] ?? "";
  return length < LONGEST_TOOL_NAME ? last - length : last;
}

/** A piece of a path, a host name, a flag, a glob or a longer word is not a name of its own. */
function isPartOfPath(text: string, start: number, end: number): boolean {
  const before = text.charAt(start - 1);
  const after = text.charAt(end);
  if (before === "/" || before === "." || before === "-" || before === "@" || before === "=") return true;
  if (after === "/" || after === "-" || after === "=" || (after === "*" && before !== "*")) return true;
  if (after === "." && isWordCode(text.charCodeAt(end + 1))) return true;
  return isAccentedOrHole(before) || isAccentedOrHole(after);
}

function isAccentedOrHole(character: string): boolean {
  return character >= "\u00c0" && /[\u00c0-\u024f\uFDD0]/.test(character);
}

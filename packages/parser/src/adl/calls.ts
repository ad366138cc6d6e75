// Finds where a call ends. Its arguments are parsed only if they are asked for, as they are for a tool with a schema.

import type { Argument, Call } from "./ast.ts";
import { CALL_STRING, DEEPEST_VALUE, LONGEST_CALL, parseArguments } from "./call-grammar.ts";

class LazyCall implements Call {
  readonly kind = "call";
  readonly name: string;
  private parsed: Pick<Call, "arguments" | "partial"> | undefined;

  constructor(
    private readonly source: string,
    readonly start: number,
    private readonly open: number,
    readonly end: number,
  ) {
    this.name = source.slice(start, open);
  }

  get arguments(): readonly Argument[] {
    return this.parse().arguments;
  }

  get partial(): boolean {
    return this.parse().partial;
  }

  private parse(): Pick<Call, "arguments" | "partial"> {
    return (this.parsed ??= parseArguments(this.source, { start: this.open + 1, end: this.end - 1 }));
  }
}

/** The last alternative is a string that is never closed. */
const BRACKET_OR_STRING = new RegExp(String.raw`[()[\]{}]|${CALL_STRING}|"|(?<!\w)'`, "g");

/** Reads `name(a="x", b=2)`, where `open` is the parenthesis. Gives nothing if it is never closed. */
export function parseCall(text: string, start: number, open: number, textEnd: number): Call | undefined {
  const rest = text.slice(open, Math.min(textEnd, open + LONGEST_CALL));
  let depth = 0;
  BRACKET_OR_STRING.lastIndex = 0;
  for (let found = BRACKET_OR_STRING.exec(rest)?.[0]; found; found = BRACKET_OR_STRING.exec(rest)?.[0]) {
    if (found.length > 1) continue;
    if (found === '"' || found === "'") return undefined;
    depth += "([{".includes(found) ? 1 : -1;
    if (depth > DEEPEST_VALUE + 1) return undefined;
    if (depth === 0)
      return found === ")" ? new LazyCall(text, start, open, open + BRACKET_OR_STRING.lastIndex) : undefined;
  }
  return undefined;
}

/** A call as far as it has been typed. */
export interface OpenCall {
  readonly name: string;
  /** The named arguments before the last. */
  readonly given: readonly string[];
  /** The argument whose value is being typed. */
  readonly argument: string | undefined;
  /** What there is so far of that value, or else of an argument's name. */
  readonly typed: string;
}

/** The calls that are still open at the end of a text, innermost first. Each is closed, and then read as any other. */
export function openCalls(written: string): OpenCall[] {
  const text = written.slice(-LONGEST_CALL);
  return [...text.matchAll(/(?<![\w.-])[A-Za-z_][\w.-]*\(/g)].reverse().flatMap(({ 0: opening, index }) => {
    for (const closed of [`${text}x)`, `${text}x")`]) {
      const call = parseCall(closed, index, index + opening.length - 1, closed.length);
      if (call?.end !== closed.length) continue;
      const last = call.arguments.find(({ end }) => end > text.length);
      const given = call.arguments.filter((each) => each !== last).map(({ name }) => name);
      const typed = last ? text.slice(last.value.start) : (/(?<![\w-])[\w-]*$/.exec(text)?.[0] ?? "");
      return [{ name: call.name, given, argument: last?.name, typed }];
    }
    return [];
  });
}

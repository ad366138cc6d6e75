import { hasHole } from "../text/hole.ts";
import { skipBlanks, trimBlanks } from "../text/span.ts";
import type { Argument, Call, Value, ValueType } from "./ast.ts";

const MAX_DEPTH = 16;
const MAX_LENGTH = 4000;
const ARGUMENT_NAME = /([A-Za-z_][\w.-]*)\??[ \t]*(?:=(?![=~])|:(?=\s))\s*/y;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const NO_VALUES: readonly Value[] = [];

/** Reads `name(a="x", b=2)`, where `open` is the parenthesis. Gives nothing if it is never closed. */
export function parseCall(text: string, start: number, open: number, textEnd: number): Call | undefined {
  const limit = Math.min(textEnd, open + MAX_LENGTH);
  const named: Argument[] = [];
  let partial = false;
  for (let at = skipBlanks(text, open + 1, limit); at < limit;) {
    if (text[at] === ")")
      return { kind: "call", start, end: at + 1, name: text.slice(start, open), arguments: named, partial };
    ARGUMENT_NAME.lastIndex = at;
    const name = ARGUMENT_NAME.exec(text)?.[1];
    const valueStart = name === undefined ? at : ARGUMENT_NAME.lastIndex;
    const end = elementEnd(text, valueStart, limit);
    if (end < 0 || (text[end] !== "," && text[end] !== ")")) return undefined;
    if (name === undefined) partial = true;
    else {
      const value = parseValue(text, valueStart, end);
      named.push({ name, start: at, end: value.end, value });
    }
    at = skipBlanks(text, text[end] === "," ? end + 1 : end, limit);
  }
  return undefined;
}

/** The comma or closing bracket that ends the element at `start`, or -1. */
function elementEnd(text: string, start: number, limit: number): number {
  let depth = 0;
  for (let at = start; at < limit; at++) {
    const character = text.charAt(at);
    if (character === '"' || (character === "'" && !/\w/.test(text.charAt(at - 1)))) {
      at = stringEnd(text, at, limit) - 1;
      if (at < 0) return -1;
    } else if (character === "(" || character === "[" || character === "{") {
      if (++depth > MAX_DEPTH) return -1;
    } else if (character === ")" || character === "]" || character === "}") {
      if (depth-- === 0) return at;
    } else if (character === "," && depth === 0) return at;
  }
  return -1;
}

function stringEnd(text: string, open: number, limit: number): number {
  const quote = text.charCodeAt(open);
  for (let at = open + 1; at < limit; at++) {
    const code = text.charCodeAt(at);
    if (code === quote) return at + 1;
    if (code === 92) at++;
  }
  return -1;
}

export function parseValue(text: string, start: number, limit: number): Value {
  const end = trimBlanks(text, start, limit);
  const opener = text.charAt(start);
  if ((opener === '"' || opener === "'") && stringEnd(text, start, end) === end) {
    const content = text.slice(start + 1, end - 1);
    return { type: isStandIn(content) ? "hole" : "string", start, end, text: content, items: NO_VALUES };
  }
  const written = text.slice(start, end);
  const isBracketed = end > start && CLOSERS[opener] === text[end - 1];
  const type = isBracketed ? bracketedType(written) : bareType(written);
  return { type, start, end, text: written, items: type === "array" ? parseItems(text, start + 1, end) : NO_VALUES };
}

function parseItems(text: string, start: number, limit: number): Value[] {
  const items: Value[] = [];
  for (let at = skipBlanks(text, start, limit); at < limit - 1;) {
    const end = elementEnd(text, at, limit);
    if (end < 0) break;
    items.push(parseValue(text, at, end));
    at = skipBlanks(text, end + 1, limit);
  }
  return items;
}

function isStandIn(content: string): boolean {
  return /<[^<>]+>|\$\{|\{\{|^(?:\.\.\.|…|[A-Z]|\$\w+|\{\w+\})$/.test(content) || hasHole(content);
}

function bracketedType(written: string): ValueType {
  if (/^(?:\(|.\s*(?:\.\.\.|…)\s*.$|\{+[\w. ]+\}+$)/.test(written)) return "hole";
  return written.startsWith("[") ? "array" : "object";
}

function bareType(written: string): ValueType {
  if (/^[-+]?\d+$/.test(written)) return "integer";
  if (/^[-+]?\d*\.\d+$/.test(written)) return "number";
  if (/^(?:true|false|True|False)$/.test(written)) return "boolean";
  if (/^(?:null|None)$/.test(written)) return "null";
  return /^[A-Za-z_][\w-]+$/.test(written) ? "word" : "hole";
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
  const text = written.slice(-MAX_LENGTH);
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

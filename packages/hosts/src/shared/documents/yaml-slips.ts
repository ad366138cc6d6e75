// Says what is wrong with front matter in its author's terms, and mends what can have only one meaning. People write it
// as `key: any text`, so it is taken one field at a time.

import { replaceWith, type Details } from "@adl/model";
import {
  lineEndAt,
  parseYamlDocument,
  sliceOf,
  trimSpan,
  type Span,
  type TextEdit,
  type YamlProblem,
} from "@adl/parser";

/** The kinds are those that loaders tell apart. */
const YAML_SLIPS = [
  /** `: ` in a value on one line, under a key of one word. */
  "colon",
  /** The same under a nested or hyphenated key. */
  "inner-colon",
  /** A colon in the first line of a value that wraps, or at its end. */
  "wrapped-colon",
  /** A value that starts with [, {, @ or a backtick. */
  "bracket-start",
  /** Any other value that only lacks its quotes. */
  "unquoted",
  "tab-indent",
  "unclosed",
  "malformed",
] as const;

export type YamlSlip = (typeof YAML_SLIPS)[number];

export function isYamlSlip(quirk: string): quirk is YamlSlip {
  return YAML_SLIPS.some((slip) => slip === quirk);
}

export interface Slip extends Span, Pick<Details, "help" | "fix"> {
  readonly quirk: YamlSlip;
  readonly fact: string;
  /** Make the field valid, where its meaning is not in doubt. */
  readonly repairs?: readonly TextEdit[] | undefined;
}

const KEY_LINE = /^([ \t]*)([A-Za-z_][\w.-]*):(?=\s|$)[ \t]*/gm;
/** These hold prose, so brackets in them are no list. */
const PROSE_KEY =
  /^(?:description|short-description|name|title|when_to_use|argument-hint|compatibility|welcomeMessage)$/;
/** A field that has lost its line break or gained an indent. */
const SWALLOWED_KEY =
  /(?:(?:\n[ \t]*|[^\s\w-])(license|origin|version|metadata|model|allowed-tools|argument-hint)|(disable-model-invocation|user-invocable|disallowed-tools)):(?=\s)/;
const IN_QUOTES = "Put the value in quotes";

interface Field {
  readonly key: string;
  readonly isNested: boolean;
  /** From the key to the next one. */
  readonly extent: Span;
  readonly value: Span;
}

/** Empty if no single field is to blame. */
export function slipsIn(text: string, yaml: Span): Slip[] {
  return fieldsIn(text, yaml)
    .flatMap((field) => slipOf(text, field) ?? [])
    .concat(tabsIn(text, yaml));
}

/** Each key that has its value on its own line. What is indented further belongs to that value. */
function fieldsIn(text: string, yaml: Span): Field[] {
  const starts: { key: string; indent: number; start: number; valueStart: number; isParent: boolean }[] = [];
  for (const { 0: head, 1: margin = "", 2: key = "", index } of sliceOf(text, yaml).matchAll(KEY_LINE)) {
    const last = starts.at(-1);
    if (last && !last.isParent && margin.length > last.indent) continue;
    const valueStart = yaml.start + index + head.length;
    const isParent = /^[\r\n#]?$/.test(text.charAt(valueStart));
    starts.push({ key, indent: margin.length, start: yaml.start + index + margin.length, valueStart, isParent });
  }
  return starts.flatMap(({ key, indent, start, valueStart, isParent }, at) => {
    const next = starts[at + 1];
    const rest = text.slice(valueStart, next ? next.start - next.indent : yaml.end);
    // Comments below a value, and the next item of a list around it, are no part of it.
    const length = rest.search(indent > 0 ? /\n[ \t]*(?:#|- )/ : /\n#/);
    const value = trimSpan(text, valueStart, valueStart + (length < 0 ? rest : rest.slice(0, length)).trimEnd().length);
    return isParent ? [] : [{ key, isNested: indent > 0, extent: { start, end: value.end }, value }];
  });
}

function slipOf(text: string, { key, isNested, extent, value }: Field): Slip | undefined {
  if (!parseYamlDocument(text, extent).problems.some(({ kind }) => kind === "syntax")) return undefined;
  const written = sliceOf(text, value);
  const outside = /\n(?=\S)/.exec(written);
  if (outside && !/^["'[{]/.test(written)) return outsideLine(text, key, value.start + outside.index + 1);
  if (/^[|>][-+\d]*[ \t\r]*\n/.test(written)) return undefined;
  const line = restOfLine(text, value.start);
  if (/^["']/.test(written)) return badQuotes(text, key, value, line);

  const isProse = PROSE_KEY.test(key);
  if (/^[[{]/.test(written) && !isProse) return undefined;
  const [first] = /^(?:[@`*&!%[\]{},|>]|[-?](?=\s))/.exec(written) ?? [];
  const colon = written.search(/:(?=\s|$)/);
  if (first === undefined && colon < 0) return undefined;
  const isOneLine = line.end >= value.end;
  let quirk: YamlSlip = "unquoted";
  if (colon >= 0 && value.start + colon < line.end) {
    const isSimpleKey = !isNested && /^\w+$/.test(key);
    if (isOneLine && written.includes(": ")) quirk = isSimpleKey ? "colon" : "inner-colon";
    else if (isSimpleKey) quirk = "wrapped-colon";
  } else if (isOneLine && /^[[{@`]/.test(written)) quirk = "bracket-start";
  const swallowed = SWALLOWED_KEY.exec(written);
  if (swallowed) {
    const other = swallowed[1] ?? swallowed[2] ?? "";
    const end = value.start + swallowed.index + swallowed[0].length - 1;
    const help = `start ${other} on a line of its own, in line with ${key}; or put the ${key} in quotes`;
    // Read as text, a restriction would be lost.
    const repairs = swallowed[2] === undefined ? quotesAround(written, value) : undefined;
    return {
      quirk,
      ...restOfLine(text, end),
      fact: `the field ${other} stands inside the ${key}`,
      help,
      repairs,
    };
  }
  return {
    ...(first === undefined ? restOfLine(text, value.start + colon) : line),
    quirk,
    fact: `a value that ${first === undefined ? 'holds ": "' : `starts with ${first}`} must be in quotes`,
    help: `put the ${key} in quotes`,
    // After a #, the rest may have been meant as a comment.
    fix: replaceWith(value, inQuotes(written), isProse && !/\s#/.test(written) ? "safe" : "unsafe", IN_QUOTES),
    repairs: quotesAround(written, value),
  };
}

function restOfLine(text: string, start: number): Span {
  return trimSpan(text, start, lineEndAt(text, start));
}

/** Insertions only, so that each character keeps its place in the file. */
function quotesAround(written: string, { start }: Span): TextEdit[] {
  const offsets = [0, ...[...written.matchAll(/'/g)].map(({ index }) => index), written.length];
  return offsets.map((at) => ({ start: start + at, end: start + at, text: "'" }));
}

/** With the kind of quote that needs no escape, if there is one. Line breaks fold in quotes as they do outside. */
function inQuotes(text: string): string {
  if (!/["\\]/.test(text)) return `"${text}"`;
  return `'${text.replaceAll("'", "''")}'`;
}

function outsideLine(text: string, key: string, start: number): Slip {
  const line = restOfLine(text, start);
  if (/^[\w-]+:\S/.test(sliceOf(text, line)) && !/^\w+:\/\//.test(sliceOf(text, line)))
    return { ...line, quirk: "malformed", fact: "this key has no space after its colon", help: "add one" };
  return {
    ...line,
    quirk: "malformed",
    fact: `this line is outside the ${key}`,
    help: "indent it, or join it to the line above",
    fix: replaceWith({ start, end: start }, "  ", "unsafe", "Indent the line"),
  };
}

function badQuotes(text: string, key: string, value: Span, line: Span): Slip {
  const written = sliceOf(text, value);
  const mark = written.charAt(0);
  const slip = (fact: string, help: string, meant: string): Slip => ({
    ...line,
    quirk: "malformed",
    fact,
    help,
    fix: line.end < value.end ? undefined : replaceWith(value, inQuotes(meant), "unsafe", IN_QUOTES),
  });
  if (!written.includes(mark, 1))
    return slip(`the ${mark} that opens the ${key} is never closed`, `end the ${key} with ${mark}`, written.slice(1));
  if (!written.endsWith(mark))
    return slip(`the ${key} goes on after its closing ${mark}`, `put the whole ${key} in quotes`, written);
  const inner = written.slice(1, -1);
  if (inner.replaceAll(mark === '"' ? '\\"' : "''", "").includes(mark))
    return slip(`a ${mark} inside the ${key} ends it early`, `write ${mark === '"' ? '\\"' : "''"} for each`, inner);
  return slip('a \\ between " quotes starts an escape, and this one is none', "use ' quotes, or write \\\\", inner);
}

function tabsIn(text: string, yaml: Span): Slip[] {
  const repairs = [...sliceOf(text, yaml).matchAll(/^\t+(?=\S)/gm)].map(({ 0: tabs, index }) => ({
    start: yaml.start + index,
    end: yaml.start + index + tabs.length,
    text: "  ".repeat(tabs.length),
  }));
  const [first] = repairs;
  if (!first) return [];
  const fix = { title: "Indent with spaces", safe: false, edits: repairs };
  const fact = "this line is indented with a tab";
  return [{ start: first.start, end: first.end, quirk: "tab-indent", fact, help: "indent with spaces", fix, repairs }];
}

export function isSlip(problem: YamlProblem): problem is YamlProblem & Slip {
  return "quirk" in problem;
}

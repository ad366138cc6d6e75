// Reads a scenario as Kubemoot's fitness runner does, which is by substrings and not by a grammar. scenario/ compares this
// reading with what the author wrote.

import { Balance, lineEndAt, type Span } from "@adl/parser";
import { goTrim, trimEndOf, trimStartOf } from "./go-text.ts";
import { readMarkdownScenario } from "./markdown.ts";
import type { RunnerLine, RunnerStatement } from "./statements.ts";

/** A scenario exactly as Kubemoot's fitness runner reads it, misreadings included. */
export interface RunnerReading {
  readonly form: "adl" | "markdown";
  readonly statements: readonly RunnerStatement[];
}

export function runnerLines(text: string): RunnerLine[] {
  const lines: RunnerLine[] = [];
  for (let start = 0; start < text.length;) {
    const end = lineEndAt(text, start);
    const raw = text.slice(start, end);
    const trimmed = goTrim(raw);
    const first = start + (trimmed ? raw.indexOf(trimmed) : 0);
    lines.push({ start: first, end: first + trimmed.length, text: trimmed, indented: /^[ \t]/.test(raw) });
    start = end + 1;
  }
  return lines;
}

export function isAdlLine(line: RunnerLine): boolean {
  return /^(?:ASSERT\(|DEFINE CONST|DESCRIPTION )/.test(line.text);
}

/** With `bom`, the text is read as if the byte order mark of its file still stood before it. */
export function readAsRunner(text: string, bom = false): RunnerReading {
  const lines = runnerLines(text);
  const [first] = lines;
  if (bom && first) lines[0] = { ...first, text: `\uFEFF${first.text}`, indented: false };
  const isMarkdown = !lines.some(isAdlLine) && lines.some((line) => /^(?:# |```)/.test(line.text));
  if (isMarkdown) return { form: "markdown", statements: readMarkdownScenario(lines) };
  return { form: "adl", statements: joinLines(lines).map(readStatement) };
}

function joinLines(lines: readonly RunnerLine[]): (Span & { text: string })[] {
  const joined: { start: number; end: number; text: string }[] = [];
  let open: (typeof joined)[number] | undefined;
  let balance = new Balance();
  for (const { start, end, text, indented } of lines) {
    if (open && (balance.isOpen || (indented && text !== ""))) {
      open.text += ` ${text}`;
      if (text !== "") open.end = end;
    } else if (text === "" || text.startsWith("#")) open = undefined;
    else {
      joined.push((open = { start, end, text }));
      balance = new Balance();
    }
    if (open) balance.add(text, 0, text.length);
  }
  return joined;
}

function readStatement({ start, end, text }: Span & { text: string }): RunnerStatement {
  const rest = (prefix: string): string | undefined =>
    text.startsWith(prefix) ? text.slice(prefix.length) : undefined;
  const description = rest("DESCRIPTION ");
  if (description !== undefined) return { start, end, kind: "description", name: "", value: goTrim(description) };
  const assertion = rest("ASSERT(");
  if (assertion !== undefined)
    return { start, end, kind: "assertion", name: "", value: goTrim(trimEndOf(assertion, ")")) };
  const constant = rest("DEFINE CONST ") ?? "";
  const as = constant.indexOf(" AS ");
  if (as < 0) return { start, end, kind: "ignored", name: "", value: text };
  const value = trimStartOf(trimEndOf(goTrim(constant.slice(as + 4)), '"'), '"');
  return { start, end, kind: "constant", name: goTrim(constant.slice(0, as)), value };
}

/** The definition that counts: the last one. */
export function runnerConstant(reading: RunnerReading, name: string): RunnerStatement | undefined {
  return reading.statements.findLast((statement) => statement.kind === "constant" && statement.name === name);
}

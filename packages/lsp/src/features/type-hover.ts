// The hovers that show types: a subject with its uses, and the table that a rule is a row of.

import { inspectTableAt, layoutOf } from "@adl/checker";
import { fileNameOf, type Location, type ParsedBody, type SubjectSymbol } from "@adl/model";
import { lineEndAt, lineStartAt } from "@adl/parser";
import type { MarkupContent } from "vscode-languageserver/node";
import { holderOf, type Document } from "../document.ts";
import { counted, markdown, plain } from "../markup.ts";
import { positionOf } from "../positions.ts";

const MOST_USES = 8;
const LONGEST_USE = 80;

export function describePlace(document: Document, { file, start }: Location): string {
  const line = positionOf(file, start).line + 1;
  return file.path === document.file.path ? `line ${line}` : `${fileNameOf(file.path)}:${line}`;
}

/** The line of a use, up to its THEN. */
function conditionAt({ file: { text }, start }: Location): string {
  const [condition = ""] = text.slice(lineStartAt(text, start), lineEndAt(text, start)).trim().split(" THEN");
  return condition.length > LONGEST_USE ? `${condition.slice(0, LONGEST_USE)}…` : condition;
}

function describeOrigin(document: Document, { origin, tool, type, definitions: [first] }: SubjectSymbol): string {
  if (tool !== undefined) return `From the schema of ${tool}.`;
  if (first && origin !== "uses") return `Given at ${describePlace(document, first)}.`;
  return type === undefined
    ? "Its uses do not settle a type. Declare one to have them checked."
    : "Inferred from its uses.";
}

export function describeSubject(document: Document, symbol: SubjectSymbol): MarkupContent {
  const { kind, name, subject, type = "unknown" } = symbol;
  const tests = document.symbols.usesOf(symbol).filter(({ role }) => role !== "mention");
  const uses = [...new Set(tests.map((use) => `- ${plain(`${describePlace(document, use)}: ${conditionAt(use)}`)}`))];
  return markdown(
    kind === "member"
      ? `**${plain(name)}**, a value of ${plain(`${subject}: ${type}`)}`
      : `**${plain(name)}**: ${plain(type)}`,
    `${plain(describeOrigin(document, symbol))} Tested in ${counted(uses.length, "rule")}.`,
    [...uses.slice(0, MOST_USES), ...(uses.length > MOST_USES ? ["- …"] : [])].join("\n"),
  );
}

/** `offset` is in the block's own text. */
export function drawTableAt(document: Document, block: ParsedBody, offset: number): string | undefined {
  const holder = holderOf(document, block);
  const table = holder && inspectTableAt(document.project.view, holder, holder.body, offset);
  if (!table) return undefined;
  const [head = [], ...rows] = layoutOf(table, (text, isHole) => (isHole ? `**${text}**` : plain(text)));
  // VS Code draws no lines between columns, so they need a gap.
  const lineOf = (cells: readonly string[]): string => `| ${cells.join("&emsp; | ")} |`;
  return [lineOf(head), `${"|:-".repeat(head.length)}|`, ...rows.map(lineOf)].join("\n");
}

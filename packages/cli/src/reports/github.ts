import { SourceMap, type LocatedDiagnostic } from "@adl/workspace";
import { escapeControls } from "../output.ts";
import { checkoutAround } from "./checkout.ts";
import type { Report } from "./report.ts";
import { summaryLine } from "./summary.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" } as const;

/** Workflow commands, which GitHub Actions turns into annotations. */
export function* githubReport(report: Report): Generator<string> {
  const sourceMap = new SourceMap(checkoutAround(report.cwd, "GITHUB_WORKSPACE"));
  for (const diagnostic of report.diagnostics) yield annotation(sourceMap.locate(diagnostic));
  // GitHub shows only the first few annotations of a step.
  if (report.diagnostics.length > 0) yield `${summaryLine(report)}\n`;
}

function annotation(found: LocatedDiagnostic): string {
  const { rule, severity, message, help, related = [], file, line, column, endLine, endColumn } = found;
  // GitHub takes columns only within one line.
  const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : "";
  const lines = [
    message,
    ...related.map((other) => `${other.file}:${other.line}: ${other.message}`),
    ...(help ? [`help: ${help}`] : []),
  ];
  const path = escapeControls(file.replace(/[%\r\n:,]/g, encodeURIComponent));
  const text = lines.map((each) => escapeControls(each.replace(/[%\r\n]/g, encodeURIComponent))).join("%0A");
  return `::${COMMANDS[severity]} file=${path},line=${line},endLine=${endLine}${columns},title=${rule}::${text}\n`;
}

import { type Diagnostic, type Location } from "@adl/model";
import { redactSecrets } from "@adl/secrets";
import { SourceMap } from "@adl/workspace";
import { escapeControls, shownText, usesColour } from "../output.ts";
import { excerptOf } from "./excerpt.ts";
import { counted, painter, type Paint, type Style } from "./paint.ts";
import type { Report } from "./report.ts";
import { rulesLine, summaryLine } from "./summary.ts";

type Printable = Omit<Diagnostic, "rule" | "ruleId"> & Partial<Pick<Diagnostic, "rule">>;
type Problem = Location & Pick<Diagnostic, "message" | "help">;

export function* prettyReport(report: Report): Generator<string> {
  const { diagnostics, summary, cwd } = report;
  const sourceMap = new SourceMap(cwd);
  const paint = painter(usesColour());
  for (const diagnostic of diagnostics) yield prettyDiagnostic(diagnostic, sourceMap, paint);
  const { read = 0, partlyRead = 0, unread = 0 } = summary.rules ?? {};
  const hint = partlyRead + unread > 0 ? " (adl inspect --unread lists them)" : "";
  if (read + partlyRead + unread > 0) yield `${rulesLine({ read, partlyRead, unread })}${hint}.\n`;
  yield `${paint(summary.errors > 0 ? "error" : summary.warnings > 0 ? "warning" : "good", summaryLine(report))}\n`;
  const fixable = diagnostics.filter(({ fix, file }) => fix && file.origin === "file");
  const safe = fixable.filter(({ fix }) => fix?.safe).length;
  if (safe > 0) yield `--fix applies ${counted(safe, "safe fix", "safe fixes")}.\n`;
  if (fixable.length > safe)
    yield `--fix --unsafe-fixes applies ${counted(fixable.length - safe, "fix", "fixes")} that may change what an agent does.\n`;
  if (diagnostics[0]) yield `For a rule's reason and examples, run: adl explain ${diagnostics[0].rule.id}\n`;
}

/** Diagnostics for a person to read: each with its source line and help, and a blank line after it. */
export function prettyDiagnostics(diagnostics: readonly Printable[], cwd: string, colour: boolean): string {
  const sourceMap = new SourceMap(cwd);
  const paint = painter(colour);
  return diagnostics.map((diagnostic) => prettyDiagnostic(diagnostic, sourceMap, paint)).join("");
}

/** The same for errors that no rule finds, such as what a target cannot hold. */
export function prettyProblems(problems: readonly Problem[], cwd: string, colour: boolean): string {
  const errors = problems.map(({ message, help, ...place }): Printable => ({
    ...place,
    severity: "error",
    message: redactSecrets(message),
    help: help && redactSecrets(help),
  }));
  return prettyDiagnostics(errors, cwd, colour);
}

function prettyDiagnostic(diagnostic: Printable, sourceMap: SourceMap, paint: Paint): string {
  const { rule, severity, message, help, related = [], fix } = diagnostic;
  const lineOf = ({ file, start }: Location): number => sourceMap.show(file).lines.positionAt(start).line;
  const margin = " ".repeat(String(Math.max(lineOf(diagnostic), ...related.map(lineOf))).length);
  const bar = paint("gutter", `${margin} |`);

  const snippet = (location: Location, arrow: string, mark: string, style: Style, label = ""): string => {
    const file = sourceMap.show(location.file);
    const { line, column, text, offset, width } = excerptOf(file, location);
    const place = `${margin}${paint("gutter", arrow)} ${escapeControls(file.name)}:${line}:${column}`;
    if (text === "" || location.file.unreadable !== undefined) return `${place}${label}\n`;
    const source = `${paint("gutter", `${String(line).padStart(margin.length)} |`)} ${text}`;
    return `${place}\n${bar}\n${source}\n${bar} ${" ".repeat(offset)}${paint(style, mark.repeat(width) + label)}\n`;
  };
  const note = (label: string, text: string): string =>
    `${margin} ${paint("gutter", "=")} ${paint("strong", `${label}:`)} ${escapeControls(text)}\n`;

  let report = `${paint(severity, rule ? `${severity}[${rule.id}]` : severity)}${paint("strong", `: ${escapeControls(message)}`)}\n`;
  report += snippet(diagnostic, "-->", "^", severity);
  for (const other of related) {
    report += snippet(other, ":::", "-", "gutter", ` ${shownText(other.message)}`);
  }
  if (help) report += note("help", help);
  if (fix) report += note(fix.safe ? "fix" : "unsafe fix", redactSecrets(fix.title));
  return `${report}\n`;
}

import { redactSecrets, type Diagnostic, type Location } from "@adl/checker";
import { Locator } from "@adl/workspace";
import { escapeControls } from "../output.ts";
import { excerptOf } from "./excerpt.ts";
import { painter, type Paint, type Style } from "./paint.ts";

/** Diagnostics for a person to read: each with its source line and help, and a blank line after it. */
export function prettyDiagnostics(diagnostics: readonly Diagnostic[], cwd: string, colour: boolean): string {
  const locator = new Locator(cwd);
  const paint = painter(colour);
  return diagnostics.map((diagnostic) => prettyDiagnostic(diagnostic, locator, paint)).join("");
}

export function prettyDiagnostic(diagnostic: Diagnostic, locator: Locator, paint: Paint): string {
  const { rule, severity, message, help, related = [], fix } = diagnostic;
  const lineOf = ({ file, start }: Location): number => locator.show(file).lines.positionAt(start).line;
  const margin = " ".repeat(String(Math.max(lineOf(diagnostic), ...related.map(lineOf))).length);
  const bar = paint("gutter", `${margin} |`);

  const snippet = (location: Location, arrow: string, mark: string, style: Style, label = ""): string => {
    const file = locator.show(location.file);
    const { line, column, text, offset, width } = excerptOf(file, location);
    const place = `${margin}${paint("gutter", arrow)} ${escapeControls(file.name)}:${line}:${column}`;
    if (text === "" || location.file.unreadable !== undefined) return `${place}${label}\n`;
    const source = `${paint("gutter", `${String(line).padStart(margin.length)} |`)} ${text}`;
    return `${place}\n${bar}\n${source}\n${bar} ${" ".repeat(offset)}${paint(style, mark.repeat(width) + label)}\n`;
  };
  const note = (label: string, text: string): string =>
    `${margin} ${paint("gutter", "=")} ${paint("strong", `${label}:`)} ${escapeControls(text)}\n`;

  let report = `${paint(severity, `${severity}[${rule.id}]`)}${paint("strong", `: ${escapeControls(message)}`)}\n`;
  report += snippet(diagnostic, "-->", "^", severity);
  for (const other of related) {
    report += snippet(other, ":::", "-", "gutter", ` ${escapeControls(redactSecrets(other.message))}`);
  }
  if (help) report += note("help", help);
  if (fix) report += note(fix.safe ? "fix" : "unsafe fix", redactSecrets(fix.title));
  return `${report}\n`;
}

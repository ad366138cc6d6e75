import { SourceMap } from "@adl/workspace";
import { escapeControls } from "../output.ts";
import type { Report } from "./report.ts";

export function* compactReport({ diagnostics, cwd }: Report): Generator<string> {
  const sourceMap = new SourceMap(cwd);
  for (const { file, start, severity, rule, message } of diagnostics) {
    const { name, lines } = sourceMap.show(file);
    const { line, column } = lines.positionAt(start);
    // A line that starts with `::` is a command to GitHub Actions.
    const path = name.trimStart().startsWith("::") ? `./${name}` : name;
    yield `${escapeControls(`${path}:${line}:${column}: ${severity} ${rule.id} ${message}`)}\n`;
  }
}

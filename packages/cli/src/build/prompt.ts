import { promptOfPaths, type PromptRequest, type SourceLine } from "@adl/workspace";
import type { CompileOptions } from "../compile-options.ts";
import { openWorkspace } from "../inputs.ts";
import { escapeControls, EXIT, print, printError } from "../output.ts";
import { printNotes, stopsAt } from "./stops.ts";

export async function prompt(paths: readonly string[], options: CompileOptions & PromptRequest): Promise<void> {
  const workspace = openWorkspace(options);
  const outcome = await promptOfPaths(workspace, paths, options);
  printNotes(outcome.notes);
  if ("errors" in outcome) stopsAt(outcome.errors, workspace.cwd, "the text is not printed");
  else if ("text" in outcome) print(outcome.sources ? withSources(outcome.text, outcome.sources) : outcome.text);
  else {
    printError(outcome.error);
    process.exitCode = EXIT.findings;
  }
}

function withSources(text: string, sources: readonly (SourceLine | null)[]): string {
  const marks = sources.map((source) => (source ? `${escapeControls(source.file)}:${source.line}` : ""));
  const width = marks.reduce((most, { length }) => Math.max(most, length), 0);
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines
    .map((line, at) => `${(marks[at] ?? "").padEnd(width)} │ ${escapeControls(line)}`.trimEnd() + "\n")
    .join("");
}

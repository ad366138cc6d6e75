import { promptOfPaths, type PromptRequest } from "@adl/workspace";
import type { CompileOptions } from "../compile-options.ts";
import { openWorkspace } from "../inputs.ts";
import { EXIT, print, printError } from "../output.ts";
import { printNotes, stopsAt } from "./stops.ts";

export async function prompt(paths: readonly string[], options: CompileOptions & PromptRequest): Promise<void> {
  const workspace = openWorkspace(options);
  const outcome = await promptOfPaths(workspace, paths, options);
  printNotes(outcome.notes);
  if ("errors" in outcome) stopsAt(outcome.errors, workspace.cwd, "the text is not printed");
  else if ("text" in outcome) print(outcome.text);
  else {
    printError(outcome.error);
    process.exitCode = EXIT.findings;
  }
}

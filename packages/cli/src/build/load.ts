import type { Diagnostic } from "@adl/checker";
import { loadCrews, type Loaded } from "@adl/workspace";
import type { CompileOptions } from "../commands/compile-options.ts";
import { openWorkspace } from "../inputs.ts";
import { EXIT, printAside, usesColour } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { prettyDiagnostics } from "../reports/pretty.ts";

export async function loadInputs(paths: readonly string[], options: CompileOptions, renders = true): Promise<Loaded> {
  const loaded = await loadCrews(openWorkspace(options, { keepsDocuments: true }), paths, options, renders);
  if (loaded.hasUnusedValues) printAside("note: there is no chart to render, so -f and --set have no effect\n");
  return loaded;
}

/** Prints the errors, if there are any, and says whether there were. */
export function stopsAt(errors: readonly Diagnostic[], cwd: string, consequence: string): boolean {
  if (errors.length === 0) return false;
  printAside(
    `${prettyDiagnostics(errors, cwd, usesColour("stderr"))}Found ${counted(errors.length, "error")}; ${consequence}.\n`,
  );
  process.exitCode = EXIT.findings;
  return true;
}

import type { Diagnostic } from "@adl/model";
import { EXIT, printAside, shownText, usesColour } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { prettyDiagnostics } from "../reports/pretty.ts";

export function printNotes(notes: readonly string[]): void {
  for (const note of notes) printAside(`note: ${shownText(note)}\n`);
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

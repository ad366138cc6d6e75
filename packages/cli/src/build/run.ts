// Runs `adl build` and prints its report. prompt.ts and stats.ts do so for the commands that compile and write nothing.

import { listOf, type Problem } from "@adl/model";
import { buildProject, buildStream, type BuildRequest, type BuiltFolder } from "@adl/workspace";
import { openWorkspace, type ConfigOption } from "../inputs.ts";
import { EXIT, print, printAside, printError, printPieces, shownText, usesColour } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { prettyProblems } from "../reports/pretty.ts";
import { printNotes, stopsAt } from "./stops.ts";

export interface BuildCommandOptions extends BuildRequest, ConfigOption {}

const NOT_WRITTEN = "nothing was written";

export async function build(paths: readonly string[], options: BuildCommandOptions): Promise<void> {
  const workspace = openWorkspace(options);
  const outcome = await (options.out === "-" ? buildStream : buildProject)(workspace, paths, options);
  printNotes(outcome.notes);
  if ("errors" in outcome) stopsAt(outcome.errors, workspace.cwd, NOT_WRITTEN);
  else if ("problems" in outcome) reportProblems(outcome.problems, workspace.cwd);
  else if ("text" in outcome) print(outcome.text);
  else if (outcome.folders.length === 0) printLines(["Nothing to build: these files hold no skill, module or agent."]);
  else outcome.folders.forEach(options.check ? reportDifferences : reportBuilt);
}

function reportBuilt({ folder, targets, plan, outputNotes }: BuiltFolder): void {
  const { writes, unchanged, removals } = plan;
  const counts = `${writes.length} written, ${unchanged} unchanged, ${removals.length} removed`;
  printLines([
    `Built ${counted(writes.length + unchanged, "file")} for ${listOf(targets)} in ${folder} (${counts}).`,
    ...outputNotes.map((note) => `  note: ${note}`),
  ]);
}

function printLines(lines: readonly string[]): void {
  printPieces(lines.map((line) => `${shownText(line)}\n`));
}

function reportProblems(problems: readonly Problem[], cwd: string): void {
  const placed = problems.flatMap(({ at, message, help }) =>
    at ? [{ file: at.file, start: at.start, end: at.end, message, help }] : [],
  );
  printAside(prettyProblems(placed, cwd, usesColour("stderr")));
  for (const { at, message, help } of problems) if (!at) printError(help ? `${message}; ${help}` : message);
  printAside(`Found ${counted(problems.length, "error")}; ${NOT_WRITTEN}.\n`);
  process.exitCode = problems.some(({ at, isInBundle }) => at && !isInBundle) ? EXIT.findings : EXIT.cannotRun;
}

function reportDifferences({ folder: shown, plan }: BuiltFolder): void {
  const { writes, unchanged, removals, conflicts } = plan;
  const lines = [
    ...writes.map(({ path, isNew }) => `${isNew ? "missing" : "changed"}: ${shown}/${path}`),
    ...removals.map((path) => `stale: ${shown}/${path}`),
    ...conflicts.map(({ path, reason }) => `differs: ${shown}/${path} ${reason}`),
  ];
  const summary =
    lines.length > 0
      ? "is out of date; run adl build without --check"
      : `is up to date (${counted(unchanged, "file")})`;
  printLines([...lines, `${shown} ${summary}.`]);
  if (lines.length > 0) process.exitCode = EXIT.findings;
}

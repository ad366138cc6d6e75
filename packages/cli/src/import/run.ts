// `adl import` has a bundle of its own, so that no other command loads it.

import { listOf } from "@adl/model";
import { importPaths, UsageError, type ImportReport, type ImportRequest } from "@adl/workspace";
import { stopsAt } from "../build/stops.ts";
import { openWorkspace, type ConfigOption } from "../inputs.ts";
import { EXIT, printError, printPieces, shownText } from "../output.ts";
import { counted } from "../reports/paint.ts";

export interface ImportCommandOptions extends ImportRequest, ConfigOption {}

export async function runImport(paths: readonly string[], options: ImportCommandOptions): Promise<void> {
  try {
    const workspace = openWorkspace(options);
    const outcome = await importPaths(workspace, paths, options);
    if ("errors" in outcome) stopsAt(outcome.errors, workspace.cwd, "nothing was written");
    else printPieces(linesOf(outcome, options.dryRun === true).map((line) => `${shownText(line)}\n`));
  } catch (error) {
    // The main bundle has a class of its own by this name, and would take this one for a bug.
    if (!(error instanceof UsageError)) throw error;
    printError(error.message);
    process.exitCode = EXIT.cannotRun;
  }
}

function linesOf({ moved, left, shared, files, notes }: ImportReport, isDry: boolean): string[] {
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`), ""] : [];
  const sources = new Set([...moved.map(({ source }) => source), ...shared.map(({ fragment }) => fragment)]);
  const counts = ["module", "skill"].map((kind) => counted(moved.filter((each) => each.kind === kind).length, kind));
  const areFragments = shared.some(({ fragment }) => fragment !== undefined);
  return [
    ...section(
      "Sources",
      moved.map(
        ({ source, file, keepsStub }) =>
          source + (keepsStub ? ` (its manifest stays in ${file}, and includes it)` : ""),
      ),
    ),
    ...section(
      "Left where they are",
      left.map(({ file, line, kind, name, reason }) => `${file}:${line}: ${kind} ${name}: ${reason}`),
    ),
    ...section(
      `Shared word for word${areFragments ? "" : "; between sources, adl import --fragments makes each an INCLUDE"}`,
      shared.flatMap(({ start, lines, texts, fragment }) => [
        `${fragment === undefined ? "" : `${fragment}: `}${counted(lines, "line")} from ${start}`,
        `  in ${texts.length} texts: ${listOf(texts.map(({ name, isSource }) => (isSource ? name : `${name} (a manifest)`)))}`,
      ]),
    ),
    ...section(
      "Other files",
      files.flatMap(({ path, change }) => (sources.has(path) ? [] : `${change} ${path}`)),
    ),
    `${isDry ? "Would move" : "Moved"} ${listOf(counts)}, and ${isDry ? "leave" : "left"} ${left.length}.${isDry ? " Nothing was written." : ""}`,
    ...notes,
  ];
}

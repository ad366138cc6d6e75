import { statsOfAgent, statsOfPaths } from "@adl/workspace";
import type { CompileOptions } from "../compile-options.ts";
import { openWorkspace } from "../inputs.ts";
import { print, printPieces, toJson, usesColour } from "../output.ts";
import { painter } from "../reports/paint.ts";
import { agentTable, statsTable } from "./stats-table.ts";
import { printNotes, stopsAt } from "./stops.ts";

export interface StatsOptions extends CompileOptions {
  readonly format: "pretty" | "json";
  readonly agent?: string;
}

export async function stats(paths: readonly string[], options: StatsOptions): Promise<void> {
  const workspace = openWorkspace(options);
  const outcome = await (options.agent === undefined
    ? statsOfPaths(workspace, paths, options)
    : statsOfAgent(workspace, paths, options.agent, options));
  if ("errors" in outcome) stopsAt(outcome.errors, workspace.cwd, "nothing is counted");
  else if (options.format === "json") print(`${toJson(outcome.stats, 2)}\n`);
  else if ("modules" in outcome.stats) printPieces(agentTable(outcome.stats, painter(usesColour())));
  else printPieces(statsTable(outcome.stats, painter(usesColour())));
  printNotes(outcome.notes);
}

import { resourcesOf, statsOf } from "@adl/compiler";
import { errorsIn, requireCrew } from "@adl/workspace";
import type { CompileOptions } from "../commands/compile-options.ts";
import { print, printAside, printPieces, progressMeter, toJson, usesColour } from "../output.ts";
import { counted, painter } from "../reports/paint.ts";
import { loadInputs, stopsAt } from "./load.ts";
import { statsTable } from "./stats-table.ts";

export interface StatsOptions extends CompileOptions {
  readonly format: "pretty" | "json";
}

export async function stats(paths: readonly string[], options: StatsOptions): Promise<void> {
  const loaded = await loadInputs(paths, options);
  // Without a broken document the counts would be too low. Other errors leave them right.
  if (stopsAt(errorsIn(loaded, []), loaded.cwd, "nothing is counted")) return;
  requireCrew(loaded, options);
  const measured = statsOf(loaded.crews, progressMeter("Counting"));
  if (options.format === "json") print(`${toJson(measured, 2)}\n`);
  else printPieces(statsTable(measured, painter(usesColour())));
  const { length } = errorsIn(loaded, loaded.crews.flatMap(resourcesOf));
  if (length > 0) printAside(`note: the inputs have ${counted(length, "error")}; run adl check\n`);
}

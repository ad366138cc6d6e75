// Counts the tokens of each agent, skill and catalog.

import { resourcesOf, statsOf, type Stats } from "@adl/compiler";
import type { Workspace } from "../projects/workspace.ts";
import { errorsIn, loadCrews, requireCrew, type Blocked, type InputOptions } from "./inputs.ts";

export interface StatsOutcome {
  readonly stats: Stats;
  readonly notes: readonly string[];
}

export async function statsOfPaths(
  workspace: Workspace,
  paths: readonly string[],
  options: InputOptions,
): Promise<StatsOutcome | Blocked> {
  const loaded = await loadCrews(workspace, paths, options);
  const { notes } = loaded;
  // Without a broken document the counts would be too low. Other errors leave them right.
  const errors = errorsIn(loaded, []);
  if (errors.length > 0) return { errors, notes };
  requireCrew(loaded, options);
  const stats = statsOf(loaded.crews, workspace.options.progress?.("Counting"));
  const { length } = errorsIn(loaded, loaded.crews.flatMap(resourcesOf));
  const gaps = stats.crews.flatMap(({ agents }) => agents.flatMap(({ incomplete }) => incomplete ?? []));
  const advice = length > 0 ? [`the inputs have ${length} error${length === 1 ? "" : "s"}; run adl check`] : [];
  return { stats, notes: [...notes, ...gaps, ...advice] };
}

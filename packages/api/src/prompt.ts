import type { AgentStats, Stats } from "@adl/compiler";
import {
  promptOfPaths,
  statsOfAgent,
  statsOfPaths,
  UsageError,
  type InputOptions,
  type PromptRequest,
  type SourceLine,
} from "@adl/workspace";
import { unlessBlocked, workspaceFor, type ProjectOptions } from "./service.ts";

/** As the flags of `adl prompt`: one of `agent`, `skill` and `catalog` must be given. */
export interface PromptOptions extends ProjectOptions, PromptRequest {}

export interface PromptResult {
  readonly text: string;
  /** With `sources`: for each line of the text, where it is written, or `null` if it is blank or the host's own. */
  readonly sources?: readonly (SourceLine | null)[] | undefined;
  readonly notes: readonly string[];
}

/** The text that `adl prompt` prints. Rejects as `compile` does. */
export async function prompt(paths: readonly string[], options: PromptOptions): Promise<PromptResult> {
  const workspace = workspaceFor(options);
  const outcome = unlessBlocked(await promptOfPaths(workspace, paths, options), workspace);
  if ("error" in outcome) throw new UsageError(outcome.error);
  return outcome;
}

/** What `adl stats --format json` prints. Rejects as `compile` does. */
export async function stats(
  paths: readonly string[] = ["."],
  options: ProjectOptions & InputOptions = {},
): Promise<Stats> {
  const workspace = workspaceFor(options);
  return unlessBlocked(await statsOfPaths(workspace, paths, options), workspace).stats;
}

/** What `adl stats --agent NAME --format json` prints. Rejects as `compile` does. */
export async function agentStats(
  agent: string,
  paths: readonly string[] = ["."],
  options: ProjectOptions & InputOptions = {},
): Promise<AgentStats> {
  const workspace = workspaceFor(options);
  return unlessBlocked(await statsOfAgent(workspace, paths, agent, options), workspace).stats;
}

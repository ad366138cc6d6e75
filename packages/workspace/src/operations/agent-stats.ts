import { breakdownOf, knownPromptOf, type AgentStats } from "@adl/compiler";
import { quote } from "@adl/model";
import { UsageError } from "../files/errors.ts";
import type { Workspace } from "../projects/workspace.ts";
import { errorsIn, loadCrews, requireCrew, type Blocked, type InputOptions } from "./inputs.ts";
import { absentModuleNotes, findAgent } from "./members.ts";
import { asWrittenIn } from "./source-lines.ts";

/** One agent's prompt by module and component. */
export async function statsOfAgent(
  workspace: Workspace,
  paths: readonly string[],
  name: string,
  options: InputOptions,
): Promise<{ readonly stats: AgentStats; readonly notes: readonly string[] } | Blocked> {
  const loaded = await loadCrews(workspace, paths, options);
  const { notes } = loaded;
  const errors = errorsIn(loaded, []);
  if (errors.length > 0) return { errors, notes };
  requireCrew(loaded, options);
  const { view, member: agent } = findAgent(loaded, name);
  const prompt = knownPromptOf(view, agent);
  if ("error" in prompt) throw new UsageError(`cannot count the prompt of ${quote(name)}: ${prompt.error}`);
  return {
    stats: breakdownOf(view, agent, prompt.text, asWrittenIn(loaded.inputs, view)),
    notes: [...notes, ...prompt.notes, ...absentModuleNotes(view, agent)],
  };
}

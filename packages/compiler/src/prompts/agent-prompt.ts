// The texts that agents get, on whatever host. Checks, builds, stats and previews all come here for them.

import { promptBodiesOf, settingsOf, type Agent, type ProjectView, type Prompt, type Skill } from "@adl/model";
import { expandBody } from "./expand.ts";

export const MODULE_SEPARATOR = "\n\n";

/** The name of the one placeholder, which is filled in only in a system prompt. */
export const AGENT_TOOLS = "agent.tools";

/** An agent's modules and its own body, put together. */
export function systemPrompt(project: ProjectView, agent: Agent): string {
  return promptBodiesOf(project, agent)
    .map((body) => expandBody(project, body))
    .join(MODULE_SEPARATOR);
}

export function promptOfAgent(project: ProjectView, agent: Agent): Prompt {
  return project.runtimeOf(agent)?.prompt?.(project, agent) ?? { text: systemPrompt(project, agent) };
}

/** For a reader or a count, which are better served by most of a prompt than by none. `notes` say what it lacks. */
export function knownPromptOf(
  project: ProjectView,
  agent: Agent,
): { text: string; notes: string[] } | { error: string } {
  const prompt = promptOfAgent(project, agent);
  if ("text" in prompt) return { text: prompt.text, notes: [] };
  const { error, partial } = prompt;
  return partial === undefined
    ? { error }
    : { text: partial, notes: [`the prompt of ${agent.name} is not whole: ${error}`] };
}

/** The skills that the configuration does not keep from a target. */
export function withoutExcluded(project: ProjectView, target: string, skills: readonly Skill[]): readonly Skill[] {
  const excluded = new Set(settingsOf(project.environment.config, target).exclude);
  return skills.filter(({ name }) => !excluded.has(name));
}

export interface Catalog {
  readonly text: string;
  /** Those that it lists. */
  readonly skills: readonly Skill[];
}

/** What the coordinator of a crew with these members chooses from. */
export function crewCatalog(project: ProjectView, agents: readonly Agent[], members: readonly Skill[]): Catalog {
  const skills = project.crewRuntime?.deployed(project, members) ?? members;
  return { text: project.crewRuntime?.catalog(agents, skills) ?? "", skills };
}

/** What an agent is given once these skills have been selected. */
export function injectedSkills(project: ProjectView, skills: readonly Skill[]): string {
  return project.crewRuntime?.injectedSkills(project, skills) ?? "";
}

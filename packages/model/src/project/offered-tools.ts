import type { Agent } from "./resources.ts";
import { defineIndex, type ProjectView } from "./view.ts";

const agentsByTool = defineIndex(
  ["agent"],
  (agent) => [...agent.enabledTools, ...agent.disabledTools].map(({ text }) => text),
  () => "",
);

/** A tool is known if a catalogue or any agent lists it. */
export function isKnownTool(project: ProjectView, name: string): boolean {
  return project.environment.catalogue.has(name) || project.lookup(agentsByTool, name).length > 0;
}

/** False only if the agent is certain not to get the tool. */
export function mayBeOffered(project: ProjectView, agent: Agent, name: string): boolean {
  return project.runtimeOf(agent)?.mayOffer?.(project, agent, name) ?? true;
}

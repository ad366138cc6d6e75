import type { Agent, KagentAgent } from "../model/resources.ts";
import { defineIndex, type ProjectView } from "../project/view.ts";

const agentsByTool = defineIndex(
  ["agent", "kagent-agent"],
  (agent) =>
    (agent.kind === "agent"
      ? [...agent.enabledTools, ...agent.disabledTools]
      : agent.servers.flatMap(({ tools }) => tools)
    ).map(({ text }) => text),
  () => "",
);

/** A tool is known if a catalogue or any agent lists it. */
export function isKnownTool(project: ProjectView, name: string): boolean {
  return project.environment.catalogue.has(name) || project.lookup(agentsByTool, name).length > 0;
}

/** False only if the agent is certain not to get the tool. */
export function mayBeOffered(agent: Agent | KagentAgent, name: string): boolean {
  const isNamed = ({ text }: { readonly text: string }): boolean => text === name;
  if (agent.kind === "kagent-agent") {
    return (
      agent.hasOpenTools ||
      agent.builtInTools.includes(name) ||
      agent.servers.some(({ tools }) => tools.length === 0 || tools.some(isNamed))
    );
  }
  if (name === "signal") return true;
  if (agent.gatewayOff || agent.disabledTools.some(isNamed)) return false;
  // Workspace access has a default in the cluster's own configuration, and adds these to any list.
  if (name.startsWith("workspace_")) return agent.workspaceAccess !== "none" && agent.workspaceAccess !== "write";
  return agent.hasOpenTools || agent.enabledTools.length === 0 || agent.enabledTools.some(isNamed);
}

import type { Agent, AgentRuntime, Located } from "@adl/model";

export interface KubemootAgent extends Agent {
  readonly host: "kubemoot";
  readonly workspaceAccess: string | undefined;
}

const OWN_TOOLS = ["signal"];

export const kubemootAgents: AgentRuntime = {
  ownTools: OWN_TOOLS,
  mayOffer(_, agent: KubemootAgent, name) {
    const isNamed = ({ text }: Located): boolean => text === name;
    if (OWN_TOOLS.includes(name)) return true;
    if (agent.gatewayOff || agent.disabledTools.some(isNamed)) return false;
    // Workspace access has a default in the cluster's own configuration, and adds these to any list.
    if (name.startsWith("workspace_")) return agent.workspaceAccess !== "none" && agent.workspaceAccess !== "write";
    return agent.hasOpenTools || agent.enabledTools.length === 0 || agent.enabledTools.some(isNamed);
  },
};

// kagent runs single agents on Kubernetes. A prompt is a Go template over ConfigMaps, and skills are fetched as images.

import { forAgentsOf, type Agent, type Host, type ProjectReport, type ProjectView } from "@adl/model";
import { emptyAgentCard } from "./checks/empty-agent-card.ts";
import { checkDataSources, checkPromptReferences } from "./checks/prompt-references.ts";
import { statePlaceholder } from "./checks/state-placeholder.ts";
import { checkTemplate, checkUnexpandedActions } from "./checks/templates.ts";
import {
  checkAgentTools,
  checkSharedTools,
  checkToolNames,
  checkToolReferences,
  checkToolsOfServers,
} from "./checks/tool-references.ts";
import { unapprovedTool } from "./checks/unapproved-tool.ts";
import { KAGENT_MANIFESTS } from "./reader/reader.ts";
import { kagentMayOffer, type KagentAgent } from "./runtime/agent.ts";
import { expandKagentPrompt, textsInConfigMaps } from "./runtime/prompt.ts";
import { kagentTarget } from "./target/target.ts";

type AgentCheck<Own> = (agent: Own, project: ProjectView, report: ProjectReport) => void;

const inTurn = (...checks: AgentCheck<KagentAgent>[]): AgentCheck<Agent> =>
  forAgentsOf("kagent", (agent: KagentAgent, project, report) => {
    for (const check of checks) check(agent, project, report);
  });

export const kagent: Host = {
  name: "kagent",
  title: "kagent",
  manifests: KAGENT_MANIFESTS,
  rules: [statePlaceholder, unapprovedTool, emptyAgentCard],
  checks: {
    "invalid-field": { project: { agent: inTurn(checkAgentTools, checkSharedTools, checkDataSources) } },
    "invalid-template": { project: { agent: forAgentsOf("kagent", checkTemplate) } },
    "unknown-placeholder": { project: { agent: forAgentsOf("kagent", checkUnexpandedActions) } },
    "unknown-reference": { project: { agent: inTurn(checkPromptReferences, checkToolReferences) } },
    "unknown-tool": {
      resource: { agent: forAgentsOf("kagent", checkToolNames) },
      project: { agent: forAgentsOf("kagent", checkToolsOfServers) },
    },
  },
  agents: { prompt: expandKagentPrompt, mayOffer: kagentMayOffer, includedTexts: textsInConfigMaps },
  targets: [kagentTarget],
};

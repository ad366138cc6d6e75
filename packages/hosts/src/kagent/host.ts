// kagent runs single agents on Kubernetes. A prompt is a Go template over ConfigMaps, and skills are fetched as images.

import { forAgentsOf, type Host } from "@adl/model";
import { checkAgentTools, checkPromptReferences, checkToolNames } from "./checks/references.ts";
import { statePlaceholder } from "./checks/state-placeholder.ts";
import { checkTemplate, checkUnexpandedActions } from "./checks/templates.ts";
import { unapprovedTool } from "./checks/unapproved-tool.ts";
import { KAGENT_MANIFESTS } from "./reader/reader.ts";
import { kagentMayOffer } from "./runtime/agent.ts";
import { expandKagentPrompt, textsInConfigMaps } from "./runtime/prompt.ts";
import { kagentTarget } from "./target/target.ts";

export const kagent: Host = {
  name: "kagent",
  title: "kagent",
  manifests: KAGENT_MANIFESTS,
  rules: [statePlaceholder, unapprovedTool],
  checks: {
    "invalid-field": { project: { agent: forAgentsOf("kagent", checkAgentTools) } },
    "invalid-template": { project: { agent: forAgentsOf("kagent", checkTemplate) } },
    "unknown-placeholder": { project: { agent: forAgentsOf("kagent", checkUnexpandedActions) } },
    "unknown-reference": { project: { agent: forAgentsOf("kagent", checkPromptReferences) } },
    "unknown-tool": { resource: { agent: forAgentsOf("kagent", checkToolNames) } },
  },
  agents: { prompt: expandKagentPrompt, mayOffer: kagentMayOffer, includedTexts: textsInConfigMaps },
  targets: [kagentTarget],
};

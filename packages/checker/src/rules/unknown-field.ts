import { defineRule } from "@adl/model";
import { agentManifest } from "./examples.ts";

export const unknownField = defineRule({
  id: "unknown-field",
  severity: "warning",
  finds: "A field that is close to one that the host has",
  why: "The host prunes or refuses the misspelt field, so its setting never applies. Hosts add fields often, so other unknown fields are quiet.",
  bad: { "agent.yaml": agentManifest("enabledTool: [nodes_top]") },
  good: { "agent.yaml": agentManifest("enabledTools: [nodes_top]") },
});

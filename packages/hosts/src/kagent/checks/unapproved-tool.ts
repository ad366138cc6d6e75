import { lines } from "@adl/checker";
import { defineRule, forAgentsOf, listOf } from "@adl/model";
import type { KagentAgent } from "../runtime/agent.ts";
import { kagentAgent } from "./examples.ts";

const example = (approvals: string): Record<string, string> => ({
  "adl.config.json": lines('{ "tools": { "cluster": "tools.json" } }'),
  "tools.json": lines('{ "tools": [{ "name": "pods_delete", "annotations": { "destructiveHint": true } }] }'),
  "agent.yaml": kagentAgent(
    "systemMessage: You tidy the cluster.",
    "tools:",
    "  - type: McpServer",
    `    mcpServer: { name: cluster, toolNames: [pods_delete], requireApproval: ${approvals} }`,
  ),
});

export const unapprovedTool = defineRule({
  id: "unapproved-tool",
  severity: "warning",
  finds: "A tool that its catalogue marks destructive, missing from kagent's requireApproval",
  why: "The agent can then delete or overwrite things without asking anyone.",
  bad: example("[]"),
  good: example("[pods_delete]"),
  resource: {
    agent: forAgentsOf("kagent", ({ servers, hasOpenTools }: KagentAgent, { environment: { catalogue } }, report) => {
      for (const { name, tools, approvals, hasOpenApprovals } of servers) {
        if (hasOpenApprovals) continue;
        const own = catalogue.tools.filter(({ server }) => server === name.text);
        // The configuration may know the server under another name.
        const destructive = (own.length > 0 ? own : catalogue.tools)
          .filter((tool) => tool.destructive)
          .map((tool) => tool.name);
        for (const tool of tools) {
          if (!destructive.includes(tool.text) || approvals.some(({ text }) => text === tool.text)) continue;
          report(tool, `${tool.text} is destructive, and the agent may call it without approval`, {
            help: "add it to requireApproval",
          });
        }
        if (tools.length === 0 && !hasOpenTools && own.length > 0 && destructive.length > 0) {
          report(
            name,
            `with no toolNames the agent gets every tool, and may call ${listOf(destructive, "and", 4)} without approval`,
            { help: "list the tools in toolNames, and the destructive ones in requireApproval too" },
          );
        }
      }
    }),
  },
});

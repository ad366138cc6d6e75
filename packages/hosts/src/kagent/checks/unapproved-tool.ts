import { lines } from "@adl/checker";
import { defineRule, forAgentsOf, listOf, needsApproval, type Tool } from "@adl/model";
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
  finds: "A tool that its catalogue does not show to be harmless, missing from kagent's requireApproval",
  why: "The agent can then delete or overwrite things without asking anyone. MCP takes a tool with no destructiveHint for destructive. A list with no annotations at all is quiet, and so are the tools under harmlessTools in adl.config.json.",
  bad: example("[]"),
  good: example("[pods_delete]"),
  resource: {
    agent: forAgentsOf(
      "kagent",
      ({ servers, hasOpenTools }: KagentAgent, { environment: { catalogue, config } }, report) => {
        for (const { name, tools, approvals, approvesWhole } of servers) {
          if (!approvals) continue;
          const advice = approvesWhole ? "set requireApproval: true" : "add it to requireApproval";
          const own = catalogue.ofServer(name.text);
          const isRisky = (tool: Tool): boolean =>
            needsApproval(tool, config) && catalogue.ofServer(tool.server).some(({ risk }) => risk !== "unknown");
          for (const tool of tools) {
            // The configuration may know the server under another name.
            const listed = catalogue.named(tool.text).filter(({ server }) => own.length === 0 || server === name.text);
            const risky = listed.find(isRisky);
            if (!risky || approvals.some(({ text }) => text === tool.text)) continue;
            const isMarked = risky.risk === "destructive";
            report(
              tool,
              `${tool.text} ${isMarked ? "is" : "may be"} destructive, and the agent may call it without approval`,
              {
                help: `${advice}${isMarked ? "" : ", or list it under harmlessTools in adl.config.json"}`,
              },
            );
          }
          const destructive = tools.length === 0 ? own.filter(isRisky).map((tool) => tool.name) : [];
          if ((approvesWhole ?? !hasOpenTools) && destructive.length > 0) {
            report(
              name,
              `with no ${approvesWhole ? "tools" : "toolNames"} the agent gets every tool, and may call ${listOf(destructive, "and", 4)} without approval`,
              {
                help: approvesWhole
                  ? advice
                  : "list the tools in toolNames, and the destructive ones in requireApproval too",
              },
            );
          }
        }
      },
    ),
  },
});

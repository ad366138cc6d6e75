import { lines } from "@adl/checker";
import { defineRule, forAgentsOf } from "@adl/model";
import type { KiroAgent } from "../runtime/agent.ts";

const example = (...fields: string[]): Record<string, string> => ({
  ".kiro/agents/tester.json": lines(
    `{ ${[...fields, '"allowedTools": ["read"]', '"prompt": "Read the logs."'].join(", ")} }`,
  ),
});

export const noTools = defineRule({
  id: "no-tools",
  severity: "warning",
  finds: "A Kiro agent that approves or configures tools but is granted none",
  why: "allowedTools and allow rules only say which tools run without asking, and toolsSettings how. What an agent has is decided by tools, and without that list Kiro's CLI gives it none.",
  bad: example(),
  good: example('"tools": ["read"]'),
  resource: {
    agent: forAgentsOf("kiro", ({ idleApproval }: KiroAgent, _, report) => {
      if (idleApproval)
        report(
          idleApproval,
          `${idleApproval.text} only ${idleApproval.text === "toolsSettings" ? "configures" : "approves"} tools, and this agent is granted none`,
          {
            help: "list them under tools too",
          },
        );
    }),
  },
});

import { lines } from "@adl/checker";
import { defineRule, forAgentsOf } from "@adl/model";
import type { KagentAgent } from "../runtime/agent.ts";
import { kagentAgent } from "./examples.ts";

const example = (...declarative: string[]): Record<string, string> => ({
  "agent.yaml":
    kagentAgent("systemMessage: You triage builds.", ...declarative) +
    lines("  skills: { refs: [registry.example.com/build-triage:1] }"),
});

export const emptyAgentCard = defineRule({
  id: "empty-agent-card",
  severity: "warning",
  finds: "A kagent Agent that has spec.skills and a card with no skills",
  why: "kagent fills the A2A card only from a2aConfig.skills. A2A requires a skill on a card, and its clients refuse one that has none.",
  bad: example(),
  good: example("a2aConfig:", "  skills: [{ id: triage, name: triage, description: Triage a build., tags: [ci] }]"),
  resource: {
    agent: forAgentsOf("kagent", ({ cardlessSkills }: KagentAgent, _, report) => {
      if (cardlessSkills)
        report(
          cardlessSkills,
          "these skills are not put on the agent's card, and an A2A client refuses a card with none",
          {
            help: "describe them under declarative.a2aConfig.skills",
          },
        );
    }),
  },
});

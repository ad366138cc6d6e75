import { defineRule, forAgentsOf, quote } from "@adl/model";
import type { KagentAgent } from "../runtime/agent.ts";
import { knownPromptTexts, placeOf } from "../runtime/prompt.ts";
import { findStatePlaceholders } from "../runtime/state.ts";
import { kagentAgent } from "./examples.ts";

export const statePlaceholder = defineRule({
  id: "state-placeholder",
  severity: "error",
  finds: "A {name} in a prompt for kagent's Go runtime, the default since 0.10",
  why: 'The Go runtime looks the name up in session state on every model call, and fails the request when it is not there. There is no escape. Text such as {pod-name} or {job="api"} is safe.',
  bad: { "agent.yaml": kagentAgent("systemMessage: Describe {pod} when asked.") },
  good: { "agent.yaml": kagentAgent("systemMessage: Describe <pod> when asked.") },
  project: {
    agent: forAgentsOf("kagent", (agent: KagentAgent, project, report) => {
      if (agent.runtime !== "go") return;
      for (const prompt of knownPromptTexts(project, agent)) {
        for (const placeholder of findStatePlaceholders(prompt.content.text)) {
          if (placeholder.optional) continue;
          report(
            placeOf(prompt, placeholder),
            `kagent's Go runtime looks up ${quote(placeholder.name)} in session state, and fails every request without it`,
            {
              help: "write it in angle brackets; runtime: python is safe too, and is the default where kagent.version is below 0.10",
            },
          );
        }
      }
    }),
  },
});

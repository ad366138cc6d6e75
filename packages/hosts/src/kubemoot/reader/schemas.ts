import {
  anything,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  flag,
  integer,
  list,
  object,
  skillName,
  text,
  unchecked,
} from "@adl/model";
import { manifestSchema } from "../../shared/kubernetes/manifest.ts";

const names = list(text());
const tool = text({ names: "tool" });
const configMapRef = text({ names: "config-map" });
const order = integer({ doc: "Lower numbers come first. The default is 100." });
const ragSources = list(object({ name: text(), priority: integer(), topK: integer() }, { required: ["name"] }));
const mcpServers = list(
  object({ name: text(), enabledTools: list(tool), disabledTools: list(tool) }, { required: ["name"] }),
);
const duration = text({
  pattern: {
    test: /^(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:ns|us|µs|ms|s|m|h))+)$/,
    expects: "a duration such as 90s or 1h30m",
  },
});
const testRef = text({
  min: 1,
  pattern: { test: /^[\w.-]+$/, expects: "letters, digits, hyphens, underscores and dots" },
});
const labelName = text({ max: 63, pattern: DNS_SUBDOMAIN });

export const skillSchema = manifestSchema(
  object(
    {
      description: text({ min: 1, doc: "The situation that calls for the skill. The coordinator sees only this." }),
      content: text({ min: 1, doc: "The text that agents get when the skill is selected." }),
      order,
      ragSources,
      mcpServers,
    },
    { required: ["description", "content"] },
  ),
  skillName,
);

export const moduleSchema = manifestSchema(
  object({ content: text({ doc: "This module's part of the system prompt." }), order }, { required: ["content"] }),
);

export const agentSchema = manifestSchema(
  object({
    description: text({ doc: "What the agent knows. The coordinator sees this in its catalog." }),
    triageSummary: text(),
    discussRole: text({ doc: "coordinator, tooler, analyst, researcher or generic." }),
    promptRefs: list(text({ names: "module" }), {
      doc: "The PromptModules of the system prompt. Their order field sorts them.",
    }),
    enabledTools: list(tool, { doc: "The tools that the agent is offered. Empty means all." }),
    disabledTools: list(tool, { doc: "Tools that the agent is never offered." }),
    discussChannels: names,
    discussKeywords: names,
    capabilities: names,
    domains: names,
    ragSources,
    mcpServers,
    workspace: object({ access: text({ oneOf: ["none", "read", "write", "readWrite"] }) }),
    harness: object({ mode: text({ oneOf: ["legacy", "sidecar"] }) }),
    discussRelevance: object({ mode: anything, promptHint: text() }),
    ...unchecked("type", "think", "temperature", "maxTokens", "deployment"),
  }),
);

export const crewSchema = manifestSchema(
  object({
    description: text(),
    discussion: object({ enabled: flag() }),
    ...unchecked("memory", "network", "workspace"),
  }),
  text({ max: 58, pattern: DNS_LABEL }),
);

export const fitnessSchema = manifestSchema(
  object(
    { crewRef: text({ min: 1, names: "crew" }), testRef, configMapRef, testContent: text(), ttl: duration },
    { required: ["crewRef", "testRef"] },
  ),
  labelName,
);

export const suiteSchema = manifestSchema(
  object(
    {
      crewRef: text({ names: "crew" }),
      description: text(),
      iterations: integer({ min: 1 }),
      scripts: list(object({ testRef, testContent: text(), configMapRef }, { required: ["testRef"] }), {
        min: 1,
      }),
      tier: text({ oneOf: ["smoke", "standard", "full"] }),
      concurrency: integer({ min: 1 }),
      perIterationTimeout: duration,
      artifactRetention: duration,
      purgeMemory: flag(),
      suspend: flag(),
      cancel: flag(),
      rejudge: object({ suite: text({ min: 1 }), runId: text({ min: 1 }) }, { required: ["suite", "runId"] }),
    },
    { required: ["crewRef", "iterations"] },
  ),
  labelName,
);

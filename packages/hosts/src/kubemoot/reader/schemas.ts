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
  type TextSchema,
} from "@adl/model";
import { manifestSchema } from "../../shared/kubernetes/manifest.ts";
import { envVariables, serviceName } from "../../shared/kubernetes/workload.ts";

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
const choice = (...oneOf: string[]): TextSchema => text({ oneOf });
const access = choice("none", "read", "write", "readWrite");
const resources = object(unchecked("limits", "requests", "claims"));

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
    domains: list(text({ min: 1, max: 63 }), { max: 32 }),
    ragSources,
    mcpServers,
    workspace: object({ access }),
    type: choice("chat", "task", "workflow"),
    think: flag(),
    temperature: text({
      pattern: { test: /^(?:|[01](?:\.\d+)?|2(?:\.0+)?)$/, expects: "a number from 0 to 2" },
      doc: 'From 0 to 2, as text: "0.3".',
    }),
    maxTokens: integer(),
    discussRelevance: object({ mode: choice("keyword", "llm", "keyword-then-llm"), promptHint: text() }),
    deployment: object({
      replicas: integer(),
      port: integer(),
      image: text(),
      serviceAccountName: text(),
      runtimeClassName: text(),
      resources,
      env: envVariables,
    }),
    harness: object({
      name: text(),
      image: text(),
      mode: choice("legacy", "sidecar"),
      port: integer({ min: 1, max: 65_535 }),
      protocol: choice("a2a"),
      profile: choice("v1"),
      concurrency: integer({ min: 1 }),
      nativeTools: choice("none", "declared", "all"),
      command: names,
      args: names,
      env: envVariables,
      resources,
    }),
    memory: object({
      type: choice("in-memory", "redis", "postgres"),
      maxMessages: integer(),
      maxTokens: integer(),
      ttlSeconds: integer(),
      endpoint: text(),
      secretRef: text(),
    }),
    ragAutoDiscover: object({ enabled: flag(), keywords: names, minOverlap: integer(), topK: integer() }),
    egress: object({}),
  }),
  serviceName,
);

export const crewSchema = manifestSchema(
  object({
    description: text(),
    discussion: object(
      { enabled: flag(), resources, access: anything },
      { doc: "The gateway through which the crew is asked. Without this key there is none." },
    ),
    defaultTimeZone: text({
      max: 64,
      doc: "The time zone of a user who gives none, such as Europe/Paris. The default is UTC.",
    }),
    memory: object({
      enabled: flag(),
      verifyOnAdd: flag(),
      maxFacts: integer({ min: 1 }),
      ttlDays: integer({ min: 1 }),
      injectLimit: integer({ min: 0 }),
    }),
    workspace: object({ defaultAccess: access }),
    ...unchecked("network", "retention", "connectedAccounts"),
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
      tier: choice("smoke", "standard", "full"),
      purpose: choice("Capability", "Regression"),
      trialIsolation: choice("PerTrial", "PerSuite"),
      skipToolSmoke: flag(),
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

import {
  anything,
  flag,
  integer,
  list,
  object,
  text,
  unchecked,
  webAddress,
  type ObjectSchema,
  type Schema,
} from "@adl/model";
import { manifestSchema } from "../../shared/kubernetes/manifest.ts";
import { envVariables, serviceName } from "../../shared/kubernetes/workload.ts";
import { modelConfigName, relativePathText, s3Address } from "../settings.ts";

const uri = text({ pattern: { test: /^(?:[A-Za-z][\w+.-]*:|\/)\S*$/, expects: "a URI" } });
const words = (max?: number): ReturnType<typeof list> => list(text(), max === undefined ? {} : { max });
const tools = list(text({ names: "tool" }), { max: 50 });
const reference = { name: text(), namespace: text(), apiGroup: text(), kind: text() };
const valueSource = object(
  { type: text({ oneOf: ["ConfigMap", "Secret"] }), name: text(), key: text() },
  { required: ["type", "name", "key"] },
);

const tool = object({
  type: text({ oneOf: ["McpServer", "Agent"] }),
  mcpServer: object(
    { ...reference, toolNames: tools, requireApproval: tools, allowedHeaders: words() },
    { required: ["name"] },
  ),
  agent: object({ ...reference, name: text({ names: "agent" }) }, { required: ["name"] }),
  isolateSessions: flag(),
  headersFrom: list(object({ name: text(), value: text(), valueFrom: valueSource }, { required: ["name"] })),
});

const cardSkills = (...required: string[]): Schema => {
  const fields = {
    id: text(),
    description: text(),
    tags: words(20),
    examples: words(20),
    inputModes: words(),
    outputModes: words(),
  };
  return object({ skills: list(object({ name: text({ min: 1 }), ...fields }, { required }), { min: 1 }) });
};

const deployment = object(
  { env: envVariables, replicas: integer(), resources: object({}, { others: anything }) },
  { others: anything },
);
const compaction = object({
  compactionInterval: integer({ min: 1 }),
  overlapSize: integer({ min: 0 }),
  eventRetentionSize: integer(),
  tokenThreshold: integer(),
  summarizer: object({ modelConfig: modelConfigName, promptTemplate: text() }),
});

const declarative = {
  modelConfig: modelConfigName,
  systemMessage: text({ doc: "The prompt. It is a Go template only if promptTemplate has a data source." }),
  systemMessageFrom: valueSource,
  promptTemplate: object({
    dataSources: list(object({ ...reference, alias: text() }, { required: ["name"] }), { max: 20 }),
  }),
  tools: list(tool, { max: 20 }),
  a2aConfig: cardSkills("name"),
  memory: object({ modelConfig: modelConfigName, ttlDays: integer({ min: 1 }) }, { required: ["modelConfig"] }),
  context: object({ compaction }),
  stream: flag(),
  shareTools: flag(),
};

const someOf = { min: 1, max: 20 };

const skills = object({
  refs: list(text(), someOf),
  gitRefs: list(object({ url: text(), ref: text(), path: text(), name: text() }, { required: ["url"] }), someOf),
  s3Refs: list(object({ uri: s3Address, region: text(), name: text() }, { required: ["uri"] }), someOf),
  ...unchecked("insecureSkipVerify", "gitAuthSecretRef", "imagePullSecrets", "initContainer"),
});

const agentSpec = (own: ObjectSchema["fields"], byo: Schema): ObjectSchema =>
  object(
    {
      type: text({ oneOf: ["Declarative", "BYO"] }),
      description: text(),
      version: text(),
      iconUrl: uri,
      documentationUrl: uri,
      provider: object({ organization: text({ min: 1 }), url: uri }, { required: ["organization", "url"] }),
      declarative: object({ ...declarative, ...own }),
      skills,
      byo,
      allowedNamespaces: object({ from: text({ oneOf: ["All", "Same", "Selector"] }), selector: anything }),
      ...unchecked("sandbox", "substrate"),
    },
    { required: [] },
  );

const runtime = text({
  oneOf: ["go", "python"],
  doc: "The default is go, which reads {name} in a prompt as session state. Before kagent 0.10 it is python.",
});
const v1alpha2Spec = agentSpec({ runtime, deployment, executeCodeBlocks: anything }, object({ deployment }));

export const kagentAgentSchema = manifestSchema(v1alpha2Spec, serviceName);
export const sandboxAgentSchema = manifestSchema(v1alpha2Spec);

export const newSandboxAgentSchema = manifestSchema(
  agentSpec(
    { env: envVariables, imageRegistry: text() },
    object({ image: text({ min: 1 }), cmd: text(), args: words(), env: envVariables }),
  ),
);

const flatTool = object({
  type: text({ oneOf: ["McpServer", "Agent"] }),
  mcpServer: object({ toolServer: text(), toolNames: list(text({ names: "tool" })) }),
  agent: object({ ref: text({ min: 1 }) }),
});

export const flatAgentSchema = manifestSchema(
  object({
    description: text(),
    systemMessage: text({ min: 1 }),
    modelConfig: text(),
    stream: flag(),
    memory: words(),
    tools: list(flatTool, { max: 20 }),
    a2aConfig: cardSkills("id", "name", "tags"),
    deployment,
  }),
  serviceName,
);

const filled = text({ min: 1 });
const allOf = (fields: ObjectSchema["fields"], optional: ObjectSchema["fields"] = {}): Schema =>
  object({ ...fields, ...optional }, { required: Object.keys(fields) });
const httpUrl = webAddress("Its address.");

const pinnedSource = object({
  oci: text({ pattern: { test: /^[^\s@]+@sha256:[0-9a-f]{64}$/, expects: "an image with its sha256 digest" } }),
  git: allOf({
    url: httpUrl,
    commit: text({ pattern: { test: /^(?:[0-9a-fA-F]{40}|[0-9a-fA-F]{64})$/, expects: "a whole commit hash" } }),
  }),
  bucket: allOf({
    s3: allOf({ endpoint: httpUrl, bucket: filled, key: filled, versionId: filled }, { region: text() }),
  }),
  path: relativePathText,
});

const toolServer = allOf({ kind: text({ oneOf: ["RemoteMCPServer"] }), name: filled });
const boundTools = list(text({ min: 1, names: "tool" }), { min: 1, max: 50 });
const subAgent = { name: filled, description: filled, templateRef: allOf({ name: text({ min: 1, names: "agent" }) }) };
const configMapKey = allOf({ name: filled, key: filled });

const templateFields = (toolFields: ObjectSchema["fields"]): ObjectSchema["fields"] => ({
  modelConfig: allOf({ name: { ...modelConfigName, min: 1 } }),
  description: text(),
  systemPrompt: declarative.systemMessage,
  systemPromptFrom: configMapKey,
  promptTemplate: object({ dataSources: list(allOf({ name: filled }, { alias: filled }), { max: 20 }) }),
  tools: list(object(toolFields), { max: 50 }),
  skills: list(allOf({ name: filled, source: pinnedSource }), { max: 50 }),
  plugins: list(allOf({ source: pinnedSource }, { skills: words(50) }), { max: 20 }),
});

export const agentTemplateSchema = manifestSchema(
  object(
    templateFields({
      mcp: allOf({ server: toolServer, tools: boundTools }),
      agent: allOf(subAgent, { isolation: text({ oneOf: ["Shared", "Dedicated"] }) }),
    }),
    { required: ["modelConfig"] },
  ),
);

/** In the group of kagent 1.x. */
export const newAgentTemplateSchema = manifestSchema(
  object({
    ...templateFields({
      mcp: allOf({ server: toolServer }, { tools: { ...boundTools, min: 0 }, requireApproval: flag() }),
      subAgent: allOf(subAgent),
    }),
    outputSchema: anything,
    outputSchemaFrom: configMapKey,
  }),
);

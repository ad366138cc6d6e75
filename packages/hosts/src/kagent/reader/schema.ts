import { anything, flag, integer, list, object, text, unchecked } from "@adl/model";
import { manifestSchema } from "../../shared/kubernetes/manifest.ts";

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

const cardSkill = object(
  {
    name: text(),
    id: text(),
    description: text(),
    tags: words(20),
    examples: words(20),
    inputModes: words(),
    outputModes: words(),
  },
  { required: ["name"] },
);

const declarative = object({
  runtime: text({
    oneOf: ["go", "python"],
    doc: "The default is go, which reads {name} in a prompt as session state.",
  }),
  modelConfig: text(),
  systemMessage: text({ doc: "The prompt. It is a Go template only if promptTemplate has a data source." }),
  systemMessageFrom: valueSource,
  promptTemplate: object({
    dataSources: list(object({ ...reference, alias: text() }, { required: ["name"] }), { max: 20 }),
  }),
  tools: list(tool, { max: 20 }),
  a2aConfig: object({ skills: list(cardSkill, { min: 1 }) }),
  memory: object({ modelConfig: text(), ttlDays: integer({ min: 1 }) }, { required: ["modelConfig"] }),
  stream: flag(),
  shareTools: flag(),
  ...unchecked("deployment", "context", "executeCodeBlocks"),
});

const someOf = { min: 1, max: 20 };

const skills = object({
  refs: list(text(), someOf),
  gitRefs: list(object({ url: text(), ref: text(), path: text(), name: text() }, { required: ["url"] }), someOf),
  s3Refs: list(
    object(
      { uri: text({ pattern: { test: /^s3:\/\/.+/, expects: "an s3:// address" } }), region: text(), name: text() },
      { required: ["uri"] },
    ),
    someOf,
  ),
  ...unchecked("insecureSkipVerify", "gitAuthSecretRef", "imagePullSecrets", "initContainer"),
});

export const kagentAgentSchema = manifestSchema(
  object(
    {
      type: text({ oneOf: ["Declarative", "BYO"] }),
      description: text(),
      version: text(),
      iconUrl: uri,
      documentationUrl: uri,
      provider: object({ organization: text(), url: uri }, { required: ["organization", "url"] }),
      declarative,
      skills,
      byo: anything,
      ...unchecked("allowedNamespaces", "sandbox", "substrate"),
    },
    { required: [] },
  ),
);

import { DNS_LABEL, DNS_SUBDOMAIN } from "../readers/kubernetes.ts";
import { either, list, object, text, type Schema } from "../schema/schema.ts";

interface Excluding {
  readonly exclude?: readonly string[];
}

export interface KagentServer {
  readonly name?: string;
  readonly kind?: "RemoteMCPServer" | "MCPServer" | "Service";
  readonly namespace?: string;
}

export interface KiroServer {
  readonly command?: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly url?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** The sections of the configuration that only a build reads. */
export interface TargetSettings {
  readonly kubemoot?: Excluding;
  readonly helm?: Excluding & {
    readonly values?: string | readonly string[];
    readonly namespace?: string;
    readonly release?: string;
  };
  readonly "agent-skills"?: Excluding;
  readonly kagent?: Excluding & {
    readonly namespace?: string;
    readonly modelConfig?: string;
    readonly runtime?: "go" | "python";
    readonly registry?: string;
    readonly tag?: string;
    readonly servers?: Readonly<Record<string, KagentServer>>;
  };
  readonly kiro?: Excluding & {
    readonly model?: string;
    readonly servers?: Readonly<Record<string, KiroServer>>;
  };
  readonly a2a?: Excluding & {
    readonly url?: string;
    readonly version?: string;
    readonly protocolBinding?: string;
    readonly provider?: { readonly organization: string; readonly url: string };
    readonly documentationUrl?: string;
    readonly iconUrl?: string;
  };
}

const exclude = list(text(), { doc: "Names of skills that this target leaves out." });
const section = (doc: string, fields: Record<string, Schema> = {}): Schema =>
  object({ ...fields, exclude }, { closed: true, doc });
const namespace = (doc: string): Schema => text({ max: 63, pattern: DNS_LABEL, doc });
const url = (doc: string): Schema =>
  text({ pattern: { test: /^https?:\/\/\S+$/, expects: "a URL that starts with https:// or http://" }, doc });
const texts = (doc: string): Schema => object({}, { others: text(), doc });

const kagentServer = object(
  {
    name: text({ pattern: DNS_SUBDOMAIN, doc: "The resource's name. The default is the server's." }),
    kind: text({ oneOf: ["RemoteMCPServer", "MCPServer", "Service"], doc: "The default is RemoteMCPServer." }),
    namespace: namespace("The default is the agent's."),
  },
  { closed: true },
);

const kiroServer = object(
  {
    command: text({ min: 1, doc: "The program that starts a local server." }),
    args: list(text(), { doc: "Its arguments." }),
    env: texts("Its environment. Kiro fills in ${VAR}."),
    url: url("The address of a remote server."),
    headers: texts("Headers for a remote server. Kiro fills in ${VAR}."),
  },
  { closed: true },
);

export const targetSchemas: Readonly<Record<keyof TargetSettings, Schema>> = {
  kubemoot: section("Settings of the kubemoot target."),
  helm: section("How charts are rendered, and settings of the helm target.", {
    values: either([text(), list(text())], { doc: "Values files for helm template." }),
    namespace: namespace("The namespace to render for."),
    release: text({ min: 1, doc: "The release name to render for." }),
  }),
  "agent-skills": section("Settings of the agent-skills target."),
  kagent: section("Settings of the kagent target.", {
    namespace: namespace("The namespace of the Agents."),
    modelConfig: text({ min: 1, doc: "The ModelConfig of the Agents." }),
    runtime: text({ oneOf: ["go", "python"], doc: "The default is go. A prompt with {name} in it gets python." }),
    registry: text({
      pattern: {
        test: /^[A-Za-z0-9][\w.-]*(?::\d+)?(?:\/[a-z0-9][a-z0-9._-]*)*\/?$/,
        expects: "a host and path, with no scheme or tag",
      },
      doc: "Where the skills' images will be pushed. Setting it attaches the skills, which gives the agents bash.",
    }),
    tag: text({
      pattern: { test: /^\w[\w.-]{0,127}$/, expects: "an image tag" },
      doc: "The tag of the images. The default is the start of each image's digest.",
    }),
    servers: object({}, { others: kagentServer, doc: "For each server under tools, the resource that stands for it." }),
  }),
  kiro: section("Settings of the kiro target.", {
    model: text({ min: 1, doc: "The model of the agents." }),
    servers: object({}, { others: kiroServer, doc: "For each server under tools, how Kiro reaches it." }),
  }),
  a2a: section("Settings of the a2a target.", {
    url: url("Where the crew answers. ${crew} stands for its name."),
    version: text({ min: 1, doc: "The crew's version." }),
    protocolBinding: text({ min: 1, doc: "JSONRPC, which is the default, GRPC or HTTP+JSON." }),
    provider: object(
      { organization: text({ min: 1 }), url: url("The organization's site.") },
      { closed: true, required: ["organization", "url"], doc: "Who runs the crew." },
    ),
    documentationUrl: url("The crew's documentation."),
    iconUrl: url("The crew's icon."),
  }),
};

import { DNS_SUBDOMAIN, namespaceName, object, settingsOf, text, type ProjectView, type Schema } from "@adl/model";
import { ENFORCED_ELSEWHERE, type ExportSettings } from "../../shared/emit/exported-agents.ts";

export interface KagentServer {
  readonly name?: string;
  readonly kind?: "RemoteMCPServer" | "MCPServer" | "Service";
  readonly namespace?: string;
}

const kagentServer = object(
  {
    name: text({ pattern: DNS_SUBDOMAIN, doc: "The resource's name. The default is the server's." }),
    kind: text({ oneOf: ["RemoteMCPServer", "MCPServer", "Service"], doc: "The default is RemoteMCPServer." }),
    namespace: namespaceName("The default is the agent's."),
  },
  { closed: true },
);

export interface KagentSettings extends ExportSettings {
  readonly namespace?: string;
  readonly modelConfig?: string;
  readonly runtime?: "go" | "python";
  readonly registry?: string;
  readonly tag?: string;
  readonly servers?: Readonly<Record<string, KagentServer>>;
}

export const KAGENT_SETTINGS: Readonly<Record<string, Schema>> = {
  namespace: namespaceName("The namespace of the Agents."),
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
  enforcedElsewhere: ENFORCED_ELSEWHERE,
  servers: object({}, { others: kagentServer, doc: "For each server under tools, the resource that stands for it." }),
};

export function kagentSettingsOf({ environment }: ProjectView): KagentSettings {
  return settingsOf<KagentSettings>(environment.config, "kagent");
}

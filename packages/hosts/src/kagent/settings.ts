import { DNS_SUBDOMAIN, namespaceName, object, settingsOf, text, type Config, type Schema } from "@adl/model";
import { ENFORCED_ELSEWHERE, type ExportSettings } from "../shared/emit/exported-agents.ts";

export const s3Address = text({ pattern: { test: /^s3:\/\/.+/, expects: "an s3:// address" } });

export const modelConfigName = text({
  pattern: { test: /^[^/]*$/, expects: "a name with no namespace, since kagent looks only in the agent's own" },
});

export const relativePathText = text({
  pattern: { test: /^(?!\/)(?!(?:.*\/)?\.\.(?:\/|$))/, expects: "a relative path with no .. in it" },
});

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
  readonly version?: string;
  readonly namespace?: string;
  readonly modelConfig?: string;
  readonly runtime?: "go" | "python";
  readonly registry?: string;
  readonly tag?: string;
  readonly git?: { readonly url: string; readonly ref?: string; readonly path?: string; readonly authSecret?: string };
  readonly s3?: { readonly uri: string; readonly region?: string };
  readonly servers?: Readonly<Record<string, KagentServer>>;
}

export const KAGENT_SETTINGS: Readonly<Record<string, Schema>> = {
  version: text({
    pattern: { test: /^v?\d+\.\d+(?:\.\d+(?:[-+][\w.+-]+)?)?$/, expects: "a version such as 0.9.12" },
    doc: "The version of kagent on the cluster, which decides the default runtime. The default is 0.10. A build refuses 1.x.",
  }),
  namespace: namespaceName("The namespace of the Agents."),
  modelConfig: { ...modelConfigName, min: 1, doc: "The ModelConfig of the Agents." },
  runtime: text({
    oneOf: ["go", "python"],
    doc: "The default is that of kagent's version. A prompt with {name} in it gets python.",
  }),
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
  git: object(
    {
      url: text({ min: 1, doc: "The repository." }),
      ref: text({ min: 1, doc: "A tag or a branch. The default is main." }),
      path: { ...relativePathText, doc: "Where the output folder is in the repository." },
      authSecret: text({ pattern: DNS_SUBDOMAIN, doc: "The Secret that gives access to it." }),
    },
    { closed: true, required: ["url"], doc: "Attaches the skills from git, which gives the agents bash." },
  ),
  s3: object(
    { uri: { ...s3Address, doc: "The folder that the archives will be copied to." }, region: text({ min: 1 }) },
    { closed: true, required: ["uri"], doc: "Attaches the skills from S3, which gives the agents bash." },
  ),
  enforcedElsewhere: ENFORCED_ELSEWHERE,
  servers: object({}, { others: kagentServer, doc: "For each server under tools, the resource that stands for it." }),
};

export function kagentSettingsOf(config: Config): KagentSettings {
  return settingsOf<KagentSettings>(config, "kagent");
}

/** Before 0.10, kagent runs Python by default, and lacks `s3Refs`, `isolateSessions` and `iconUrl`. */
export function isOldKagent(config: Config): boolean {
  return /^v?0\.\d(?!\d)/.test(kagentSettingsOf(config).version ?? "");
}

export function defaultRuntime(config: Config): "go" | "python" {
  return isOldKagent(config) ? "python" : "go";
}

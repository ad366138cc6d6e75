// Which kinds and versions of kagent's API are read, and how.

import {
  addUnknown,
  listOf,
  quote,
  type Manifest,
  type ManifestApi,
  type ManifestReader,
  type OwnFields,
  type ReadContext,
  type Schema,
} from "@adl/model";
import { scalarAt } from "@adl/parser";
import { located } from "../../shared/documents/documents.ts";
import { CLUSTER_REFUSES } from "../runtime/agent.ts";
import type { KagentServerResource } from "../runtime/references.ts";
import { readAgentTemplate } from "./agent-template.ts";
import { readFlatAgent, readKagentAgent } from "./agents.ts";
import { admitsOtherNamespaces } from "./parts.ts";
import {
  agentTemplateSchema,
  flatAgentSchema,
  kagentAgentSchema,
  newSandboxAgentSchema,
  sandboxAgentSchema,
} from "./schema.ts";

/** A broken document of kagent's can be no member of a crew, so it counts as `other` and not as an unknown agent. */
const readerOf = (schema: Schema | undefined, read: ManifestReader["read"]): ManifestReader => ({
  kind: "other",
  schema,
  read,
});

const server = (serverKind: KagentServerResource["serverKind"]): ManifestReader =>
  readerOf(undefined, (context, { spec, base }) => {
    const own: OwnFields<KagentServerResource> = { serverKind, admitsOtherNamespaces: admitsOtherNamespaces(spec) };
    context.add("other", { ...base, crew: undefined, typeName: `kagent ${serverKind}` }, own);
  });

const agent = (schema: Schema, version: "v1alpha2" | "v1alpha3"): ManifestReader =>
  readerOf(schema, (context, manifest) => readKagentAgent(context, manifest, version));

/** The kinds that hold a prompt, in each version that has them. */
const AGENT_READERS: Readonly<Record<string, Readonly<Record<string, ManifestReader>>>> = {
  v1alpha1: { Agent: readerOf(flatAgentSchema, readFlatAgent) },
  v1alpha2: { Agent: agent(kagentAgentSchema, "v1alpha2"), SandboxAgent: agent(sandboxAgentSchema, "v1alpha2") },
  v1alpha3: {
    SandboxAgent: agent(newSandboxAgentSchema, "v1alpha3"),
    AgentTemplate: readerOf(agentTemplateSchema, readAgentTemplate),
  },
};

function reportVersion(context: ReadContext, { root, base }: Manifest): void {
  addUnknown(context, base.extent, "other", base.name);
  const apiVersion = scalarAt(root, "apiVersion");
  if (!apiVersion) return;
  const version = located(apiVersion).text.replace(/^.*\//, "");
  const kind = scalarAt(root, "kind")?.text ?? "";
  const help = `${kind} has ${listOf(Object.keys(AGENT_READERS).filter((name) => AGENT_READERS[name]?.[kind]))}`;
  if (Object.hasOwn(AGENT_READERS, version))
    context.report("invalid-field", apiVersion, `kagent has no ${kind} in ${version}, so ${CLUSTER_REFUSES}`, { help });
  else
    context.report(
      "unread-text",
      apiVersion,
      `adl does not know the version ${quote(version)}, so this is not checked`,
      { help },
    );
}

const inWrongVersion = readerOf(undefined, reportVersion);

const apiWith = (readers: Readonly<Record<string, ManifestReader>>): ManifestApi => ({
  group: "kagent.dev",
  title: "kagent",
  readers: new Map(
    Object.entries({
      Agent: inWrongVersion,
      SandboxAgent: inWrongVersion,
      AgentTemplate: inWrongVersion,
      MCPServer: server("MCPServer"),
      RemoteMCPServer: server("RemoteMCPServer"),
      ...readers,
    }),
  ),
});

export const KAGENT_MANIFESTS: readonly ManifestApi[] = [
  ...Object.entries(AGENT_READERS).map(([version, readers]) => ({ ...apiWith(readers), version })),
  apiWith({}),
];

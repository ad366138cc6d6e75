// Which kinds and versions of kagent's API are read, and how.

import { addUnknown, listOf, type ManifestApi, type ManifestReader, type OwnFields, type Schema } from "@adl/model";
import { scalarAt } from "@adl/parser";
import { CLUSTER_REFUSES, isOfNewApi, NEW_GROUP } from "../runtime/agent.ts";
import type { KagentServerResource } from "../runtime/references.ts";
import { readAgentTemplate, readHarnessedAgent } from "./agent-template.ts";
import { readFlatAgent, readKagentAgent } from "./agents.ts";
import { checkEmptyKeys } from "./constraints.ts";
import { admitsOtherNamespaces } from "./parts.ts";
import {
  agentTemplateSchema,
  flatAgentSchema,
  kagentAgentSchema,
  newAgentTemplateSchema,
  newSandboxAgentSchema,
  sandboxAgentSchema,
} from "./schema.ts";

/** A broken document of kagent's can be no member of a crew, so it counts as `other` and not as an unknown agent. */
const readerOf = (schema: Schema | undefined, read: ManifestReader["read"]): ManifestReader => ({
  kind: "other",
  schema,
  read(context, manifest) {
    read(context, manifest);
    if (schema) checkEmptyKeys(context, manifest, schema);
  },
});

const server = (serverKind: KagentServerResource["serverKind"]): ManifestReader =>
  readerOf(undefined, (context, { spec, base }) => {
    const own: OwnFields<KagentServerResource> = { serverKind, admitsOtherNamespaces: admitsOtherNamespaces(spec) };
    context.add("other", { ...base, crew: undefined, typeName: `kagent ${serverKind}` }, own);
  });

const agent = (schema: Schema, version: "v1alpha2" | "v1alpha3"): ManifestReader =>
  readerOf(schema, (context, manifest) => readKagentAgent(context, manifest, version));

/** The kinds that hold a prompt, in each API that has them. From 1.0, kagent has a group of its own for them. */
const AGENT_READERS: Readonly<Record<string, Readonly<Record<string, ManifestReader>>>> = {
  "kagent.dev/v1alpha2": {
    Agent: agent(kagentAgentSchema, "v1alpha2"),
    SandboxAgent: agent(sandboxAgentSchema, "v1alpha2"),
  },
  "kagent.dev/v1alpha1": { Agent: readerOf(flatAgentSchema, readFlatAgent) },
  "kagent.dev/v1alpha3": {
    SandboxAgent: agent(newSandboxAgentSchema, "v1alpha3"),
    AgentTemplate: readerOf(agentTemplateSchema, readAgentTemplate),
  },
  [`${NEW_GROUP}/v1alpha3`]: {
    Agent: readerOf(undefined, readHarnessedAgent),
    AgentTemplate: readerOf(newAgentTemplateSchema, readAgentTemplate),
  },
};

const inWrongVersion = readerOf(undefined, (context, { root, base }) => {
  addUnknown(context, base.extent, "other", base.name);
  const [api, kind = ""] = [scalarAt(root, "apiVersion"), scalarAt(root, "kind")?.text];
  if (!api) return;
  const help = `${kind} is in ${listOf(Object.keys(AGENT_READERS).filter((name) => AGENT_READERS[name]?.[kind]))}`;
  // The kinds of 1.x are not settled.
  if (isOfNewApi(root))
    context.report("unread-text", api, `adl knows no ${kind} in this API, so it is not checked`, { help });
  else context.report("invalid-field", api, `kagent has no ${kind} in ${api.text}, so ${CLUSTER_REFUSES}`, { help });
});

export const KAGENT_MANIFESTS = Object.entries(AGENT_READERS).map(([api, readers]): ManifestApi => {
  const [group = "", version = ""] = api.split("/");
  const usual = {
    Agent: inWrongVersion,
    SandboxAgent: inWrongVersion,
    AgentTemplate: inWrongVersion,
    MCPServer: server("MCPServer"),
    RemoteMCPServer: server("RemoteMCPServer"),
  };
  return {
    group,
    version,
    isRare: group === NEW_GROUP,
    title: "kagent",
    readers: new Map(Object.entries({ ...usual, ...readers })),
  };
});

// An AgentTemplate of v1alpha3, which a Harness runs.

import { locationOf, quote, relatedTo, type Manifest, type ReadContext } from "@adl/model";
import { entryOf, itemsOf, nodeAt, scalarAt, scalarsOf, type YamlNode, type YamlScalar } from "@adl/parser";
import { anchorOf, forbidBoth, isSet, requireOneOf } from "../../shared/documents/constraints.ts";
import { located } from "../../shared/documents/documents.ts";
import { CLUSTER_REFUSES } from "../runtime/agent.ts";
import { addKagentAgent, readPrompt, referenceTo } from "./parts.ts";

export function readAgentTemplate(context: ReadContext, { spec, base }: Manifest): void {
  const tools = itemsOf(nodeAt(spec, "tools"));
  checkTemplateConstraints(context, spec);
  const servers = tools.flatMap((tool) => {
    const name = scalarAt(tool, "mcp", "server", "name");
    if (!name) return [];
    const listed = scalarsOf(nodeAt(tool, "mcp", "tools")).map(located);
    // It has no way to ask for approval.
    return [{ ...referenceTo(name, "RemoteMCPServer"), tools: listed, approvals: undefined }];
  });
  addKagentAgent(context, base, spec, {
    ...readPrompt(context, spec, "systemPrompt", nodeAt(spec, "systemPromptFrom")),
    kagentKind: "AgentTemplate",
    runtime: undefined,
    servers,
    agentTools: tools.flatMap((tool) => {
      const name = scalarAt(tool, "agent", "templateRef", "name");
      return name ? [referenceTo(name, "AgentTemplate")] : [];
    }),
    // What a harness adds is not known.
    hasOpenTools: true,
    builtInTools: [],
    skillFolders: [],
    cardlessSkills: undefined,
  });
}

function checkTemplateConstraints(context: ReadContext, spec: YamlNode | undefined): void {
  const itemsAt = (...path: string[]): readonly YamlNode[] => itemsOf(nodeAt(spec, ...path));
  const namesOf = (items: readonly YamlNode[]): YamlScalar[] => items.flatMap((item) => scalarAt(item, "name") ?? []);
  forbidBoth(context, spec, ["systemPrompt", "systemPromptFrom"], CLUSTER_REFUSES);
  forbidRepeats(context, namesOf(itemsAt("promptTemplate", "dataSources")));
  forbidRepeats(context, namesOf(itemsAt("skills")));
  for (const tool of itemsAt("tools")) {
    requireOneOf(context, tool, ["mcp", "agent"], CLUSTER_REFUSES);
    forbidRepeats(context, scalarsOf(nodeAt(tool, "mcp", "tools")));
  }
  for (const item of [...itemsAt("skills"), ...itemsAt("plugins")]) {
    const source = nodeAt(item, "source");
    if (source?.kind !== "map" || source.open) continue;
    const given = ["oci", "git", "bucket"]
      .filter((key) => isSet(source, key))
      .flatMap((key) => entryOf(source, key) ?? []);
    const branches = new Set(given.map(({ key }) => context.branchAt(key.start)));
    if (given.length === 0 || branches.size < given.length)
      context.report(
        "invalid-field",
        anchorOf(source),
        `a source needs exactly one of oci, git and bucket, so ${CLUSTER_REFUSES}`,
      );
  }
}

function forbidRepeats(context: ReadContext, names: readonly YamlScalar[]): void {
  const seen = new Map<string, YamlScalar>();
  for (const name of names.filter(({ templated }) => !templated)) {
    const first = seen.get(name.text);
    if (first && context.branchAt(first.start) === context.branchAt(name.start))
      context.report("invalid-field", name, `${quote(name.text)} stands twice in this list, so ${CLUSTER_REFUSES}`, {
        related: relatedTo(locationOf(context.file, first), "first here"),
      });
    seen.set(name.text, name);
  }
}

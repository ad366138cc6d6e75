// An AgentTemplate of v1alpha3, which a Harness runs, and the Agent of kagent 1.x that joins the two.

import { didYouMean, locationOf, quote, relatedTo, type Manifest, type ReadContext } from "@adl/model";
import { entryOf, itemsOf, nodeAt, nodesUnder, scalarAt, scalarsOf, type YamlNode, type YamlScalar } from "@adl/parser";
import { anchorOf, forbidBoth, isSet, requireOneOf } from "../../shared/documents/constraints.ts";
import { located } from "../../shared/documents/documents.ts";
import { CLUSTER_REFUSES, isOfNewApi } from "../runtime/agent.ts";
import { addKagentAgent, isOpenAt, readPrompt, referenceTo, type VersionFields } from "./parts.ts";

const PROMPT_KEYS = ["systemPrompt", "systemPromptFrom"] as const;

export function readAgentTemplate(context: ReadContext, { root, spec, base }: Manifest): void {
  const agentKey = isOfNewApi(root) ? "subAgent" : "agent";
  checkTemplateConstraints(context, spec, agentKey);
  addKagentAgent(context, base, spec, { ...readTemplate(context, spec, agentKey), kagentKind: "AgentTemplate" });
}

/** The shape of this Agent of 1.x still changes, so its template is read wherever it stands, and no field is judged. */
export function readHarnessedAgent(context: ReadContext, { spec, base }: Manifest): void {
  const inline = [...nodesUnder(spec)].find((node) => PROMPT_KEYS.some((key) => entryOf(node, key)));
  if (!inline && !nodeAt(spec, "template") && !nodeAt(spec, "templateRef"))
    context.report("unread-text", base, "adl finds no template in this Agent of kagent 1.x, so it is not checked", {
      help: "it reads a systemPrompt under spec.template, and an AgentTemplate",
    });
  const own = readTemplate(context, inline, "subAgent");
  addKagentAgent(context, base, inline ?? spec, { ...own, kagentKind: "Agent", isHarnessed: true });
}

function readTemplate(
  context: ReadContext,
  spec: YamlNode | undefined,
  agentKey: string,
): Omit<VersionFields, "kagentKind"> {
  const tools = itemsOf(nodeAt(spec, "tools"));
  const servers = tools.flatMap((tool) => {
    const name = scalarAt(tool, "mcp", "server", "name");
    if (!name) return [];
    const listed = scalarsOf(nodeAt(tool, "mcp", "tools")).map(located);
    // Only 1.x can ask for approval, and then for all of a binding's tools.
    const asksNone =
      agentKey === "subAgent" &&
      !isOpenAt(tool, "mcp", "requireApproval") &&
      scalarAt(tool, "mcp", "requireApproval")?.value !== true;
    return [
      {
        ...referenceTo(name, "RemoteMCPServer"),
        tools: listed,
        approvals: asksNone ? [] : undefined,
        approvesWhole: true,
      },
    ];
  });
  return {
    ...readPrompt(context, spec, "systemPrompt", nodeAt(spec, "systemPromptFrom")),
    runtime: undefined,
    servers,
    agentTools: tools.flatMap((tool) => {
      const name = scalarAt(tool, agentKey, "templateRef", "name");
      return name ? [referenceTo(name, "AgentTemplate")] : [];
    }),
    // What a harness adds is not known.
    hasOpenTools: true,
    builtInTools: [],
    skillFolders: [],
    cardlessSkills: undefined,
  };
}

function checkTemplateConstraints(context: ReadContext, spec: YamlNode | undefined, agentKey: string): void {
  const itemsAt = (...path: string[]): readonly YamlNode[] => itemsOf(nodeAt(spec, ...path));
  const namesOf = (items: readonly YamlNode[]): YamlScalar[] => items.flatMap((item) => scalarAt(item, "name") ?? []);
  forbidBoth(context, spec, PROMPT_KEYS, CLUSTER_REFUSES);
  forbidRepeats(context, namesOf(itemsAt("promptTemplate", "dataSources")));
  forbidRepeats(context, namesOf(itemsAt("skills")));
  const hasOldKey = (node: YamlNode | undefined, old: string, now: string): boolean => {
    const key = old === now ? undefined : entryOf(node, old)?.key;
    if (key)
      context.report(
        "invalid-field",
        key,
        `${old} is not a field here, so it is dropped or refused`,
        didYouMean(key, now),
      );
    return key !== undefined;
  };
  for (const key of PROMPT_KEYS) hasOldKey(spec, key.replace("Prompt", "Message"), key);
  for (const tool of itemsAt("tools")) {
    if (!hasOldKey(tool, "agent", agentKey)) requireOneOf(context, tool, ["mcp", agentKey], CLUSTER_REFUSES);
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

// An Agent or a SandboxAgent.

import type { Located, Manifest, ReadContext } from "@adl/model";
import { entryOf, isOpen, itemsOf, nodeAt, scalarAt, scalarsOf, type YamlNode } from "@adl/parser";
import { located } from "../../shared/documents/documents.ts";
import { SKILL_TOOLS, type KagentReference } from "../runtime/agent.ts";
import { defaultRuntime } from "../settings.ts";
import { checkKagentConstraints, checkToolType } from "./constraints.ts";
import { addKagentAgent, isOpenAt, readPrompt, referenceTo } from "./parts.ts";
import { readSkillReferences } from "./skills.ts";

export function readKagentAgent(
  context: ReadContext,
  { root, spec, base }: Manifest,
  version: "v1alpha2" | "v1alpha3",
): void {
  const kagentKind = scalarAt(root, "kind")?.text === "SandboxAgent" ? "SandboxAgent" : "Agent";
  checkKagentConstraints(context, { spec, kind: kagentKind, version, namespace: base.namespace });
  const declarative = nodeAt(spec, "declarative");
  const from = nodeAt(declarative, "systemMessageFrom");
  const holder = scalarAt(from, "type");
  if (holder?.text === "Secret")
    context.report("unread-text", holder, "this prompt is in a Secret, so it is not checked", { severity: "info" });
  const tools = itemsOf(nodeAt(declarative, "tools"));
  const skillFolders = readSkillReferences(context, nodeAt(spec, "skills"));
  const namesAt = (node: YamlNode | undefined, key: string): Located[] => scalarsOf(nodeAt(node, key)).map(located);
  const referenceIn = (node: YamlNode | undefined, usualKind: string | undefined): KagentReference[] => {
    const [name, kind] = [scalarAt(node, "name"), scalarAt(node, "kind")];
    const meant = kind?.text ? located(kind).text : isOpen(node) ? undefined : usualKind;
    return name ? [referenceTo(name, meant, scalarAt(node, "namespace"))] : [];
  };
  const written = scalarAt(declarative, "runtime");
  const usualRuntime = isOpen(declarative) ? undefined : defaultRuntime(context.environment.config);
  const hasCardSkills = isOpenAt(declarative, "a2aConfig", "skills") || nodeAt(declarative, "a2aConfig", "skills");
  const skills = declarative && skillFolders.length > 0 && !hasCardSkills ? entryOf(spec, "skills") : undefined;
  addKagentAgent(context, base, spec, {
    ...readPrompt(
      context,
      declarative,
      "systemMessage",
      scalarAt(from, "type")?.text === "ConfigMap" ? from : undefined,
    ),
    kagentKind,
    runtime: version === "v1alpha3" ? "go" : written ? located(written).text : usualRuntime,
    servers: tools.flatMap((tool) => {
      const server = nodeAt(tool, "mcpServer");
      return referenceIn(server, "MCPServer").map((reference) => ({
        ...reference,
        tools: namesAt(server, "toolNames"),
        approvals: isOpenAt(server, "requireApproval") ? undefined : namesAt(server, "requireApproval"),
      }));
    }),
    agentTools: tools.flatMap((tool) =>
      referenceIn(nodeAt(tool, "agent"), version === "v1alpha2" ? "Agent" : undefined),
    ),
    hasOpenTools: isOpenAt(declarative, "tools") || tools.some((tool) => isOpenAt(tool, "mcpServer", "toolNames")),
    builtInTools: [
      "ask_user",
      ...(nodeAt(declarative, "memory") ? ["save_memory", "load_memory", "preload_memory", "prefetch_memory"] : []),
      ...(skillFolders.length > 0 ? SKILL_TOOLS : []),
      ...(scalarAt(declarative, "shareTools")?.value === true
        ? ["create_share_link", "list_share_links", "delete_share_link"]
        : []),
    ],
    skillFolders,
    cardlessSkills: skills && located(skills.key),
  });
}

/** An Agent of v1alpha1, which has its prompt and tools directly in `spec`. */
export function readFlatAgent(context: ReadContext, { spec, base }: Manifest): void {
  const tools = itemsOf(nodeAt(spec, "tools"));
  for (const tool of tools) checkToolType(context, tool);
  const referenceAt = (tool: YamlNode, kind: string, ...path: string[]): KagentReference[] => {
    const written = scalarAt(tool, ...path);
    if (!written) return [];
    // It is `name` or `namespace/name`.
    const { text, start, end } = located(written);
    const slash = text.indexOf("/");
    const namespace = slash < 0 ? undefined : { text: text.slice(0, slash), start, end };
    return [{ name: { text: text.slice(slash + 1), start, end }, kind, namespace }];
  };
  addKagentAgent(context, base, spec, {
    ...readPrompt(context, spec, "systemMessage"),
    kagentKind: "Agent",
    isFlat: true,
    runtime: undefined,
    servers: tools.flatMap((tool) =>
      referenceAt(tool, "ToolServer", "mcpServer", "toolServer").map((reference) => ({
        ...reference,
        tools: scalarsOf(nodeAt(tool, "mcpServer", "toolNames")).map(located),
        approvals: undefined,
      })),
    ),
    agentTools: tools.flatMap((tool) => referenceAt(tool, "Agent", "agent", "ref")),
    hasOpenTools: isOpenAt(spec, "tools") || tools.some((tool) => isOpenAt(tool, "mcpServer", "toolNames")),
    builtInTools: ["ask_user"],
    skillFolders: [],
    cardlessSkills: undefined,
  });
}

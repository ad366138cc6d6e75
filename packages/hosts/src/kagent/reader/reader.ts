import { addAgent, type Manifest, type ManifestApi, type ManifestReader, type ReadContext } from "@adl/model";
import { isOpen, itemsOf, nodeAt, scalarAt, scalarsOf, type YamlNode } from "@adl/parser";
import { located, readDescription } from "../../shared/documents/documents.ts";
import { checkFolding } from "../../shared/documents/folding.ts";
import { SKILL_TOOLS, type KagentAgent } from "../runtime/agent.ts";
import { checkKagentConstraints } from "./constraints.ts";
import { kagentAgentSchema } from "./schema.ts";
import { readSkillReferences } from "./skills.ts";

// A broken document of this kind can be no member of a crew, so it does not count as an unknown agent.
const READER: ManifestReader = { kind: "other", schema: kagentAgentSchema, read: readKagentAgent };

export const KAGENT_MANIFESTS: ManifestApi = {
  group: "kagent.dev",
  title: "kagent",
  version: "v1alpha2",
  readers: new Map([
    ["Agent", READER],
    ["SandboxAgent", READER],
  ]),
};

/** Whether Helm may add to the node at a path, or may create it. */
function isOpenAt(node: YamlNode | undefined, ...path: string[]): boolean {
  const [key, ...rest] = path;
  if (key === undefined) return isOpen(node) || itemsOf(node).some(isOpen);
  const child = nodeAt(node, key);
  return child ? isOpenAt(child, ...rest) : isOpen(node);
}

function readKagentAgent(context: ReadContext, { root, spec, base }: Manifest): void {
  checkKagentConstraints(context, root);
  const declarative = nodeAt(spec, "declarative");
  const message = scalarAt(declarative, "systemMessage");
  const isFolded =
    message !== undefined &&
    /\bWHEN\b[^]*\bTHEN\b|\bDEFINE (?:DOMAIN|COMPONENT)\b/.test(message.text.slice(0, 20_000)) &&
    checkFolding(context, message);
  const from = nodeAt(declarative, "systemMessageFrom");
  const [fromName, fromKey] = [scalarAt(from, "name"), scalarAt(from, "key")];
  const tools = itemsOf(nodeAt(declarative, "tools"));
  const runtime = scalarAt(declarative, "runtime");
  const skillFolders = readSkillReferences(context, nodeAt(spec, "skills"));
  const names = (node: YamlNode | undefined): KagentAgent["servers"][number]["tools"] => scalarsOf(node).map(located);

  const messageFrom =
    fromName && fromKey && scalarAt(from, "type")?.text === "ConfigMap"
      ? { name: fromName.text, key: located(fromKey) }
      : undefined;
  const dataSources = itemsOf(nodeAt(declarative, "promptTemplate", "dataSources")).flatMap((source) => {
    const [name, alias] = [scalarAt(source, "name")?.text, scalarAt(source, "alias")?.text];
    return name === undefined ? [] : [{ name, id: alias === undefined || alias === "" ? name : alias }];
  });
  const servers = tools.flatMap((tool) => {
    const server = nodeAt(tool, "mcpServer");
    const name = scalarAt(server, "name");
    if (!name) return [];
    const hasOpenApprovals = isOpenAt(server, "requireApproval");
    return [
      {
        name: located(name),
        tools: names(nodeAt(server, "toolNames")),
        approvals: names(nodeAt(server, "requireApproval")),
        hasOpenApprovals,
      },
    ];
  });
  addAgent<KagentAgent>(
    context,
    { ...base, crew: undefined },
    {
      host: "kagent",
      typeName: "kagent Agent",
      configMaps: [...dataSources, ...(messageFrom ? [messageFrom] : [])].map(({ name }) => name),
      enabledTools: servers.flatMap((server) => server.tools),
      description: readDescription(context, spec)?.text,
      runtime: runtime ? located(runtime).text : isOpen(declarative) ? undefined : "go",
      body: message && !isFolded ? context.readBody(message, { role: "prompt", format: "manifest" }) : undefined,
      messageFrom,
      dataSources,
      hasOpenSources: isOpenAt(declarative, "promptTemplate", "dataSources"),
      servers,
      agentTools: tools.flatMap((tool) => {
        const name = scalarAt(tool, "agent", "name");
        return name ? [{ ...located(name), namespace: scalarAt(tool, "agent", "namespace")?.text }] : [];
      }),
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
    },
  );
}

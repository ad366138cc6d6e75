import {
  closeTo,
  didYouMean,
  fieldOf,
  listOf,
  quote,
  type Details,
  type FileContext,
  type Manifest,
  type Schema,
} from "@adl/model";
import {
  entriesOf,
  entryOf,
  isOpen,
  itemsOf,
  nodeAt,
  scalarAt,
  scalarsOf,
  type Span,
  type YamlMap,
  type YamlNode,
} from "@adl/parser";
import { anchorOf, forbidBoth, isSet, requireOneOf } from "../../shared/documents/constraints.ts";
import { located } from "../../shared/documents/documents.ts";
import { CLUSTER_REFUSES, NEVER_STARTS } from "../runtime/agent.ts";
import { isLocalServerKind, namespacesDiffer } from "../runtime/references.ts";
import { isOldKagent } from "../settings.ts";
import { isOpenAt } from "./parts.ts";

interface AgentDocument {
  readonly spec: YamlMap | undefined;
  readonly kind: "Agent" | "SandboxAgent";
  readonly version: string;
  readonly namespace: string | undefined;
}

/** The groups that the controller takes with each kind of server, besides none. */
const SERVER_GROUPS = new Map([
  ["MCPServer", "kagent.dev"],
  ["RemoteMCPServer", "kagent.dev"],
  ["Service", "core"],
]);

/** The rules of kagent's CRD that span fields, and what its controller refuses later. */
export function checkKagentConstraints(context: FileContext, { spec, kind, version, namespace }: AgentDocument): void {
  if (spec?.kind !== "map") return;
  const type = scalarAt(spec, "type")?.text ?? "Declarative";
  const section = type === "BYO" ? "byo" : type === "Declarative" ? "declarative" : undefined;
  if (section && !spec.open && !isSet(spec, section)) {
    context.report(
      "invalid-field",
      scalarAt(spec, "type") ?? anchorOf(spec),
      `an agent of type ${type} needs spec.${section}, so ${CLUSTER_REFUSES}`,
      { help: isSet(spec, "systemMessage") ? "only v1alpha1 has systemMessage directly in spec" : undefined },
    );
  }
  const skills = entryOf(spec, "skills");
  if (kind === "SandboxAgent" && version === "v1alpha2") {
    if (skills) context.report("invalid-field", skills.key, `a SandboxAgent cannot have skills, so ${CLUSTER_REFUSES}`);
    const byo = entryOf(spec, "byo");
    if (
      type === "BYO" &&
      byo &&
      !isOpenAt(byo.value, "deployment", "cmd") &&
      !isSet(nodeAt(byo.value, "deployment"), "cmd")
    )
      context.report("invalid-field", byo.key, `a BYO SandboxAgent needs byo.deployment.cmd, so ${NEVER_STARTS}`);
  }

  const declarative = nodeAt(spec, "declarative");
  if (type === "Declarative")
    requireOneOf(
      context,
      declarative,
      ["systemMessage", "systemMessageFrom"],
      NEVER_STARTS,
      entryOf(spec, "declarative")?.key,
    );
  for (const parent of [declarative, nodeAt(spec, "byo")])
    forbidBoth(context, nodeAt(parent, "deployment"), ["serviceAccountName", "serviceAccountConfig"], CLUSTER_REFUSES);
  const namespaces = nodeAt(spec, "allowedNamespaces");
  const from = scalarAt(namespaces, "from");
  if (from?.text === "Selector" && !isOpen(namespaces) && !isSet(namespaces, "selector"))
    context.report("invalid-field", from, `from: Selector needs a selector, so ${CLUSTER_REFUSES}`);
  const tools = itemsOf(nodeAt(declarative, "tools"));
  for (const tool of tools) {
    checkToolType(context, tool);
    checkTool(context, tool);
    checkServer(context, nodeAt(tool, "mcpServer"), namespace);
  }
  if (!isOldKagent(context.environment.config)) return;
  const newer = [
    entryOf(spec, "iconUrl"),
    entryOf(skills?.value, "s3Refs"),
    ...tools.map((tool) => entryOf(tool, "isolateSessions")),
  ];
  for (const { key } of newer.filter((entry) => entry !== undefined))
    context.report("unknown-field", key, `kagent has ${key.text} only from 0.10, so it is dropped or refused`, {
      help: "remove it, or raise kagent.version in adl.config.json",
    });
}

function checkServer(context: FileContext, server: YamlNode | undefined, agentNamespace: string | undefined): void {
  if (server?.kind !== "map" || server.open) return;
  const [kind, group, namespace] = ["kind", "apiGroup", "namespace"].map((key) =>
    isSet(server, key) ? scalarAt(server, key) : undefined,
  );
  if (kind?.templated) return;
  const refuse = (at: Span, problem: string, details?: Details): void =>
    context.report("invalid-field", at, `${problem}, so ${NEVER_STARTS}`, details);
  const kinds = [...SERVER_GROUPS.keys()];
  const wanted = SERVER_GROUPS.get(kind?.text ?? "");
  if (kind && !wanted)
    refuse(
      kind,
      `a server is an ${listOf(kinds, "or")}, not ${quote(kind.text)}`,
      didYouMean(kind, closeTo(kind.text, kinds)),
    );
  else if (group && !group.templated && group.text !== wanted)
    refuse(
      group,
      kind
        ? `the group of ${kind.text} is ${wanted}, not ${quote(group.text)}`
        : "this server has an apiGroup and no kind",
    );
  else if (
    namespace &&
    isLocalServerKind(kind?.text ?? "MCPServer") &&
    namespacesDiffer(located(namespace).text, agentNamespace)
  )
    refuse(namespace, `an agent cannot use the ${kind?.text ?? "MCPServer"} of another namespace`, {
      help: "reach it through a RemoteMCPServer",
    });
}

const refuserIn =
  (context: FileContext) =>
  (at: Span, problem: string, help?: string): void =>
    context.report("invalid-field", at, `${problem}, so ${CLUSTER_REFUSES}`, { help });

/** A tool has the one section that its type names. */
export function checkToolType(context: FileContext, tool: YamlNode): void {
  if (tool.kind !== "map" || tool.open) return;
  const refuse = refuserIn(context);
  const type = scalarAt(tool, "type");
  const [wanted, unwanted] = type?.text === "Agent" ? ["agent", "mcpServer"] : ["mcpServer", "agent"];
  const surplus = entryOf(tool, unwanted);
  const isolation = entryOf(tool, "isolateSessions");
  if (!type) {
    if (surplus ?? entryOf(tool, wanted))
      refuse(anchorOf(tool), "this tool has no type", `add type: ${surplus ? "Agent" : "McpServer"}`);
    else
      context.report("invalid-field", anchorOf(tool), `this tool has neither mcpServer nor agent, so ${NEVER_STARTS}`);
  } else if (type.text === "Agent" || type.text === "McpServer") {
    if (surplus && isSet(tool, unwanted)) refuse(surplus.key, `a tool of type ${type.text} cannot have ${unwanted}`);
    else if (!isSet(tool, wanted)) refuse(type, `a tool of type ${type.text} needs ${wanted}`);
    if (isolation && type.text !== "Agent") refuse(isolation.key, "isolateSessions is only for a tool of type Agent");
  }
}

function checkTool(context: FileContext, tool: YamlNode): void {
  if (tool.kind !== "map" || tool.open) return;
  const refuse = refuserIn(context);
  const kind = scalarAt(tool, "agent", "kind");
  if (kind && !kind.templated && !["", "Agent", "SandboxAgent"].includes(kind.text))
    context.report(
      "invalid-field",
      kind,
      `an agent tool is an Agent or a SandboxAgent, not ${quote(kind.text)}, so ${NEVER_STARTS}`,
    );
  for (const header of itemsOf(nodeAt(tool, "headersFrom")))
    requireOneOf(context, header, ["value", "valueFrom"], CLUSTER_REFUSES);

  const toolNames = nodeAt(tool, "mcpServer", "toolNames");
  if (isOpen(toolNames) || itemsOf(toolNames).some(isOpen) || isOpen(nodeAt(tool, "mcpServer"))) return;
  const listed = new Set(scalarsOf(toolNames).map(({ text }) => text));
  for (const approved of scalarsOf(nodeAt(tool, "mcpServer", "requireApproval"))) {
    if (!approved.templated && !listed.has(approved.text))
      refuse(approved, `${quote(approved.text)} is in requireApproval but not in toolNames`);
  }
}

/** A key with nothing under it is a null, which a server-side apply can refuse where the CRD wants a mapping or a list. */
export function checkEmptyKeys(context: FileContext, { root, base }: Manifest, schema: Schema): void {
  // A key that must have a value has its finding.
  if (context.findings.some(({ ruleId, start }) => ruleId === "invalid-field" && start >= base.extent.start)) return;
  const visit = (node: YamlNode, shape: Schema): void => {
    if (shape.type === "array") for (const item of itemsOf(node)) visit(item, shape.item);
    if (shape.type !== "object") return;
    for (const { key, value } of entriesOf(node)) {
      const field = key.text === "metadata" ? undefined : fieldOf(shape, key.text);
      if (field?.type !== "object" && field?.type !== "array") continue;
      if (value.kind !== "scalar" || value.type !== "null") visit(value, field);
      else if (!context.helm)
        context.report(
          "invalid-field",
          key,
          `${key.text} has nothing under it, so the cluster may refuse it as a null`,
          {
            help: "fill it in, or remove the key",
            severity: "warning",
          },
        );
    }
  };
  visit(root, schema);
}

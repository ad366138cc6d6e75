import { quote, type FileContext } from "@adl/model";
import { entryOf, isOpen, itemsOf, nodeAt, scalarAt, scalarsOf, type Span, type YamlNode } from "@adl/parser";
import { anchorOf, forbidBoth, isSet, requireOneOf } from "../../shared/documents/constraints.ts";

const REFUSED = "the cluster refuses the Agent";
const NEVER_STARTS = "kagent never starts the agent";

/** The rules of kagent's CRD that span fields, and what its controller refuses later. */
export function checkKagentConstraints(context: FileContext, root: YamlNode): void {
  const spec = nodeAt(root, "spec");
  if (spec?.kind !== "map") return;
  const type = scalarAt(spec, "type")?.text ?? "Declarative";
  const section = type === "BYO" ? "byo" : type === "Declarative" ? "declarative" : undefined;
  if (section && !spec.open && !isSet(spec, section)) {
    context.report(
      "invalid-field",
      scalarAt(spec, "type") ?? anchorOf(spec),
      `an Agent of type ${type} needs spec.${section}, so ${REFUSED}`,
    );
  }
  const skills = entryOf(spec, "skills");
  if (skills && scalarAt(root, "kind")?.text === "SandboxAgent")
    context.report("invalid-field", skills.key, `a SandboxAgent cannot have skills, so ${REFUSED}`);

  const declarative = nodeAt(spec, "declarative");
  if (type === "Declarative")
    requireOneOf(
      context,
      declarative,
      ["systemMessage", "systemMessageFrom"],
      NEVER_STARTS,
      entryOf(spec, "declarative")?.key,
    );
  forbidBoth(context, nodeAt(declarative, "deployment"), ["serviceAccountName", "serviceAccountConfig"], REFUSED);
  const namespaces = nodeAt(spec, "allowedNamespaces");
  const from = scalarAt(namespaces, "from");
  if (from?.text === "Selector" && !isOpen(namespaces) && !isSet(namespaces, "selector"))
    context.report("invalid-field", from, `from: Selector needs a selector, so ${REFUSED}`);
  for (const tool of itemsOf(nodeAt(declarative, "tools"))) checkTool(context, tool);
}

function checkTool(context: FileContext, tool: YamlNode): void {
  if (tool.kind !== "map" || tool.open) return;
  const refuse = (at: Span, problem: string, help?: string): void =>
    context.report("invalid-field", at, `${problem}, so ${REFUSED}`, { help });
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
  for (const header of itemsOf(nodeAt(tool, "headersFrom")))
    requireOneOf(context, header, ["value", "valueFrom"], REFUSED);

  const toolNames = nodeAt(tool, "mcpServer", "toolNames");
  if (isOpen(toolNames) || itemsOf(toolNames).some(isOpen) || isOpen(nodeAt(tool, "mcpServer"))) return;
  const listed = new Set(scalarsOf(toolNames).map(({ text }) => text));
  for (const approved of scalarsOf(nodeAt(tool, "mcpServer", "requireApproval"))) {
    if (!approved.templated && !listed.has(approved.text))
      refuse(approved, `${quote(approved.text)} is in requireApproval but not in toolNames`);
  }
}

// What the agents of every version of kagent's API have in common.

import { addAgent, type Agent, type ReadContext, type ResourceBase } from "@adl/model";
import { isOpen, itemsOf, nodeAt, scalarAt, type YamlNode, type YamlScalar } from "@adl/parser";
import { located, readDescription } from "../../shared/documents/documents.ts";
import { readManifestBody } from "../../shared/helm/bodies.ts";
import type { KagentAgent, KagentReference } from "../runtime/agent.ts";

/** Whether Helm may add to the node at a path, or may create it. */
export function isOpenAt(node: YamlNode | undefined, ...path: string[]): boolean {
  const [key, ...rest] = path;
  if (key === undefined) return isOpen(node) || itemsOf(node).some(isOpen);
  const child = nodeAt(node, key);
  return child ? isOpenAt(child, ...rest) : isOpen(node);
}

export function referenceTo(name: YamlScalar, kind: string | undefined, namespace?: YamlScalar): KagentReference {
  return { name: located(name), kind, namespace: namespace?.text ? located(namespace) : undefined };
}

/** Whether agents of other namespaces may use a resource. A selector may match any, for all that we know. */
export function admitsOtherNamespaces(spec: YamlNode | undefined): boolean {
  const from = scalarAt(spec, "allowedNamespaces", "from");
  return from ? from.text !== "Same" : isOpenAt(spec, "allowedNamespaces", "from");
}

type PromptFields = Pick<KagentAgent, "body" | "messageFrom" | "dataSources" | "hasOpenSources" | "configMaps">;

/** `key` is the field with the prompt, and `from` names the ConfigMap that holds it instead. */
export function readPrompt(
  context: ReadContext,
  parent: YamlNode | undefined,
  key: string,
  from?: YamlNode,
): PromptFields {
  const message = scalarAt(parent, key);
  const mayBeAdl =
    message !== undefined && /\bWHEN\b[^]*\bTHEN\b|\bDEFINE (?:DOMAIN|COMPONENT)\b/.test(message.text.slice(0, 20_000));
  const [fromName, fromKey] = [scalarAt(from, "name"), scalarAt(from, "key")];
  const messageFrom = fromName && fromKey ? { name: fromName.text, key: located(fromKey) } : undefined;
  const dataSources = itemsOf(nodeAt(parent, "promptTemplate", "dataSources")).flatMap((source) => {
    const [name, alias] = [scalarAt(source, "name"), scalarAt(source, "alias")];
    if (!name) return [];
    const id = located(alias?.text ? alias : name);
    return [{ name: name.text, id, branch: context.branchAt(id.start) }];
  });
  return {
    body: message && readManifestBody(context, message, "prompt", mayBeAdl),
    messageFrom,
    dataSources,
    hasOpenSources: isOpenAt(parent, "promptTemplate", "dataSources"),
    configMaps: [...dataSources, ...(messageFrom ? [messageFrom] : [])].map(({ name }) => name),
  };
}

export type VersionFields = PromptFields &
  Pick<KagentAgent, "hasOpenTools"> &
  Omit<KagentAgent, keyof Agent | "admitsOtherNamespaces">;

export function addKagentAgent(
  context: ReadContext,
  base: ResourceBase,
  spec: YamlNode | undefined,
  own: VersionFields,
): void {
  addAgent<KagentAgent>(
    context,
    { ...base, crew: undefined },
    {
      ...own,
      host: "kagent",
      typeName: `kagent ${own.kagentKind}`,
      description: readDescription(context, spec)?.text,
      enabledTools: own.servers.flatMap(({ tools }) => tools),
      admitsOtherNamespaces: admitsOtherNamespaces(spec),
    },
  );
}

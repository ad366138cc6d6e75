// Finds what an agent's tools name, as kagent's controller does: by kind, namespace and name.

import {
  isAgentOf,
  resolveAmong,
  shareNamespace,
  signatureOf,
  type Index,
  type OtherResource,
  type ProjectView,
  type Resource,
} from "@adl/model";
import type { KagentAgent, KagentReference } from "./agent.ts";

export interface KagentServerResource extends OtherResource {
  readonly serverKind: "MCPServer" | "RemoteMCPServer";
  readonly admitsOtherNamespaces: boolean;
}

/** What a tool may name. */
export type Referent = KagentAgent | KagentServerResource;

export type ReferentRole = "agent" | "server";

function roleOf(resource: Resource): ReferentRole | undefined {
  return isAgentOf("kagent", resource) ? "agent" : "serverKind" in resource ? "server" : undefined;
}

export function kindOfReferent(referent: Referent): string {
  return referent.kind === "agent" ? referent.kagentKind : referent.serverKind;
}

const byName: Index<Referent> = {
  kinds: ["agent", "other"],
  keys: (resource) => (roleOf(resource) ? [`${roleOf(resource)}/${resource.name}`] : []),
  signature: (referent) => [signatureOf(referent), kindOfReferent(referent), referent.admitsOtherNamespaces].join("\0"),
};

const byRole: Index<Referent> = {
  kinds: ["agent", "other"],
  keys: (resource) => [roleOf(resource) ?? []].flat(),
  signature: ({ name }) => name,
};

export function referentNames(project: ProjectView, role: ReferentRole): readonly string[] {
  return project.memo(`kagent-names:${role}`, () => [...new Set(project.lookup(byRole, role).map(({ name }) => name))]);
}

/** Those with the name, of whatever kind and in whatever namespace. */
export function referentsNamed(project: ProjectView, role: ReferentRole, name: string): readonly Referent[] {
  return project.lookup(byName, `${role}/${name}`);
}

export function resolveReference(
  project: ProjectView,
  role: ReferentRole,
  { name, kind, namespace }: KagentReference,
  from: Pick<Resource, "file" | "namespace">,
): readonly Referent[] {
  const named = referentsNamed(project, role, name.text).filter(
    (one) => kind === undefined || kindOfReferent(one) === kind,
  );
  return resolveAmong(project, named, { file: from.file, namespace: namespace?.text ?? from.namespace });
}

export function namespacesDiffer(a: string | undefined, b: string | undefined): boolean {
  return !shareNamespace({ namespace: a }, { namespace: b });
}

/** Only a RemoteMCPServer can be shared between namespaces. */
export function isLocalServerKind(kind: string | undefined): boolean {
  return kind === "MCPServer" || kind === "Service";
}

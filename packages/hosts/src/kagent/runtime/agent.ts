import type { Agent, Located, ProjectView } from "@adl/model";
import { scalarAt, type Branch, type YamlNode } from "@adl/parser";

export const CLUSTER_REFUSES = "the cluster refuses it";
export const NEVER_STARTS = "kagent never starts the agent";

/** The API group of kagent 1.x. */
export const NEW_GROUP = "api.kagent.dev";

export function isOfNewApi(manifest: YamlNode | undefined): boolean {
  return scalarAt(manifest, "apiVersion")?.text.startsWith(`${NEW_GROUP}/`) === true;
}

/** A server or an agent that a tool names. */
export interface KagentReference {
  readonly name: Located;
  /** Nothing if it may be any. */
  readonly kind: string | undefined;
  readonly namespace: Located | undefined;
}

export interface KagentAgent extends Agent {
  readonly host: "kagent";
  readonly kagentKind: "Agent" | "SandboxAgent" | "AgentTemplate";
  /** It is written in v1alpha1. */
  readonly isFlat?: boolean;
  /** It is an Agent of 1.x, which holds a template. */
  readonly isHarnessed?: boolean;
  /** `go` or `python`; anything else means that it is decided elsewhere. */
  readonly runtime: string | undefined;
  readonly admitsOtherNamespaces: boolean;

  /** The ConfigMap that holds the system message. */
  readonly messageFrom: { readonly name: string; readonly key: Located } | undefined;
  /** `id` is what an include calls the ConfigMap: its alias, or else its name. Several may have one id. */
  readonly dataSources: readonly { readonly name: string; readonly id: Located; readonly branch: Branch | undefined }[];
  readonly hasOpenSources: boolean;
  readonly servers: readonly (KagentReference & {
    /** Empty means all of the server's tools. */
    readonly tools: readonly Located[];
    /** Nothing if Helm may add to them, or if this version has no approvals. */
    readonly approvals: readonly Located[] | undefined;
    /** Its `requireApproval` is a switch for all its tools. */
    readonly approvesWhole?: boolean;
  })[];
  readonly agentTools: readonly KagentReference[];

  readonly builtInTools: readonly string[];
  readonly skillFolders: readonly string[];
  /** The key `skills`, if it has skills and its card lists none. */
  readonly cardlessSkills: Located | undefined;
}

/** What attaching any skill gives an agent. */
export const SKILL_TOOLS = ["skills", "bash", "read_file", "write_file", "edit_file"];

export function kagentMayOffer(_: ProjectView, agent: KagentAgent, name: string): boolean {
  return (
    agent.hasOpenTools ||
    agent.builtInTools.includes(name) ||
    agent.servers.some(({ tools }) => tools.length === 0 || tools.some(({ text }) => text === name))
  );
}

import type { Agent, Located, ProjectView } from "@adl/model";

export interface KagentAgent extends Agent {
  readonly host: "kagent";
  /** `go` or `python`; anything else means that Helm decides it. */
  readonly runtime: string | undefined;

  /** A `systemMessageFrom` that names a ConfigMap. */
  readonly messageFrom: { readonly name: string; readonly key: Located } | undefined;
  /** `id` is what an include calls the ConfigMap: its alias, or else its name. */
  readonly dataSources: readonly { readonly name: string; readonly id: string }[];
  readonly hasOpenSources: boolean;
  readonly servers: readonly {
    readonly name: Located;
    /** Empty means all of the server's tools. */
    readonly tools: readonly Located[];
    readonly approvals: readonly Located[];
    readonly hasOpenApprovals: boolean;
  }[];
  readonly agentTools: readonly (Located & { readonly namespace: string | undefined })[];

  readonly builtInTools: readonly string[];
  readonly skillFolders: readonly string[];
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

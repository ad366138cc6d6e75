import type { Branch, MappedText, Span, YamlNode } from "@adl/parser";
import type { Permission } from "../kiro/permissions.ts";
import type { Body } from "./body.ts";
import type { Finding } from "./findings.ts";
import type { Located, Location } from "./source.ts";

/** What a resource was written as. */
export type Format = "manifest" | "source" | "skill-md" | "kiro";

/** Its own span is that of its name, or the start of the file where the file gives the name. */
export interface ResourceBase extends Location {
  /** Holds a `HOLE` where Helm decides it. So may `namespace` and `crew`. */
  readonly name: string;
  readonly format: Format;
  /** The whole document. */
  readonly extent: Span;
  readonly namespace: string | undefined;
  readonly crew: Located | undefined;
  readonly branch: Branch | undefined;
  /** The manifest or front matter. Kept only where the environment asks for it. */
  readonly document: YamlNode | undefined;
}

export interface Description extends Located {
  /** The words that set it apart; see `termsOf`. */
  readonly terms: readonly number[];
}

export interface Skill extends ResourceBase {
  readonly kind: "skill";
  readonly description: Description;
  readonly order: number | undefined;
  readonly body: Body;
  readonly tags: readonly string[];
  readonly examples: readonly string[];
}

export interface Module extends ResourceBase {
  readonly kind: "module";
  readonly order: number | undefined;
  readonly body: Body;
}

/** An `.adl` file without front matter that is not a scenario. */
export interface Fragment extends ResourceBase {
  readonly kind: "fragment";
  readonly body: Body;
}

export interface Agent extends ResourceBase {
  readonly kind: "agent";
  readonly description: string | undefined;
  /** `description` and `triageSummary`, which models read. */
  readonly summaries: readonly Located[];
  readonly role: string | undefined;
  readonly promptRefs: readonly (Located & { readonly branch: Branch | undefined })[];
  /** Helm may add further `promptRefs`. */
  readonly hasOpenRefs: boolean;
  readonly enabledTools: readonly Located[];
  readonly disabledTools: readonly Located[];
  /** Helm may add further `enabledTools`, or leave the list out. */
  readonly hasOpenTools: boolean;
  /** `KUBEMOOT_GATEWAY_ENABLED=false`: the agent has no MCP tools. */
  readonly gatewayOff: boolean;
  readonly workspaceAccess: string | undefined;
}

export interface Crew extends ResourceBase {
  readonly kind: "crew";
  readonly description: string | undefined;
}

/** A scenario file, a CrewFitness or a CrewFitnessSuite. */
export interface Fitness extends ResourceBase {
  readonly kind: "scenario" | "fitness" | "suite";
  readonly crewRef: Located | undefined;
}

export interface ConfigMap extends ResourceBase {
  readonly kind: "config-map";
  readonly data: ReadonlyMap<string, MappedText>;
  /** Helm may add further keys. */
  readonly hasOpenData: boolean;
  readonly holdsScenarios: boolean;
  /** Its values checked as prompts, which they are only if a kagent Agent names the ConfigMap. */
  readonly promptFindings: () => readonly Finding[];
}

export interface KagentAgent extends ResourceBase {
  readonly kind: "kagent-agent";
  readonly description: string | undefined;
  /** `go` or `python`; anything else means that Helm decides it. */
  readonly runtime: string | undefined;
  /** `systemMessage`, before its template is expanded. See `expandKagentPrompt`. */
  readonly body: Body | undefined;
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
  readonly hasOpenTools: boolean;
  readonly builtInTools: readonly string[];
  readonly skillFolders: readonly string[];
}

export interface KiroAgent extends ResourceBase {
  readonly kind: "kiro-agent";
  readonly description: string | undefined;
  /** Empty if the prompt is in `promptFile`, a path from the agent's folder. */
  readonly body: Body;
  readonly promptFile: string | undefined;
  /** The entries of `tools` and `excludedTools`. */
  readonly selectors: readonly Located[];
  readonly permissions: readonly Permission[];
}

/** A Kubemoot resource of a kind that holds no ADL. */
export interface OtherResource extends ResourceBase {
  readonly kind: "other";
  readonly apiKind: string;
}

/** Something that may exist but cannot be read: a broken document, a Helm `define`, a packed subchart. */
export interface Unknown extends ResourceBase {
  readonly kind: "unknown";
  /** Nothing if it may be of any kind. */
  readonly mayBe: ResourceKind | undefined;
  /** It excuses a missing name only if that is not a likely misspelling of one that exists. */
  readonly isRemote: boolean;
}

export type Resource =
  Skill | Module | Fragment | Agent | Crew | Fitness | ConfigMap | KagentAgent | KiroAgent | OtherResource | Unknown;

export type ResourceKind = Resource["kind"];

export type ResourceOf<Kind extends ResourceKind> = Resource & { readonly kind: Kind };

export const DEFAULT_ORDER = 100;
export const CREW_LABEL = "kubemoot.ai/crew";

export function isCoordinator(agent: Agent): boolean {
  return agent.role === "coordinator";
}

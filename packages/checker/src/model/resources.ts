import type { Branch, Span, YamlNode } from "@adl/parser";
import type { Body } from "./body.ts";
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

export interface Skill extends ResourceBase {
  readonly kind: "skill";
  readonly description: Located;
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
  readonly role: string | undefined;
  readonly promptRefs: readonly Located[];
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
  readonly data: ReadonlyMap<string, Located>;
  /** Helm may add further keys. */
  readonly hasOpenData: boolean;
  readonly holdsScenarios: boolean;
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

export type Resource = Skill | Module | Fragment | Agent | Crew | Fitness | ConfigMap | OtherResource | Unknown;

export type ResourceKind = Resource["kind"];

export type ResourceOf<Kind extends ResourceKind> = Resource & { readonly kind: Kind };

export const DEFAULT_ORDER = 100;
export const CREW_LABEL = "kubemoot.ai/crew";

export function isCoordinator(agent: Agent): boolean {
  return agent.role === "coordinator";
}

/** A Skill manifest or a skill source, as opposed to a SKILL.md. */
export function isCrewSkill(resource: Resource): resource is Skill {
  return resource.kind === "skill" && resource.format !== "skill-md";
}

import type { Branch, MappedText, Span, YamlNode } from "@adl/parser";
import type { Finding } from "../findings/findings.ts";
import type { Located, Location, SourceFile } from "../findings/source.ts";
import type { Body } from "./body.ts";

/**
 * What a resource was written as. The text of a `manifest` or an `.adl` `source` is ADL, and that of the others is prose
 * unless it shows ADL. A `skill-md` is judged by the loaders of SKILL.md. An `agent-file` is any other file of a host's own.
 */
export type Format = "manifest" | "source" | "skill-md" | "agent-file";

/** Its own span is that of its name, or the start of the file where the file gives the name. */
export interface ResourceBase extends Location {
  /** Holds a `HOLE` where Helm decides it. So may `namespace` and `crew`. */
  readonly name: string;
  readonly format: Format;
  /** What its host calls its kind. Two of one type and name replace each other. */
  readonly typeName?: string | undefined;
  /** The whole document. */
  readonly extent: Span;
  readonly namespace: string | undefined;
  readonly crew: Located | undefined;
  /** The `labels` and `annotations` that a source's front matter gives its manifest. */
  readonly metadata?: Readonly<Record<string, unknown>> | undefined;
  /** What a rendered chart has made of a source, less the fields that the source gives. */
  readonly deployed?: { readonly file: SourceFile; readonly document: YamlNode };
  readonly branch: Branch | undefined;
  /** It was read from a Helm template as it stands, so that none of its text is exact. */
  readonly isOutline?: boolean;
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
  /** The folder of its file is its own, and what else is in it goes with it. */
  readonly hasFolder?: boolean;
  /** The plugin that it is part of, if the project holds that as one among others. */
  readonly plugin?: string | undefined;
  /** The keys of its front matter that limit who may start it, or what it may do. */
  readonly restrictions?: readonly Located[];
}

/** One with no `typeName` is an item in the values of a chart, of which a range makes a module. */
export interface Module extends ResourceBase {
  readonly kind: "module";
  readonly order: number | undefined;
  readonly body: Body;
}

/** An `.adl` file without front matter that is not a scenario. */
export interface Fragment extends ResourceBase {
  readonly kind: "fragment";
  /** It is a source that the chart's values turn off. */
  readonly isOff?: boolean;
  /** It is an excerpt that a template prints. A part of a line has its `text` only here, and an empty body. */
  readonly printed?: { readonly id: string; readonly text: string } | undefined;
  readonly body: Body;
}

/** The shape that the agents of every host share. A host adds its own fields, and reads them through `isAgentOf`. */
export interface Agent extends ResourceBase {
  readonly kind: "agent";
  /** The name of the host that runs it. */
  readonly host: string;
  readonly description: string | undefined;
  /** Short texts about it that models read. */
  readonly summaries: readonly Located[];
  /** It is made of modules and works in a crew, so that a target can convert it. */
  readonly joinsCrew: boolean;
  readonly role: string | undefined;
  /** The prompt that is written in the agent itself, before its host expands it. */
  readonly body: Body | undefined;
  /** The path of the file that holds its prompt instead. */
  readonly promptFile: string | undefined;
  /** The modules of its prompt. */
  readonly promptRefs: readonly (Located & { readonly branch: Branch | undefined })[];
  /** Helm may add further `promptRefs`. */
  readonly hasOpenRefs: boolean;
  /** The names of the ConfigMaps that hold parts of its prompt. */
  readonly configMaps: readonly string[];
  /** The tools that it lists. What it is offered is for `mayBeOffered` to say. */
  readonly enabledTools: readonly Located[];
  readonly disabledTools: readonly Located[];
  /** Helm may add further `enabledTools`, or leave the list out. */
  readonly hasOpenTools: boolean;
  /** It reaches no MCP server, whatever it lists. */
  readonly gatewayOff: boolean;
}

export interface Crew extends ResourceBase {
  readonly kind: "crew";
  readonly description: string | undefined;
}

/** A test of a crew: a file, or a manifest that holds one or several. */
export interface Scenario extends ResourceBase {
  readonly kind: "scenario";
  readonly crewRef: Located | undefined;
}

/** What a crew should choose for a request. */
export interface Question {
  readonly ask: Located;
  readonly skills: readonly Located[];
  /** No other skill may be chosen. */
  readonly fixesSkills: boolean;
  /** At least these. */
  readonly agents: readonly Located[];
}

/** A file of questions that test which skills a model selects. */
export interface Questions extends ResourceBase {
  readonly kind: "questions";
  readonly crewRef: Located | undefined;
  readonly questions: readonly Question[];
}

export interface ConfigMap extends ResourceBase {
  readonly kind: "config-map";
  readonly data: ReadonlyMap<string, MappedText>;
  /** Helm may add further keys. */
  readonly hasOpenData: boolean;

  /** Its values checked as prompts, which they are only if an agent names the ConfigMap. */
  readonly promptFindings: () => readonly Finding[];
}

/** A host's resource of a kind that holds no ADL. */
export interface OtherResource extends ResourceBase {
  readonly kind: "other";
}

/** Something that may exist but cannot be read: a broken document, a Helm `define`, a packed subchart. */
export interface Unknown extends ResourceBase {
  readonly kind: "unknown";
  /** Nothing if it may be of any kind. */
  readonly mayBe: ResourceKind | undefined;
  /** It excuses a missing name only if that is not a likely misspelling of one that exists. */
  readonly isRemote: boolean;
  readonly copy?: Copy;
}

/** What stands in a chart for a source, of this kind and name. */
export interface Copy {
  readonly kind: "skill" | "module";
  readonly name: string;
  /**
   * A build writes a plain `manifest`, a `template` of one with the chart's metadata, or only the `spec`. A `stub` is a
   * manifest of the chart's own that includes such a spec.
   */
  readonly form: "manifest" | "template" | "spec" | "stub";
  /** The named template that holds the spec. */
  readonly template: string | undefined;
}

/** What a chart makes of a source, with one set of values. */
export type Deployment = Pick<ResourceBase, "name" | "namespace" | "crew" | "deployed">;

export type Resource =
  Skill | Module | Fragment | Agent | Crew | Scenario | Questions | ConfigMap | OtherResource | Unknown;

export type ResourceKind = Resource["kind"];

export type ResourceOf<Kind extends ResourceKind> = Resource & { readonly kind: Kind };

export const DEFAULT_ORDER = 100;
export const CREW_LABEL = "kubemoot.ai/crew";

export function isCoordinator(agent: Agent): boolean {
  return agent.role === "coordinator";
}

export function isAgentOf<Own extends Agent>(host: Own["host"], resource: Resource): resource is Own {
  return resource.kind === "agent" && resource.host === host;
}

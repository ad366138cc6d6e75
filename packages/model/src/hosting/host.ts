// The one interface behind which each host's knowledge lives.

import type { Environment } from "../project/environment.ts";
import { isAgentOf, type Agent } from "../project/resources.ts";
import type { AgentRuntime, CrewRuntime } from "../project/view.ts";
import type { ManifestApi } from "../reading/manifest-api.ts";
import type { FileKind, FilePlace, FileSummary } from "../reading/reader.ts";
import { projectPath, type RootFolder } from "../paths/paths.ts";
import type { Check, Rule } from "./rule.ts";
import type { Selector } from "./selector.ts";
import type { CrewModel, Target } from "./target.ts";

/** A program that loads skills or runs agents. */
export interface Host {
  readonly name: string;
  /** As people write it. It heads the host's rules in the manual. */
  readonly title: string;
  /** The programs that load its files, by their names in the table of loaders, which the configuration's `hosts` takes. */
  readonly loaders?: readonly string[];
  readonly files?: readonly FileKind[];
  /** Folders such as `fitness`, in which it reads a file differently. A link into one is no mere alias of its target. */
  readonly specialFolders?: readonly string[];
  /** One for each version, the usual one first. */
  readonly manifests?: ManifestApi | readonly ManifestApi[];
  readonly rules?: readonly Rule[];
  /** Further places where a rule that is defined elsewhere applies, by its id. */
  readonly checks?: Readonly<Record<string, Check>>;
  readonly agents?: AgentRuntime;
  readonly crews?: CrewRuntime;
  /** Nothing if the crew is not for this host. The first host that takes a crew is the one tested. */
  readonly selectorOf?: (crew: CrewModel) => Selector | { readonly error: string } | undefined;
  readonly targets?: readonly Target[];
}

/** All that follows from a list of hosts, together with what holds on every host. */
export interface Registry {
  readonly hosts: readonly Host[];
  readonly fileKinds: readonly FileKind[];
  /** Reads standard input, and what Helm has rendered. */
  readonly streamKind: FileKind;
  /** By heading. */
  readonly ruleGroups: Readonly<Record<string, readonly Rule[]>>;
  /** By id. */
  readonly rules: ReadonlyMap<string, Rule>;
  /** By name. The first is the default. */
  readonly targets: ReadonlyMap<string, Target>;
}

/** An environment with the hosts that its files are read for. */
export interface ProjectEnvironment extends Environment {
  readonly registry: Registry;
  /** Is shown each file with its trees, before they are dropped. Files are then only read: no rule checks them. */
  readonly inspect?: ((summary: FileSummary) => void) | undefined;
}

/** The first kind that a file may be, judged by where it is. Without one, it is not worth opening. */
export function fileKindOf(
  { fileKinds }: Registry,
  root: RootFolder,
  path: string,
  exists: (path: string) => boolean = () => true,
): FileKind | undefined {
  const place = { path, projectPath: projectPath(root, path) };
  return fileKinds.find((kind) => isKindAt(kind, place, exists));
}

export function isKindAt(kind: FileKind, place: FilePlace, exists: (path: string) => boolean): boolean {
  return kind.matches(place.projectPath) && kind.belongs?.(place, exists) !== false;
}

/** Limits a hook to the agents of one host. */
export function forAgentsOf<Own extends Agent, Context, Reporter>(
  host: Own["host"],
  hook: (agent: Own, context: Context, report: Reporter) => void,
): (agent: Agent, context: Context, report: Reporter) => void {
  return (agent, context, report) => {
    if (isAgentOf<Own>(host, agent)) hook(agent, context, report);
  };
}

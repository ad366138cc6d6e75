import type { Location } from "../findings/source.ts";
import type { Bundle } from "../project/bundle.ts";
import type { Agent, Module, Resource, Skill } from "../project/resources.ts";
import type { ProjectView } from "../project/view.ts";
import type { Schema } from "../schema/schema.ts";

/** Why a target cannot be built. One without a place is a fault of the command or the configuration. */
export interface Problem {
  readonly message: string;
  readonly help?: string | undefined;
  readonly at?: Location | undefined;
  /** `at` is in a file that goes with a skill, and not in a source. */
  readonly isInBundle?: boolean;
}

/** What a build is told about the world. */
export interface BuildOptions {
  /** Only these agents are emitted. */
  readonly agents?: ReadonlySet<string> | undefined;
  /** The output folder, if it holds a chart that no build wrote. */
  readonly intoChart?: string | undefined;
  /** Whether another project's build has written this path in the output folder. */
  readonly isTaken?: (path: string) => boolean;
  /** The files are to be printed one after another, for the program that deploys them. */
  readonly asStream?: boolean;
  /** Each note lists all its subjects. */
  readonly allNotes?: boolean | undefined;
  readonly bundleOf: (skill: Skill) => Bundle;
  /** SHA-256, in hexadecimal. */
  readonly digest: (bytes: Uint8Array) => string;
  /** Takes a file's bytes out of memory, and gives a way to read them again. */
  readonly keep?: ((bytes: Uint8Array) => () => Uint8Array) | undefined;
}

/** What is deployed together. */
export interface CrewModel {
  /** Empty for what belongs to no crew. */
  readonly name: string;
  readonly namespace: string | undefined;
  /** Where one of its resources goes. */
  readonly namespaceOf: (resource: Resource) => string | undefined;
  readonly description: string | undefined;
  readonly view: ProjectView;
  /** In the operator's order. */
  readonly skills: readonly Skill[];
  readonly agents: readonly Agent[];
  /** Those that its agents load, and the crew's others. */
  readonly modules: readonly Module[];
  /** Agents that join no crew, and that no target converts. */
  readonly hosted: readonly Agent[];
  /** Its Crew manifest, and what could not be read and may be one of its skills or modules. */
  readonly surroundings: readonly Resource[];
  /** The resources that go with it and hold no prompt, such as models and MCP servers. Only a stream carries them. */
  readonly others: readonly Resource[];
  /** For a target that `holdsScenarios`: all of the crew's scenario files, readable or not, if any is asked for. */
  readonly scenarios: readonly Resource[];
}

declare const exact: unique symbol;

/** A crew whose every field and body is what a host would get, and no outline. Only `exactCrews` makes one. */
export type ExactCrew = CrewModel & { readonly [exact]: true };

/** A file that lists things between a head and a tail. Other projects that build into the folder add their items. */
export interface OutputIndex {
  readonly head: string;
  readonly tail: string;
  /** Written in the order of their keys. */
  readonly items: readonly { readonly crew: CrewModel; readonly key: string; readonly text: string }[];
}

/** Takes what a target makes, what it leaves behind, and what stops it. */
export interface Emitter {
  readonly options: BuildOptions;
  readonly isEmpty: boolean;
  bundleOf(skill: Skill): Bundle;
  /** Those of a crew's agents that are to be emitted. */
  agentsOf(crew: CrewModel): readonly Agent[];
  /** `from` is one crew, unless the file is made from them all. */
  file(from: CrewModel | readonly CrewModel[], path: string, content: string | Uint8Array, executable?: boolean): void;
  /** A file that holds these entries and no other text. They are searched for credentials in its place. */
  archive(from: CrewModel, path: string, bytes: Uint8Array, entries: readonly ArchiveEntry[]): void;
  /** Makes no file if there are no items. */
  index(path: string, index: OutputIndex): void;
  /** A line of the report. Notes with the same words are one line, which lists their subjects. */
  note(note: string, subject?: string): void;
  fail(at: Location | undefined, message: string, help?: string): void;
}

export interface ArchiveEntry {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** What `adl build --target` can name. */
export interface Target {
  readonly name: string;
  /** The fields of its section of the configuration, besides `exclude`. */
  readonly settings?: Readonly<Record<string, Schema>>;
  /** Each skill must name its crew. Otherwise one that names none goes with the only crew there is. */
  readonly needsCrew?: boolean;
  /** It writes sources into a chart, which may not render until they are there. */
  readonly skipsRendering?: boolean;
  /** It writes a skill's `restrictions`. Any other target refuses a skill that has one. */
  readonly keepsRestrictions?: boolean;
  /** It packs the files that go with a skill. */
  readonly packsFiles?: boolean;
  /** It leaves out agents and modules, so their errors do not stop it. */
  readonly holdsOnlySkills?: boolean;
  readonly holdsScenarios?: boolean;
  /** The files of a small whole crew that builds for it, by path. */
  readonly starterCrew?: (crew: string) => Readonly<Record<string, string>>;
  /** For `adl new agent`: a manifest with these lines of metadata, and the module `NAME-role` that it loads. */
  readonly starterAgent?: (
    name: string,
    metadata: readonly string[],
  ) => { readonly manifest: string; readonly module: string };
  /** It heeds `asStream`. */
  readonly hasStream?: boolean;
  /** Reads nothing but its arguments. */
  readonly emit: (crews: readonly ExactCrew[], out: Emitter) => void;
}

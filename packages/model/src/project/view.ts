import type { MappedText } from "@adl/parser";
import type { SourceFile } from "../findings/source.ts";
import type { Environment } from "./environment.ts";
import type { Agent, Resource, ResourceKind, ResourceOf, Skill } from "./resources.ts";
import type { Restrictions } from "./restrictions.ts";

export type IndexKey = string | number;

/** A way to find resources by key. It is built when first used, and kept up to date from then on. */
export interface Index<Member extends Resource> {
  /** The only kinds that have keys, if that is known. */
  readonly kinds?: readonly ResourceKind[];
  /** Those of an index that a `group` rule uses are strings. */
  readonly keys: (resource: Resource) => readonly IndexKey[];
  /**
   * All that users of the index read from a member, positions aside. An edit that leaves it the same checks none of
   * them again. Without one, any edit of a member's file does.
   */
  readonly signature?: (member: Member) => string;
}

const NO_KEYS: readonly string[] = [];

export function defineIndex<Kind extends ResourceKind>(
  kinds: readonly Kind[],
  keys: (resource: ResourceOf<Kind>) => readonly string[],
  signature?: (resource: ResourceOf<Kind>) => string,
): Index<ResourceOf<Kind>> {
  const accepted: readonly ResourceKind[] = kinds;
  return {
    kinds,
    keys: (resource) => (accepted.includes(resource.kind) ? keys(resource as ResourceOf<Kind>) : NO_KEYS),
    ...(signature && { signature }),
  };
}

/** What a project rule may ask. Every answer is recorded, so that the rule runs again only when one changes. */
export interface ProjectView {
  readonly environment: Environment;
  /** In the order of their paths, and of their places in a file. */
  lookup<Member extends Resource>(index: Index<Member>, key: IndexKey): readonly Member[];
  /** Shares a result that many resources need. `key` must name the computation as well as its input. */
  memo<Result>(key: string, compute: () => Result): Result;
  /** Where the agent's host differs from the plain reading of an `Agent`. */
  runtimeOf(agent: Agent): AgentRuntime | undefined;
  readonly crewRuntime: CrewRuntime | undefined;
}

/** The exact text that a model gets, or why it cannot be known. `partial` lacks only parts that the host itself supplies. */
export type Prompt = { readonly text: string } | { readonly error: string; readonly partial?: string };

/** A prompt, or a piece that a host puts into one. */
export interface PromptText {
  readonly file: SourceFile;
  readonly content: MappedText;
}

/** What a host does with one of its agents at run time. */
export interface AgentRuntime {
  /** Without it, the prompt is the agent's modules and then its own body. */
  prompt?(project: ProjectView, agent: Agent): Prompt;
  /** The texts of its prompt that are neither its modules nor its own body. */
  includedTexts?(project: ProjectView, agent: Agent): readonly PromptText[];
  /** The skills that the agent names itself, as opposed to those of its crew. */
  skills?(project: ProjectView, agent: Agent): readonly Skill[];
  /** Whether a skill stands where `skills` looks. */
  mayName?(skill: Skill): boolean;
  /** False only if the agent is certain not to get the tool. Without it, any tool may be offered. */
  mayOffer?(project: ProjectView, agent: Agent, tool: string): boolean;
  /** For an agent that a target can convert. */
  restrictions?(project: ProjectView, agent: Agent): Restrictions;
  /** Says what the host adds to the prompt on each call. */
  readonly addition?: string;
  /** Tools that the host itself gives every agent, and that no other host has. */
  readonly ownTools?: readonly string[];
}

/** How a crew's skills reach its agents. */
export interface CrewRuntime {
  /** Those of a crew's skills that the configuration does not keep from it. */
  deployed(project: ProjectView, skills: readonly Skill[]): readonly Skill[];
  /** What the coordinator chooses agents and skills from. */
  catalog(agents: readonly Agent[], skills: readonly Skill[]): string;
  /** What an agent is given once these skills have been selected. */
  injectedSkills(project: ProjectView, skills: readonly Skill[]): string;
  /** How many bytes the skills take where they are stored, and how many fit there. */
  storage(project: ProjectView, skills: readonly Skill[]): { readonly bytes: number; readonly limit: number };
}

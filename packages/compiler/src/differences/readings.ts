import { appendTo, type Agent, type CrewModel, type ProjectView, type Prompt, type Skill } from "@adl/model";
import { promptOfAgent } from "../prompts/agent-prompt.ts";
import { expandBody } from "../prompts/expand.ts";
import type { AsWritten } from "../prompts/origins.ts";

/** One state of a project, to be compared with another. */
export interface Snapshot {
  readonly crews: readonly CrewModel[];
  readonly asWritten: (project: ProjectView) => AsWritten;
  /** A digest of each file that goes with a skill, by its path in the skill's folder. */
  readonly filesOf: (skill: Skill) => ReadonlyMap<string, string>;
}

/** An agent or a skill, with the text that a model gets of it. */
export interface Reading {
  readonly crew: CrewModel;
  readonly member: Agent | Skill;
  readonly prompt: Prompt;
}

/** A thing as it was and as it is. One of the two is missing if it is new or gone. */
export interface Pair<Item> {
  readonly before: Item | undefined;
  readonly after: Item | undefined;
}

export function readingsOf({ crews }: Snapshot): Reading[] {
  return crews.flatMap((crew) => [
    ...[...crew.agents, ...crew.hosted].map((member) => ({ crew, member, prompt: promptOfAgent(crew.view, member) })),
    ...crew.skills.map((member) => ({ crew, member, prompt: { text: expandBody(crew.view, member.body) } })),
  ]);
}

/** Pairs items by each key in turn, so that the first keys settle which of several namesakes is which. */
export function pairUp<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keys: readonly ((item: Item) => string)[],
): Pair<Item>[] {
  const partners = new Map<Item, Item>();
  const unpaired = new Set(before);
  for (const keyOf of keys) {
    const byKey = new Map<string, Item[]>();
    for (const item of [...unpaired].reverse()) appendTo(byKey, keyOf(item), item);
    for (const item of after) {
      const partner = partners.has(item) ? undefined : byKey.get(keyOf(item))?.pop();
      if (partner && unpaired.delete(partner)) partners.set(item, partner);
    }
  }
  return [
    ...after.map((item) => ({ before: partners.get(item), after: item })),
    ...[...unpaired].map((item) => ({ before: item, after: undefined })),
  ];
}

export function textOfReading(reading: Reading | undefined): string {
  return reading && "text" in reading.prompt ? reading.prompt.text : "";
}

import type { CrewModel, Skill } from "@adl/model";
import { unlessEmpty } from "./yaml.ts";

export interface CardSkill {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly tags: readonly string[];
  readonly examples?: readonly string[] | undefined;
}

/** A2A forbids an empty list of tags, so a skill without any is tagged with its crew. */
export function cardSkill(crew: CrewModel, { name, description, tags, examples }: Skill): CardSkill {
  const allTags = unlessEmpty(tags) ?? [crew.name || name];
  return { id: name, name, description: description.text, tags: allTags, examples: unlessEmpty(examples) };
}

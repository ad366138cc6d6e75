import { settingsOf, type Config, type CrewModel, type Skill, type TargetSettings } from "@adl/model";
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

/** What a card says of whoever runs the agent. */
export interface CardFields {
  readonly version?: string;
  readonly provider?: { readonly organization: string; readonly url: string };
  readonly documentationUrl?: string;
  readonly iconUrl?: string;
}

/** They are set once, in the `a2a` section, for every target that makes a card. */
export function cardFieldsOf(config: Config): CardFields {
  const { version, provider, documentationUrl, iconUrl } = settingsOf<CardFields & TargetSettings>(config, "a2a");
  return { version, provider, documentationUrl, iconUrl };
}

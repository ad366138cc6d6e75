import { isCoordinator, quote, type Skill } from "@adl/checker";
import type { CrewModel } from "../crews.ts";
import type { Emitter, Target } from "../emitter.ts";
import { unlessEmpty } from "../formats/yaml.ts";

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

export const a2a: Target = (crews, out) => {
  for (const crew of crews) {
    const loose = crew.skills[0];
    if (crew.name !== "") emitCard(crew, out);
    else if (loose)
      out.fail(
        loose,
        `${quote(loose.name)} has no crew to name its card`,
        "pass --crew NAME, or set crew in adl.config.json",
      );
    else for (const { name } of crew.agents) out.note("Agents of no crew are on no card", name);
  }
  out.note("A card only describes a crew: it holds no skill bodies, bundled files, prompts or tools");
};

function emitCard(crew: CrewModel, out: Emitter): void {
  const {
    url,
    version,
    protocolBinding = "JSONRPC",
    provider,
    documentationUrl,
    iconUrl,
  } = crew.view.environment.config.a2a ?? {};
  if (url === undefined || version === undefined) {
    const example = `"a2a": { "url": ${JSON.stringify(url ?? `https://HOST/${crew.name}`)}, "version": ${JSON.stringify(version ?? "1.0.0")} }`;
    out.fail(
      undefined,
      `the card of ${crew.name} needs the crew's URL and version`,
      `add to adl.config.json: ${example}`,
    );
    return;
  }
  const skills =
    crew.skills.length > 0 ? crew.skills.map((skill) => cardSkill(crew, skill)) : specialistsAsSkills(crew, out);
  if (skills.length === 0)
    out.fail(undefined, `the crew ${crew.name} has no skill or specialist, and a card must list one`);
  const description = crew.description || crew.agents.find(isCoordinator)?.description;
  if (!description) out.note("With no description on a Crew or a coordinator, the card has a stock one for", crew.name);
  const card = {
    name: crew.name,
    description: description || `The ${crew.name} crew.`,
    version,
    supportedInterfaces: [{ url: url.replaceAll("${crew}", () => crew.name), protocolBinding, protocolVersion: "1.0" }],
    provider,
    documentationUrl,
    iconUrl,
    capabilities: {},
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills,
  };
  out.file(crew, `${crew.name}/agent-card.json`, `${JSON.stringify(card, undefined, 2)}\n`);
}

function specialistsAsSkills(crew: CrewModel, out: Emitter): CardSkill[] {
  out.note("A card must list a skill, so the specialists stand in for those of", crew.name);
  return crew.agents
    .filter((agent) => !isCoordinator(agent))
    .map(({ name, description }) => ({ id: name, name, description: description || name, tags: [crew.name] }));
}

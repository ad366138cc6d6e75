import { isCoordinator, quote, type CrewModel, type Emitter, type Target } from "@adl/model";
import { cardSkill, type CardSkill } from "../shared/emit/card.ts";
import { A2A_SETTINGS, a2aSettingsOf } from "./settings.ts";

export const a2aTarget: Target = { name: "a2a", settings: A2A_SETTINGS, emit: emitCrews };

function emitCrews(crews: readonly CrewModel[], out: Emitter): void {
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
}

function emitCard(crew: CrewModel, out: Emitter): void {
  const { url, version, protocolBinding = "JSONRPC", provider, documentationUrl, iconUrl } = a2aSettingsOf(crew.view);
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

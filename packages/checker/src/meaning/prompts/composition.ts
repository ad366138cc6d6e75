// What only shows once texts are put together: a source with its fragments, an agent's prompt, a skill with its agents.

import {
  modulesOf,
  type Agent,
  type Body,
  type Module,
  type ProjectView,
  type PromptText,
  type Skill,
} from "@adl/model";
import { audienceOf, type Audience } from "./audience.ts";
import { clashesAmong, firstClashes, inSourceOrder, type Clash, type PromptOrder } from "./clashes.ts";
import { PartIndex } from "./part-index.ts";
import { partsOfBody, type PromptPart } from "./parts.ts";

/** Between a part and those of an index that it meets. */
function clashesWith(
  part: PromptPart,
  index: PartIndex,
  meets: (other: PromptPart) => boolean,
  isBefore: PromptOrder,
): Clash[] {
  return [...index.relationsWith(part.rules, meets)].flatMap(([other, relations]) =>
    clashesAmong(relations, [other, part], isBefore),
  );
}

export function clashesWithFragments(project: ProjectView, body: Body): readonly Clash[] {
  if (body.includes.length === 0 && !body.prints) return [];
  return project.memo(`fragment-clashes:${body.file.path}:${body.content.fileStart(0)}`, () => {
    const index = new PartIndex(partsOfBody(project, body));
    // What one fragment and those that it includes say to each other is reported in that fragment.
    const placeOf = ({ via }: PromptPart): number => via[0]?.start ?? -1;
    return firstClashes(
      index.parts.flatMap((part) => clashesWith(part, index, (other) => placeOf(other) < placeOf(part), inSourceOrder)),
    );
  });
}

/** Those between a part and the other texts of a prompt that belong in that part. */
function clashesInPrompt(audience: Audience, part: PromptPart): Clash[] {
  const isBefore: PromptOrder = (a, b) => audience.isBefore(a.part, b.part);
  return clashesWith(part, audience.index, ({ owner }) => owner !== part.owner, isBefore)
    .filter(({ rule }) => rule.part === part)
    .map((clash) => ({ ...clash, agents: audience.namesOfThoseWith(part.owner, clash.other.part.owner) }))
    .filter(({ agents }) => agents.length > 0);
}

/** Between a module and the rest of the prompt of each agent that loads it. */
export function clashesOfModule(project: ProjectView, module: Module): readonly Clash[] {
  return project.memo(`module-clashes:${module.file.path}:${module.start}`, () => {
    const audience = audienceOf(project, module);
    return firstClashes(audience.partsOf(module.body).flatMap((part) => clashesInPrompt(audience, part)));
  });
}

/** Those that belong in an agent's own text, or in what its host includes in that. */
export function clashesOfOwnPrompt(project: ProjectView, agent: Agent): readonly Clash[] {
  if (!agent.body) return [];
  return project.memo(`agent-clashes:${agent.file.path}:${agent.start}`, () => {
    const audience = audienceOf(project, agent);
    const modules = new Set<PromptText>(modulesOf(project, agent).map(({ body }) => body));
    const own = audience.parts.filter(({ owner }) => !modules.has(owner));
    return firstClashes(own.flatMap((part) => clashesInPrompt(audience, part)));
  });
}

/** A skill may repeat what its agents are told, since it also goes to others. */
function contradictionsWith(audience: Audience, project: ProjectView, { body }: Skill): Clash[] {
  if (audience.parts.length === 0) return [];
  const found = partsOfBody(project, body).flatMap((part) =>
    clashesWith(
      part,
      audience.index,
      () => true,
      (a) => a.part !== part,
    ),
  );
  const inSkill = (clash: Clash): Clash =>
    clash.rule.part.owner === body ? clash : { ...clash, rule: clash.other, other: clash.rule };
  return firstClashes(found.filter(({ relation }) => relation.kind !== "duplicate").map(inSkill)).map((clash) => ({
    ...clash,
    agents: audience.namesOfThoseWith(clash.other.part.rules),
  }));
}

/** Between a skill and the agents of its crew that may be given it. */
export function clashesWithCrew(project: ProjectView, skill: Skill): readonly Clash[] {
  if (!skill.crew) return [];
  const audience = audienceOf(project, skill);
  if (audience.parts.length === 0) return [];
  return project.memo(`skill-clashes:${skill.file.path}:${skill.start}`, () =>
    contradictionsWith(audience, project, skill),
  );
}

/** Between an agent and the skills that it names itself. */
export function clashesWithOwnSkills(project: ProjectView, agent: Agent): readonly Clash[] {
  return project.memo(`own-skill-clashes:${agent.file.path}:${agent.start}`, () => {
    const skills = project.runtimeOf(agent)?.skills?.(project, agent) ?? [];
    return skills.flatMap((skill) => contradictionsWith(audienceOf(project, agent), project, skill));
  });
}

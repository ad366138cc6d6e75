// What only shows once texts are put together: a source with its fragments, an agent's prompt, a skill with its agents.

import {
  addTo,
  agentsLoading,
  agentsOfCrew,
  appendTo,
  isCoordinator,
  modulesOf,
  type Agent,
  type Body,
  type Module,
  type ProjectView,
  type PromptText,
  type Skill,
} from "@adl/model";
import type { Relation } from "../compare/relations.ts";
import type { RuleSet } from "../compare/rule-set.ts";
import { clashesBetween, firstClashes, inSourceOrder, type Clash, type PromptOrder } from "./clashes.ts";
import { PartIndex, partsOfAgent, partsOfBody, type PromptPart } from "./parts.ts";

/** The clashes among parts that `meet`. */
function clashesAmong(
  parts: readonly PromptPart[],
  meet: (a: PromptPart, b: PromptPart) => boolean,
  isBefore: PromptOrder,
): Clash[] {
  const index = new PartIndex(parts);
  const places = new Map(parts.map((part, place) => [part, place]));
  const isEarlier = (a: PromptPart, b: PromptPart): boolean => (places.get(a) ?? 0) < (places.get(b) ?? 0);
  return parts.flatMap((part) =>
    index
      .near(part.rules)
      .flatMap((other) => (isEarlier(other, part) && meet(other, part) ? clashesBetween(other, part, isBefore) : [])),
  );
}

export function clashesWithFragments(project: ProjectView, body: Body): readonly Clash[] {
  if (body.includes.length === 0 && !body.prints) return [];
  // What one fragment and those that it includes say to each other is reported in that fragment.
  return project.memo(`fragment-clashes:${body.file.path}:${body.content.fileStart(0)}`, () =>
    firstClashes(clashesAmong(partsOfBody(project, body), (a, b) => a.via[0] !== b.via[0], inSourceOrder)),
  );
}

/** The clashes between the texts of one agent's prompt, by the text that each belongs in. */
function clashesOfAgent(project: ProjectView, agent: Agent): ReadonlyMap<PromptText, readonly Clash[]> {
  return project.memo(`agent-clashes:${agent.file.path}:${agent.start}`, () => {
    const parts = partsOfAgent(project, agent);
    const places = new Map(parts.map(({ owner }, place) => [owner, place]));
    const isBefore: PromptOrder = (a, b) => (places.get(a.part.owner) ?? 0) < (places.get(b.part.owner) ?? 0);
    const byOwner = new Map<PromptText, Clash[]>();
    for (const clash of clashesAmong(parts, (a, b) => a.owner !== b.owner, isBefore))
      appendTo(byOwner, clash.rule.part.owner, clash);
    return byOwner;
  });
}

/** Names in each clash all the agents that have it. */
function withAgents(found: readonly (readonly [Clash, readonly string[]])[]): Clash[] {
  const names = new Map<Relation, Set<string>>();
  for (const [{ relation }, agents] of found) for (const name of agents) addTo(names, relation, name);
  return firstClashes(found.map(([clash]) => clash)).map((clash) => ({
    ...clash,
    agents: [...(names.get(clash.relation) ?? [])],
  }));
}

/** Between a module and the rest of the prompt of each agent that loads it. */
export function clashesOfModule(project: ProjectView, module: Module): readonly Clash[] {
  return project.memo(`module-clashes:${module.file.path}:${module.start}`, () =>
    withAgents(
      agentsLoading(project, module).flatMap((agent) =>
        (clashesOfAgent(project, agent).get(module.body) ?? []).map((clash) => [clash, [agent.name]] as const),
      ),
    ),
  );
}

/** Those that belong in an agent's own text, or in what its host includes in that. */
export function clashesOfOwnPrompt(project: ProjectView, agent: Agent): readonly Clash[] {
  if (!agent.body) return [];
  const modules = new Set<PromptText>(modulesOf(project, agent).map(({ body }) => body));
  const own = [...clashesOfAgent(project, agent)].flatMap(([owner, clashes]) => (modules.has(owner) ? [] : clashes));
  return withAgents(own.map((clash) => [clash, [agent.name]] as const));
}

/** All that some agents are told before they get a skill. */
class Audience {
  private readonly index: PartIndex;
  private readonly agentsByRules = new Map<RuleSet, string[]>();

  constructor(project: ProjectView, agents: readonly Agent[]) {
    const parts: PromptPart[] = [];
    for (const agent of agents)
      for (const part of partsOfAgent(project, agent)) {
        if (!this.agentsByRules.has(part.rules)) parts.push(part);
        appendTo(this.agentsByRules, part.rules, agent.name);
      }
    this.index = new PartIndex(parts);
  }

  /** A skill may repeat what its agents are told, since it also goes to others. */
  clashesWith(project: ProjectView, { body }: Skill): Clash[] {
    if (this.index.parts.length === 0) return [];
    const found = partsOfBody(project, body).flatMap((part) =>
      this.index
        .near(part.rules)
        .flatMap((other) => clashesBetween(other, part, (a) => a.part === other))
        .filter(({ relation }) => relation.kind !== "duplicate"),
    );
    const inSkill = (clash: Clash): Clash =>
      clash.rule.part.owner === body ? clash : { ...clash, rule: clash.other, other: clash.rule };
    const contradictions = found.map(inSkill);
    return withAgents(
      contradictions.map((clash) => [clash, this.agentsByRules.get(clash.other.part.rules) ?? []] as const),
    );
  }
}

/** Between a skill and the agents of its crew that may be given it. The coordinator only selects skills. */
export function clashesWithCrew(project: ProjectView, skill: Skill): readonly Clash[] {
  if (agentsOfCrew(project, skill).length === 0) return [];
  const audience = project.memo(
    `audience:${skill.crew?.text ?? ""}/${skill.namespace ?? ""}`,
    () =>
      new Audience(
        project,
        agentsOfCrew(project, skill).filter((agent) => !isCoordinator(agent)),
      ),
  );
  return project.memo(`skill-clashes:${skill.file.path}:${skill.start}`, () => audience.clashesWith(project, skill));
}

/** Between an agent and the skills that it names itself. */
export function clashesWithOwnSkills(project: ProjectView, agent: Agent): readonly Clash[] {
  const skills = project.runtimeOf(agent)?.skills?.(project, agent) ?? [];
  if (skills.length === 0) return [];
  const audience = new Audience(project, [agent]);
  return skills.flatMap((skill) => audience.clashesWith(project, skill));
}

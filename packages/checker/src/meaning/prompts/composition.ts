// What only shows once texts are put together: a source with its fragments, an agent's prompt, a skill with its agents.

import {
  concernsNoReport,
  modulesOf,
  standsAlone,
  type Agent,
  type Body,
  type Module,
  type ProjectView,
  type PromptText,
  type Resource,
  type Skill,
} from "@adl/model";
import { audienceOf, type Audience } from "./audience.ts";
import { clashesAmong, firstClashes, inSourceOrder, type Clash, type PromptOrder } from "./clashes.ts";
import { PartIndex } from "./part-index.ts";
import { partsOfBody, type PromptPart } from "./parts.ts";

/** What comes of comparing the texts of one resource with those that they are read with. */
export class Composition {
  readonly clashes: readonly Clash[];
  /** The texts of which some rule was compared with only some of the many that are like it. */
  readonly crowded = new Set<PromptText>();

  constructor(
    private readonly project: ProjectView,
    resource: Resource,
  ) {
    this.clashes = this.clashesOf(resource);
  }

  private clashesOf(resource: Resource): Clash[] {
    switch (resource.kind) {
      case "fragment":
        return this.withFragments(resource.body);
      case "module":
        return [...this.withFragments(resource.body), ...this.ofModule(resource)];
      case "skill":
        if (concernsNoReport(this.project.environment, resource.body)) return [];
        return [...this.withFragments(resource.body), ...this.withCrew(resource)];
      case "agent":
        return [...this.ofOwnPrompt(resource), ...this.withOwnSkills(resource)];
      default:
        return [];
    }
  }

  /** Between a part and those of an index that it meets. */
  private between(
    part: PromptPart,
    index: PartIndex,
    meets: (other: PromptPart) => boolean,
    isBefore: PromptOrder,
  ): Clash[] {
    return [...index.relationsWith(part.rules, meets, () => this.crowded.add(part.owner))].flatMap(
      ([other, relations]) => clashesAmong(relations, [other, part], isBefore),
    );
  }

  private withFragments(body: Body): Clash[] {
    if (standsAlone(body)) return [];
    const index = new PartIndex(partsOfBody(this.project, body));
    // What one fragment and those that it includes say to each other is reported in that fragment.
    const placeOf = ({ via }: PromptPart): number => via[0]?.start ?? -1;
    return firstClashes(
      index.parts.flatMap((part) =>
        this.between(part, index, (other) => placeOf(other) < placeOf(part), inSourceOrder),
      ),
    );
  }

  /** Those between a part and the other texts of a prompt that belong in that part. */
  private inPrompt(audience: Audience, part: PromptPart): Clash[] {
    const isBefore: PromptOrder = (a, b) => audience.isBefore(a.part, b.part);
    return this.between(part, audience.index, ({ owner }) => owner !== part.owner, isBefore)
      .filter(({ rule }) => rule.part === part)
      .map((clash) => ({ ...clash, agents: audience.namesOfThoseWith(part.owner, clash.other.part.owner) }))
      .filter(({ agents }) => agents.length > 0);
  }

  /** Between a module and the rest of the prompt of each agent that loads it. */
  private ofModule(module: Module): Clash[] {
    const audience = audienceOf(this.project, module);
    return firstClashes(audience.partsOf(module.body).flatMap((part) => this.inPrompt(audience, part)));
  }

  /** Those that belong in an agent's own text, or in what its host includes in that. */
  private ofOwnPrompt(agent: Agent): Clash[] {
    if (!agent.body) return [];
    const audience = audienceOf(this.project, agent);
    const modules = new Set<PromptText>(modulesOf(this.project, agent).map(({ body }) => body));
    const own = audience.parts.filter(({ owner }) => !modules.has(owner));
    return firstClashes(own.flatMap((part) => this.inPrompt(audience, part)));
  }

  /** A skill may repeat what its agents are told, since it also goes to others. */
  private contradictions(audience: Audience, { body }: Skill): Clash[] {
    if (audience.parts.length === 0) return [];
    const found = partsOfBody(this.project, body).flatMap((part) =>
      this.between(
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
  private withCrew(skill: Skill): Clash[] {
    return skill.crew ? this.contradictions(audienceOf(this.project, skill), skill) : [];
  }

  /** Between an agent and the skills that it names itself. */
  private withOwnSkills(agent: Agent): Clash[] {
    const skills = this.project.runtimeOf(agent)?.skills?.(this.project, agent) ?? [];
    return skills.flatMap((skill) => this.contradictions(audienceOf(this.project, agent), skill));
  }
}

/** Nothing for a skill that is read with no other text, as most skills of a library are. */
export function compositionOf(project: ProjectView, resource: Resource): Composition | undefined {
  if (resource.kind === "skill" && !resource.crew && standsAlone(resource.body)) return undefined;
  const { kind, file, start } = resource;
  return project.memo(`composition:${kind}:${file.path}:${start}`, () => new Composition(project, resource));
}

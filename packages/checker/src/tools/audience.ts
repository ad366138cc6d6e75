// The agents that a text reaches, for the rules that compare it with their tools.

import {
  agentsLoading,
  agentsOfCrew,
  listOf,
  mayHaveOtherAgents,
  type Agent,
  type Module,
  type ProjectView,
  type Skill,
} from "@adl/model";

const NONE: readonly Agent[] = [];

/**
 * The agents that are given a text. Any agent of its crew can do as a skill says, so a skill has none unless all of them
 * are known. Nor has a SKILL.md, which may be for the tools that the crew's authors use.
 */
export function agentsGiven(project: ProjectView, holder: Agent | Module | Skill): readonly Agent[] {
  if (holder.kind === "agent") return [holder];
  if (holder.kind === "module") return agentsLoading(project, holder);
  return holder.format === "skill-md" || mayHaveOtherAgents(project) ? NONE : agentsOfCrew(project, holder);
}

/** The start of a sentence, such as "nodes and pods are". */
export function agentsAre(agents: readonly Agent[]): string {
  const names = agents.map(({ name }) => name);
  return `${listOf(names, "and", 5)} ${names.length > 1 ? "are" : "is"}`;
}

// The parts that a prompt is put together from: modules, an agent's own text, skills, and the fragments of each.

import { canExpand, includedBody } from "@adl/compiler";
import {
  agentsLoading,
  agentsOfCrew,
  allNamed,
  isCoordinator,
  type Resource,
  compareByOrder,
  ownBodyOf,
  printedBy,
  resolveName,
  type Agent,
  type Body,
  type Module,
  type ProjectView,
  type PromptText,
} from "@adl/model";
import type { Branch, Span } from "@adl/parser";
import type { RuleSet } from "../compare/rule-set.ts";
import type { RuleScope } from "../form.ts";
import { scopesAround } from "../reading/directives.ts";
import { rulesOf } from "./stored-rules.ts";

export interface PromptPart {
  readonly text: PromptText;
  readonly rules: RuleSet;
  /** The module, skill or agent text that holds it. */
  readonly owner: PromptText;
  /** For a fragment: the INCLUDEs that lead to it, starting with the owner's. */
  readonly via: readonly Span[];
  /** For a fragment: the scopes that those stand in, from the outside in. */
  readonly around: readonly RuleScope[];
  /** For a text that a template prints: the branches of the actions that lead to it. */
  readonly branches?: readonly Branch[];
}

export function partOf(text: PromptText, rules = rulesOf(text)): PromptPart {
  return { text, rules, owner: text, via: [], around: [] };
}

/** The body, and each fragment that it includes or prints, once. */
export function partsOfBody(project: ProjectView, body: Body): PromptPart[] {
  const parts = [partOf(body)];
  const seen = new Set([body]);
  const addFragments = (
    { includes, prints = [], content }: Body,
    { rules, via, around, branches = [] }: PromptPart,
  ): void => {
    const inner = [
      ...includes.map((inclusion) => [inclusion, includedBody(project, inclusion), undefined] as const),
      ...prints.flatMap((print) => printedBy(project, print).map((text) => [print, text.body, print.branch] as const)),
    ];
    for (const [inclusion, text, branch] of inner) {
      const scope = content.text === "" ? rules.outline.root : rules.outline.includes.get(inclusion.start);
      if (!text || !scope || seen.has(text)) continue;
      seen.add(text);
      const part = {
        text,
        rules: rulesOf(text),
        owner: body,
        via: [...via, inclusion],
        around: [...around, ...scopesAround(scope).reverse().slice(1)],
        ...("ids" in inclusion && { branches: branch ? [...branches, branch] : branches }),
      };
      parts.push(part);
      addFragments(text, part);
    }
  };
  if (canExpand(project, body)) addFragments(body, parts[0] as PromptPart);
  return parts;
}

/** The modules that any of some agents is sure to load, in order. */
function modulesOfAgents(project: ProjectView, agents: readonly Agent[]): Module[] {
  const modules = new Set<Module>();
  // Thousands of agents may load one module, and a name that only one module has means the same to all.
  const settled = new Set<string>();
  for (const agent of agents)
    for (const { text, branch } of agent.promptRefs) {
      // References in different branches of a template may never be loaded together.
      if (branch !== agent.branch || settled.has(text)) continue;
      const [module, rival] = resolveName(project, "module", text, agent);
      if (!module || rival) continue;
      modules.add(module);
      if (agents.length > 1 && allNamed(project, "module", text).length === 1) settled.add(text);
    }
  return [...modules].sort(compareByOrder);
}

/** The parts that are sure to be in the prompt of any of some agents, in the order of a prompt. */
export function partsOfAgents(project: ProjectView, agents: readonly Agent[]): PromptPart[] {
  const included = agents.flatMap((agent) => project.runtimeOf(agent)?.includedTexts?.(project, agent) ?? []);
  const own = new Set(agents.flatMap((agent) => ownBodyOf(project, agent) ?? []));
  const bodies = [...modulesOfAgents(project, agents).map(({ body }) => body), ...own];
  return [...included.map((text) => partOf(text)), ...bodies.flatMap((body) => partsOfBody(project, body))];
}

export function partsOfAgent(project: ProjectView, agent: Agent): readonly PromptPart[] {
  return project.memo(`parts:${agent.file.path}:${agent.start}`, () => partsOfAgents(project, [agent]));
}

/** The agents that may get a text, as far as the project shows. The coordinator only selects skills. */
export function agentsGetting(project: ProjectView, holder: Resource): readonly Agent[] {
  if (holder.kind === "module") return agentsLoading(project, holder);
  if (holder.kind === "skill") return agentsOfCrew(project, holder).filter((agent) => !isCoordinator(agent));
  return holder.kind === "agent" ? [holder] : [];
}

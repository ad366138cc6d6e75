// The parts that a prompt is put together from: modules, an agent's own text, skills, and the fragments of each.

import { canExpand, includedBody } from "@adl/compiler";
import {
  agentsLoading,
  agentsOfCrew,
  appendTo,
  isCoordinator,
  type Resource,
  compareByOrder,
  ownBodyOf,
  printedBy,
  resolveName,
  type Agent,
  type Body,
  type ProjectView,
  type PromptText,
} from "@adl/model";
import type { Branch, Span } from "@adl/parser";
import { FormIndex } from "../compare/form-index.ts";
import type { RuleSet } from "../compare/rule-set.ts";
import type { RuleForm, RuleScope } from "../form.ts";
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

/** The parts that are sure to be in an agent's prompt, in order. */
export function partsOfAgent(project: ProjectView, agent: Agent): readonly PromptPart[] {
  return project.memo(`parts:${agent.file.path}:${agent.start}`, () => {
    // References in different branches of a template may never be loaded together.
    const names = new Set(agent.promptRefs.flatMap(({ text, branch }) => (branch === agent.branch ? text : [])));
    const modules = [...names].flatMap((name) => {
      const found = resolveName(project, "module", name, agent);
      return found.length === 1 ? found : [];
    });
    const own = ownBodyOf(project, agent);
    const bodies = [...modules.sort(compareByOrder).map(({ body }) => body), ...(own ? [own] : [])];
    const included = project.runtimeOf(agent)?.includedTexts?.(project, agent) ?? [];
    return [...included.map((text) => partOf(text)), ...bodies.flatMap((body) => partsOfBody(project, body))];
  });
}

/** The agents that may get a text, as far as the project shows. The coordinator only selects skills. */
export function agentsGetting(project: ProjectView, holder: Resource): readonly Agent[] {
  if (holder.kind === "module") return agentsLoading(project, holder);
  if (holder.kind === "skill") return agentsOfCrew(project, holder).filter((agent) => !isCoordinator(agent));
  return holder.kind === "agent" ? [holder] : [];
}

/** Up to this many parts are compared in pairs. */
const FEW_PARTS = 12;

/** Finds those of many parts that have a rule which a body's could meet, so that not all pairs are compared. */
export class PartIndex {
  private index: FormIndex | undefined;
  private readonly partsByForm = new Map<RuleForm, PromptPart[]>();

  constructor(readonly parts: readonly PromptPart[]) {}

  near(rules: RuleSet): readonly PromptPart[] {
    const { parts, partsByForm } = this;
    if (parts.length <= FEW_PARTS) return parts;
    if (!this.index) for (const part of parts) for (const form of part.rules.forms) appendTo(partsByForm, form, part);
    const index = (this.index ??= new FormIndex(parts.flatMap((part) => part.rules.entries)));
    return [
      ...new Set(
        rules.entries.flatMap((entry) => [...index.near(entry)].flatMap((form) => partsByForm.get(form) ?? [])),
      ),
    ];
  }
}

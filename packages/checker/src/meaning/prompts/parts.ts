// The parts that a prompt is put together from: modules, an agent's own text, skills, and the fragments of each.

import { canExpand, includedBody } from "@adl/compiler";
import {
  appendTo,
  compareByOrder,
  ownBodyOf,
  resolveName,
  type Agent,
  type Body,
  type ProjectView,
  type PromptText,
  type RuleScope,
} from "@adl/model";
import type { Span } from "@adl/parser";
import type { RuleSet } from "../compare/rule-set.ts";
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
}

export function partOf(text: PromptText, rules = rulesOf(text)): PromptPart {
  return { text, rules, owner: text, via: [], around: [] };
}

/** The body, and each fragment that it includes, once. */
export function partsOfBody(project: ProjectView, body: Body): PromptPart[] {
  const parts = [partOf(body)];
  const seen = new Set([body]);
  const addFragments = ({ includes }: Body, { rules, via, around }: PromptPart): void => {
    for (const inclusion of includes) {
      const text = includedBody(project, inclusion);
      const scope = rules.outline.includes.get(inclusion.start);
      if (!text || !scope || seen.has(text)) continue;
      seen.add(text);
      const part = {
        text,
        rules: rulesOf(text),
        owner: body,
        via: [...via, inclusion],
        around: [...around, ...scopesAround(scope).reverse().slice(1)],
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

/** Up to this many parts are compared in pairs. */
const FEW_PARTS = 32;
const MOST_PARTS_PER_TERM = 12;

/** Finds those of many parts that share a term with a body, so that not all pairs are compared. */
export class PartIndex {
  private byTerm: Map<string, PromptPart[]> | undefined;

  constructor(readonly parts: readonly PromptPart[]) {}

  near(rules: RuleSet): readonly PromptPart[] {
    if (this.parts.length <= FEW_PARTS) return this.parts;
    const byTerm = (this.byTerm ??= this.index());
    return [...new Set(rules.terms().flatMap((term) => byTerm.get(term) ?? []))];
  }

  private index(): Map<string, PromptPart[]> {
    const byTerm = new Map<string, PromptPart[]>();
    for (const part of this.parts)
      for (const term of part.rules.terms())
        if ((byTerm.get(term)?.length ?? 0) < MOST_PARTS_PER_TERM) appendTo(byTerm, term, part);
    return byTerm;
  }
}

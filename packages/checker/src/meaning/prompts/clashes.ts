// Decides which relations between rules are mistakes, given where the rules stand, and at which of the two each belongs.

import { type PromptText } from "@adl/model";
import { branchesMeet, countLeading, type Branch, type Span } from "@adl/parser";
import { getOrCompute } from "@adl/util";
import { isOrdered, type Relation } from "../compare/relation.ts";
import type { Directive, RuleForm, RuleScope } from "../form.ts";
import { isUnconditional } from "../logic/conditions.ts";
import { scopesAround } from "../reading/directives.ts";
import { isForAll, saysWhenItApplies } from "../reading/remarks.ts";
import { areSiblings, hasOwnOccasion, ownHeadingsOf } from "../reading/sections.ts";
import type { PromptPart } from "./parts.ts";

export interface PlacedRule extends Span {
  readonly part: PromptPart;
  readonly form: RuleForm;
}

export interface Clash {
  readonly relation: Relation;
  /** The later of the two, or the order that is forbidden. */
  readonly rule: PlacedRule;
  readonly other: PlacedRule;
  /** Those that get both, if the two are in different texts. */
  readonly agents: readonly string[];
}

/** Whether the first stands before the second in the prompt. */
export type PromptOrder = (a: PlacedRule, b: PlacedRule) => boolean;

/** The order of two rules of one owner. */
export const inSourceOrder: PromptOrder = (a, b) => {
  const [these, those] = [a, b].map(({ part, start }) => [...part.via.map((via) => via.start), start]) as [
    number[],
    number[],
  ];
  const at = these.findIndex((start, depth) => start !== those[depth]);
  return (these[at] ?? 0) < (those[at] ?? 0);
};

/** The one SYSTEM or DOMAIN of a text speaks for all of it, and so does a COMPONENT that holds all its rules. */
function speaksForWholeText({ parent, head }: RuleScope): boolean {
  if (!parent || head?.kind !== "define") return false;
  const { statements, directives } = parent;
  if (
    statements.find(({ kind }) => kind === "define") !== head ||
    statements.findLast(({ kind }) => kind === "define") !== head
  )
    return false;
  return (
    head.category !== "COMPONENT" ||
    (directives.every(({ kind }) => kind === "imperative") && statements.every(({ kind }) => kind !== "when"))
  );
}

/** The DEFINEs around a rule and the conditions around its INCLUDE, from the outside in. */
function pathOf({ part, form }: PlacedRule): RuleScope[] {
  const own = scopesAround(form.directive.scope).filter(({ kind }) => kind === "define");
  return [...part.around, ...own.reverse()];
}

const sourceOf = ({ part }: PlacedRule): string => part.text.content.text;

/** The scopes around a rule that are not around the other too. */
function ownScopesOf(rule: PlacedRule, other: PlacedRule): RuleScope[] {
  if (rule.part.owner !== other.part.owner) return pathOf(rule).filter((scope) => !speaksForWholeText(scope));
  const otherPath = pathOf(other);
  return pathOf(rule).filter((scope, depth) => scope !== otherPath[depth]);
}

/** A scope around an INCLUDE is in another text than the fragment's rule, and counts as one that says when it applies. */
function isOpenScope(rule: PlacedRule, scope: RuleScope, test: (source: string, scope: RuleScope) => boolean): boolean {
  return !rule.part.around.includes(scope) && test(sourceOf(rule), scope);
}

/** Whether a rule is in force wherever another stands. Sibling components may differ. */
function reaches(rule: PlacedRule, other: PlacedRule): boolean {
  const scopes = ownScopesOf(rule, other);
  return (
    (rule.form.isForWholeText && rule.part.via.length === 0) ||
    scopes.every((scope) => isOpenScope(rule, scope, isForAll))
  );
}

/** The model reads sibling components together, so their rules meet unless one says that it is for some occasion. */
function standsApart(rule: PlacedRule, other: PlacedRule): boolean {
  const isGeneral = (source: string, scope: RuleScope): boolean => !saysWhenItApplies(source, scope);
  return (
    hasOwnOccasion(rule.form.section, other.form.section) ||
    !ownScopesOf(rule, other).every((scope) => isOpenScope(rule, scope, isGeneral))
  );
}

/** Under two headings, rules stand as they do in two components. In prose, one heading is enough for that. */
function passesHeadings({ form, part }: PlacedRule, other: PlacedRule): boolean {
  const { section } = other.form;
  if ([form, other.form].some(({ directive }) => directive.kind === "plain"))
    return part === other.part ? form.section === section : !form.section;
  if (!areSiblings(form.section, section)) return true;
  const own = ownHeadingsOf(form.section, section);
  // In a text of its own, a topic is most often just that text's title.
  return part === other.part
    ? own.every(({ kind }) => kind === "general")
    : !hasOwnOccasion(form.section, section) || !hasOwnOccasion(section, form.section);
}

/** Under most headings, a bare order may be for an occasion, or for someone else. */
function isOffProcedure({ directive, section }: RuleForm, other: RuleForm): boolean {
  return (
    directive.kind === "imperative" && ownHeadingsOf(section, other.section).some(({ kind }) => kind !== "procedure")
  );
}

function placed(form: RuleForm, parts: readonly PromptPart[]): PlacedRule {
  const root = scopesAround(form.directive.scope).at(-1);
  const part = parts.find(({ rules }) => rules.outline.root === root) as PromptPart;
  return { part, form, start: form.directive.start, end: form.directive.end };
}

function arePrintedTogether(a: PlacedRule, b: PlacedRule): boolean {
  const branchesOf = ({ part, form }: PlacedRule): (Branch | undefined)[] => [
    ...(part.branches ?? []),
    form.directive.branch,
  ];
  return branchesOf(a).every((branch) => branchesOf(b).every((other) => branchesMeet(branch, other)));
}

/** Whether the two rules of a relation are in force together. */
export function isInForce(
  { general, specific, isMutual, isAnchored, kind }: Relation,
  parts: readonly PromptPart[],
): boolean {
  const [a, b] = [placed(general, parts), placed(specific, parts)];
  if ((a.part.branches ?? b.part.branches) && !arePrintedTogether(a, b)) return false;
  const needsAnchor = isOffProcedure(general, specific) || isOffProcedure(specific, general);
  const holdsFor = (rule: PlacedRule, other: PlacedRule): boolean =>
    passesHeadings(rule, other) && reaches(rule, other);
  if (!needsAnchor && (holdsFor(a, b) || (isMutual && holdsFor(b, a)))) return true;
  return isAnchored && (kind !== "duplicate" || a.part === b.part) && !standsApart(a, b) && !standsApart(b, a);
}

function clashOf(relation: Relation, parts: readonly PromptPart[], isBefore: PromptOrder): Clash | undefined {
  const [general, specific] = [placed(relation.general, parts), placed(relation.specific, parts)];
  const later = isBefore(general, specific) ? specific : general;
  const { kind, extent } = relation;
  const clash = (rule: PlacedRule): Clash => ({
    relation,
    rule,
    other: rule === general ? specific : general,
    agents: [],
  });
  if (!isInForce(relation, parts)) return undefined;
  if (kind === "forbidden") return clash(specific);
  // What is included under a WHEN refines what is outside it.
  const conditionOf = ({ part }: PlacedRule): RuleScope | undefined =>
    part.around.findLast((scope) => scope.kind !== "define");
  if (kind !== "duplicate") return conditionOf(general) === conditionOf(specific) ? clash(later) : undefined;
  // A later rule that says more adds to the earlier one, and lists may overlap within a text.
  if (extent && later === general) return undefined;
  const isOneText = general.part.owner === specific.part.owner;
  // `WHEN it crashed THEN do not restart it` recalls a NEVER where it is most tempting to break it.
  const isReminder =
    specific.form.actions.every(({ force, isAbsolute }) => force === "must-not" && !isAbsolute) &&
    isUnconditional(general.form.condition) &&
    !isUnconditional(specific.form.condition);
  if (isOneText && isReminder) return undefined;
  return extent === "part" && isOneText ? undefined : clash(later);
}

function directivesIn({ rules }: PromptPart, { start, end }: RuleScope): readonly Directive[] {
  const before = (offset: number): number =>
    countLeading(rules.outline.directives, (directive) => directive.start < offset);
  return rules.outline.directives.slice(before(start), before(end));
}

/** A WHEN that is all repeats is one finding. One that adds something may restate an order along the way. */
function wholeRepeats(clashes: readonly Clash[]): Clash[] {
  const redundantIn = ({ relation, rule }: Clash): RuleForm => (relation.isMutual ? rule.form : relation.specific);
  const repeats = new Set(clashes.map((clash) => redundantIn(clash).directive));
  const isAllRepeats = new Map<RuleScope, boolean>();
  return clashes.flatMap((clash) => {
    const isOwn = redundantIn(clash) === clash.rule.form;
    const redundant = isOwn ? clash.rule : clash.other;
    const when = scopesAround(redundant.form.directive.scope).findLast(
      (scope) =>
        scope.kind === "when" &&
        getOrCompute(isAllRepeats, scope, () =>
          directivesIn(redundant.part, scope).every((directive) => repeats.has(directive)),
        ),
    );
    if (when) return isOwn ? { ...clash, rule: { ...clash.rule, start: when.start, end: when.end } } : clash;
    const { directive, actions } = redundant.form;
    const isBan = actions.length > 0 && actions.every(({ force }) => force === "must-not");
    return !isOrdered(redundant.form) || (isBan && directive.start !== directive.scope.start) ? clash : [];
  });
}

/** One for each rule and kind: the most certain, and of those the one with the earliest other rule. */
export function firstClashes(clashes: readonly Clash[]): Clash[] {
  const byPlace = new Map<PromptText, Map<string, Clash>>();
  for (const clash of clashes) {
    const chosen = getOrCompute(byPlace, clash.rule.part.text, () => new Map<string, Clash>());
    const key = `${clash.relation.kind} ${clash.rule.start}`;
    const rival = chosen.get(key);
    const isEarlier = rival?.other.part === clash.other.part && clash.other.start < rival.other.start;
    if (!rival || (clash.relation.isLiteral === rival.relation.isLiteral ? isEarlier : clash.relation.isLiteral))
      chosen.set(key, clash);
  }
  return [...byPlace.values()].flatMap((chosen) => [...chosen.values()]);
}

/** The mistakes among the relations within one part, or between two. */
export function clashesAmong(
  relations: readonly Relation[],
  parts: readonly PromptPart[],
  isBefore: PromptOrder,
): Clash[] {
  if (relations.length === 0) return [];
  const clashes = relations.flatMap((relation) => clashOf(relation, parts, isBefore) ?? []);
  const isRepeat = ({ relation }: Clash): boolean => relation.kind === "duplicate";
  return firstClashes([...clashes.filter((clash) => !isRepeat(clash)), ...wholeRepeats(clashes.filter(isRepeat))]);
}

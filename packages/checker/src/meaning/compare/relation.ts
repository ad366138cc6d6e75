// What a relation between two rules is, and whether the two can apply on one occasion.

import type { Condition, RuleForm } from "../form.ts";
import { implies, isUnconditional, shareCase } from "../logic/conditions.ts";
import { scopesAround } from "../reading/directives.ts";
import { areSiblings, hasOwnOccasion } from "../reading/sections.ts";

export type RelationKind = "conflict" | "forbidden" | "duplicate" | "overlap";

export interface Relation {
  readonly kind: RelationKind;
  /** The ban, or the rule that covers the other. It must be in force wherever `specific` stands. */
  readonly general: RuleForm;
  readonly specific: RuleForm;
  /** The two may change places. */
  readonly isMutual: boolean;
  /** They meet in the same words, so nothing is inferred. */
  readonly isLiteral: boolean;
  /** They are about one named thing, or have one condition, so they meet even in two components. */
  readonly isAnchored: boolean;
  /** For a duplicate: `wider` if the general rule says more than the other, `part` if it says only some of it. */
  readonly extent?: "wider" | "part" | undefined;
  readonly reasons: readonly string[];
}

/** A bare imperative is most often a step of some procedure. */
export const isStep = ({ directive: { kind } }: RuleForm): boolean => kind === "step" || kind === "imperative";
export const isOrdered = (form: RuleForm): boolean => form.directive.kind === "action" || isStep(form);
export const isExcepted = ({ exceptions, actions }: RuleForm): boolean =>
  exceptions.length > 0 || actions.some((action) => action.exceptions.length > 0);
export function shareCondition(a: Condition, b: Condition): boolean {
  return !isUnconditional(a) && shareCase(a, b);
}

export function areEquivalent(a: Condition, b: Condition): boolean {
  return implies(a, b) && implies(b, a);
}

/** `over 20 kg (domestic)` and `over 20 kg (international)`. */
export function differInAsides(a: Condition, b: Condition): boolean {
  const those = b.flat();
  return a
    .flat()
    .some(({ key, aside }) => aside && those.some((test) => test.key === key && test.aside && test.aside !== aside));
}

function areInOtherSections({ section: a }: RuleForm, { section: b }: RuleForm): boolean {
  return areSiblings(a, b) || hasOwnOccasion(a, b) || hasOwnOccasion(b, a);
}

/** Of two WHENs of which only the first match applies, or under two headings, one never meets the other. */
export function areAlternatives(a: RuleForm, b: RuleForm): boolean {
  if (isUnconditional(a.condition) || isUnconditional(b.condition)) return false;
  const [own, other] = [scopesAround(a.directive.scope), scopesAround(b.directive.scope)];
  if (own.includes(b.directive.scope) || other.includes(a.directive.scope)) return false;
  const isSameBody = own.at(-1) === other.at(-1);
  return a.firstMatch !== undefined || b.firstMatch !== undefined || (isSameBody && areInOtherSections(a, b));
}

/** What one WHEN orders happens in turn, so it may open a valve and close it. */
export function areInSequence(a: RuleForm, b: RuleForm): boolean {
  return isOrdered(a) && isOrdered(b) && (isStep(a) || isStep(b) || a.directive.scope === b.directive.scope);
}

// Whether one rule says again what another has said.

import { listOf, quote } from "@adl/model";
import { type Word } from "@adl/parser";
import type { RuleAction, RuleForm } from "../form.ts";
import { implies, isUnconditional } from "../logic/conditions.ts";
import { wordingOf } from "../reading/terms.ts";
import { actionRepeats, readingsBetween } from "./actions.ts";
import {
  type Relation,
  isStep,
  isOrdered,
  isExcepted,
  areEquivalent,
  differInAsides,
  areAlternatives,
} from "./relation.ts";

const isBanOnly = ({ actions }: RuleForm): boolean => actions.every(({ force }) => force === "must-not");
/** A rule of so many words is a copy of another even if a word in its parentheses differs, or it is in another component. */
const LONG_RULE = 20;

/** A repeat may differ in the case of a string too. */
function haveSameWords(these: readonly Word[], those: readonly Word[]): boolean {
  if (these[0]?.isForeign) return wordingOf(these) === wordingOf(those);
  const lengthOf = (words: readonly Word[]): number => words.length - Number(words.at(-1)?.kind.tag === "Stop");
  if (these.length === 0 || lengthOf(these) !== lengthOf(those)) return false;
  return these.every(
    ({ text, kind }, at) =>
      text === those[at]?.text ||
      (kind.tag === "Stop" && (those[at]?.kind.tag ?? "Stop") === "Stop") ||
      (kind.sense === "string" && text.toLowerCase() === those[at]?.text.toLowerCase()),
  );
}

const statedIn = ({ actions }: RuleForm): RuleAction[] => actions.filter(({ source }) => source !== "implied");

function repeatedActions(general: RuleForm, specific: RuleForm): (readonly [RuleAction, RuleAction])[] {
  return statedIn(specific).flatMap((action) => {
    const found = statedIn(general).find(
      (other) =>
        // What to do instead of a forbidden thing is for that occasion only.
        (other.force === "must-not" || general.actions[0]?.force === "must") &&
        !other.group &&
        !action.group &&
        (other.source === "described") === (action.source === "described") &&
        action.object?.word.kind.sense !== "it" &&
        actionRepeats(other, action) &&
        implies(action.condition, other.condition),
    );
    return found ? [[found, action] as const] : [];
  });
}

export function repetition(general: RuleForm, specific: RuleForm): Relation | undefined {
  const [actions, isBan] = [statedIn(specific), isBanOnly(specific)];
  const adds =
    (specific.additions !== "" && specific.additions !== general.additions) ||
    specific.parts.some(({ role }) => role === "leave");
  if ((adds && !isBan) || isStep(general)) return undefined;
  const pairs = repeatedActions(general, specific);
  if (pairs.length === 0 || (specific.firstMatch && isOrdered(specific) && !isBan)) return undefined;
  const isPart = pairs.length < actions.length;
  if (isPart && !(isBan && 2 * pairs.length >= actions.length)) return undefined;
  const isWider = statedIn(general).some((own) => !actions.some((action) => actionRepeats(action, own)));
  const isMutual = !isPart && !isWider && pairs.every(([own, action]) => implies(own.condition, action.condition));
  const reasons = pairs.flatMap(([own, action]) => readingsBetween(own, action));
  if (isPart)
    reasons.unshift(
      `both forbid ${listOf(
        pairs.map(([, action]) => quote(writtenAction(action))),
        "and",
        3,
      )}`,
    );
  return {
    kind: "duplicate",
    general,
    specific,
    isMutual,
    isLiteral: false,
    isAnchored: false,
    extent: isPart ? "part" : isWider ? "wider" : undefined,
    reasons,
  };
}

/** The verb and the object of an action, in the author's words. */
function writtenAction({ verb, object, details }: RuleAction): string {
  const words = [verb, ...details.filter(({ role }) => role === ""), ...(object ? [object] : [])];
  return words.map(({ word }) => word.text).join(" ");
}

export function literalRepeat(a: RuleForm, b: RuleForm): Relation | undefined {
  if ((a.directive.kind !== b.directive.kind && !(isOrdered(a) && isOrdered(b))) || !haveSameWords(a.words, b.words))
    return undefined;
  const isLong = a.words.length >= LONG_RULE;
  if (
    (a.additions !== b.additions && !isLong && !(a.actions.length > 0 && isBanOnly(a))) ||
    isExcepted(a) !== isExcepted(b)
  )
    return undefined;
  if (
    !areEquivalent(a.condition, b.condition) ||
    differInAsides(a.condition, b.condition) ||
    (a.section !== b.section && areAlternatives(a, b))
  )
    return undefined;
  const isAnchored = isLong && !isUnconditional(a.condition);
  return { kind: "duplicate", general: a, specific: b, isMutual: true, isLiteral: true, isAnchored, reasons: [] };
}

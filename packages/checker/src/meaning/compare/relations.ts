// How two rules stand to each other, if both are in force. Whether they are is a matter of their scopes: see clashes.ts.

import { branchesMeet } from "@adl/parser";
import type { Case, Condition, Exception, Interval, Quantity, RuleAction, RuleForm } from "../form.ts";
import { caseImplies, fitsWith, isUnconditional, numbersIn, shareCase } from "../logic/conditions.ts";
import { commonTo, describeInterval, hasWholeNumber, isConversionSlack, rounded } from "../logic/intervals.ts";
import { leadOf, wordingOf } from "../reading/terms.ts";
import { actionCovers, exclusionBetween, mayMeet, namesThing, readingsBetween, type Exclusion } from "./actions.ts";
import {
  type Relation,
  isOrdered,
  isExcepted,
  shareCondition,
  areEquivalent,
  differInAsides,
  areAlternatives,
  areInSequence,
} from "./relation.ts";
import { literalRepeat, repetition } from "./repeats.ts";

const NO_RELATIONS: readonly Relation[] = [];
/** The relation between a ban and an order that it covers, given when each holds. */
function breach(
  ban: RuleForm,
  order: RuleForm,
  when: readonly [Condition, Condition],
  isAbsolute: boolean,
): Pick<Relation, "kind" | "isMutual"> | undefined {
  const [banned, ordered] = when;
  if (shareCase(banned, ordered)) {
    const isForbidden = (ban.directive.kind === "never" || ban.directive.kind === "plain") && isOrdered(order);
    return { kind: isForbidden ? "forbidden" : "conflict", isMutual: !isForbidden };
  }
  // A ban for some cases refines an order for all, and so does a narrower WHEN a wider one.
  if (!(isAbsolute || isUnconditional(banned)) || !ordered.some((tests) => caseImplies(tests, banned)))
    return undefined;
  return { kind: isUnconditional(order.condition) ? "conflict" : "forbidden", isMutual: false };
}

/** A NEVER and an order in the same words, in which no ban was read. */
function literalBreach(ban: RuleForm, order: RuleForm): Relation | undefined {
  const { kind } = order.directive;
  if (
    ban.directive.kind !== "never" ||
    kind === "never" ||
    kind === "assert" ||
    ban.actions.some(({ force }) => force === "must-not")
  )
    return undefined;
  if (ban.words.length === 0 || wordingOf(leadOf(ban.words)) !== wordingOf(leadOf(order.words)) || isExcepted(ban))
    return undefined;
  const found = breach(ban, order, [ban.condition, order.condition], true);
  const isAnchored = shareCondition(ban.condition, order.condition);
  return found && { ...found, general: ban, specific: order, isLiteral: true, isAnchored, reasons: [] };
}

/**
 * Whether an exception may be just what the other rule is about. Words cannot show that it is not, since the author may
 * have put one occasion in two ways. So it lifts a rule wherever the other names any occasion or narrows the action.
 */
function isLifted(form: RuleForm, action: RuleAction, rival: RuleForm, other: RuleAction): boolean {
  const lifts = ({ allows, condition, wording }: Exception): boolean => {
    if (other.exceptions.some((own) => own.wording === wording)) return false;
    const terms = [
      other.verb,
      other.object,
      ...other.details,
      ...other.condition.flat().flatMap((test) => [...test.subject, ...test.predicate]),
    ];
    const isOwn = (meaning: string): boolean =>
      [action.verb, action.object, ...action.details].some((term) => term?.meaning === meaning);
    if (allows) return allows.some((meaning) => !isOwn(meaning) && terms.some((term) => term?.meaning === meaning));
    const isExcluded = condition?.every((these) =>
      other.condition.every((those) => these.some((test) => !fitsWith(test, those))),
    );
    const isForAll =
      isUnconditional(other.condition) &&
      other.details.length <= action.details.length &&
      form.directive.scope === rival.directive.scope;
    return isExcluded !== true && !(isForAll && !isExcepted(rival));
  };
  // `NEVER use tar - use tar --safe` allows what it orders instead.
  const isOwnAlternative = (own: RuleAction): boolean =>
    own.force !== action.force &&
    actionCovers(action, own) &&
    (actionCovers(own, other) || !isUnconditional(own.condition)) &&
    own.source !== "implied" &&
    action.source !== "implied";
  return action.exceptions.some(lifts) || form.exceptions.some(lifts) || form.actions.some(isOwnAlternative);
}

/** A ban on several things together needs them all to be ordered, and a choice is broken only if all of it is forbidden. */
function coversWhole(banning: RuleForm, ban: RuleAction, ordering: RuleForm, order: RuleAction): boolean {
  const isOrderedToo = (part: RuleAction): boolean =>
    ordering.actions.some((own) => own.force === "must" && actionCovers(part, own));
  const isBannedToo = (choice: RuleAction): boolean =>
    banning.actions.some((own) => own.force === "must-not" && actionCovers(own, choice));
  return (
    actionCovers(ban, order) && (ban.group?.every(isOrderedToo) ?? true) && (order.group?.every(isBannedToo) ?? true)
  );
}

function contradiction(a: RuleForm, b: RuleForm, own: RuleAction, other: RuleAction): Relation | undefined {
  if (own.force === "must" && other.force === "must-not") return contradiction(b, a, other, own);
  // What may only describe meets nothing but a rule for all cases, in just its words.
  const isMirrored = (): boolean =>
    isUnconditional(own.condition) &&
    isUnconditional(other.condition) &&
    actionCovers(own, other) &&
    actionCovers(other, own);
  if ((own.source === "described" || other.source === "described") && !isMirrored()) return undefined;
  const isAnchored = (): boolean =>
    (namesThing(own) && namesThing(other)) || shareCondition(own.condition, other.condition);
  if (own.force !== other.force) {
    const found = coversWhole(a, own, b, other) && breach(a, b, [own.condition, other.condition], own.isAbsolute);
    if (!found) {
      const exclusion = own.group || other.group ? undefined : outcomeExclusion(own, other);
      return exclusion && overlapping(a, b, own, other, exclusion);
    }
    const isLiteral =
      wordingOf(own.words) === wordingOf(other.words) &&
      own.source === "stated" &&
      other.source === "stated" &&
      !isExcepted(a) &&
      !isExcepted(b);
    return {
      ...found,
      general: a,
      specific: b,
      isLiteral,
      isAnchored: isAnchored(),
      reasons: breachReasons(own, other),
    };
  }
  if (own.group || other.group || own.source === "implied" || other.source === "implied") return undefined;
  const exclusion = exclusionBetween(own, other);
  if (!exclusion) return undefined;
  const relation = { general: a, specific: b, isMutual: true, isLiteral: false };
  if (shareCase(own.condition, other.condition)) {
    const isForAll = isUnconditional(own.condition);
    const mayBoth =
      exclusion.kind === "label" ||
      (exclusion.kind === "reverse" && isForAll && own.details.every(({ role }) => role === "")) ||
      // A component may set itself a tighter limit.
      (exclusion.kind === "limit" && isForAll && a.directive.scope !== b.directive.scope);
    return mayBoth
      ? undefined
      : { ...relation, kind: "conflict", isAnchored: isAnchored(), reasons: [exclusion.reason] };
  }
  return exclusion.kind === "limit" ? undefined : overlapping(a, b, own, other, exclusion);
}

function overlapping(
  a: RuleForm,
  b: RuleForm,
  own: RuleAction,
  other: RuleAction,
  { kind, reason }: Exclusion,
): Relation | undefined {
  const overlap = overlapOf(own.condition, other.condition);
  // `heavy` above 20 kg and `two-person` above 30 kg may be meant to add up.
  if (!overlap || (overlap.isNested && kind === "label" && !a.totality && !b.totality)) return undefined;
  const reasons = [`both apply ${overlap.where}`, reason];
  return { kind: "overlap", general: a, specific: b, isMutual: true, isLiteral: false, isAnchored: false, reasons };
}

function breachReasons(ban: RuleAction, order: RuleAction): string[] {
  const [limit, wanted] = [ban.settings[0]?.value, order.settings[0]?.value];
  const isPastLimit = limit && wanted && "low" in limit && "low" in wanted;
  return [
    ...readingsBetween(ban, order),
    ...(isPastLimit ? [`every amount ${describeInterval(limit, limit)} is forbidden`] : []),
  ];
}

/** Why two outcomes cannot both follow, whatever their forces. */
export function outcomeExclusion(a: RuleAction, b: RuleAction): Exclusion | undefined {
  if (a.force === b.force) return exclusionBetween(a, b);
  const [ban, order] = a.force === "must-not" ? [a, b] : [b, a];
  return ban.source !== "implied" && actionCovers(ban, order)
    ? { kind: "label", reason: "one forbids what the other orders" }
    : undefined;
}

/** Where two conditions that differ only in the range of one quantity both hold. */
function overlapOf(a: Condition, b: Condition): { readonly where: string; readonly isNested: boolean } | undefined {
  for (const [these, those] of a.flatMap((own) => b.map((other) => [own, other] as const))) {
    for (const { key, value } of these) {
      const rival = those.find((test) => test.key === key)?.value;
      if (typeof value === "string" || rival === undefined || typeof rival === "string") continue;
      const rest = (tests: Case): Condition => [tests.filter((test) => test.key !== key)];
      if (!areEquivalent(rest(these), rest(those))) continue;
      const common = commonTo(numbersIn(these, key), numbersIn(those, key)).find((interval) =>
        isRealOverlap(interval, value, rival),
      );
      if (common)
        return {
          where: describeInterval(common, value),
          isNested: caseImplies(these, [those]) || caseImplies(those, [these]),
        };
    }
  }
  return undefined;
}

/** `under 16` and `over 15` are meant to touch. */
function isRealOverlap(common: Interval, a: Quantity, b: Quantity): boolean {
  const unit = Math.min(a.unitSize, b.unitSize);
  const inUnits = { ...common, low: rounded(common.low / unit), high: rounded(common.high / unit) };
  const isBetweenWholes = Number.isInteger(inUnits.low) && Number.isInteger(inUnits.high) && !hasWholeNumber(inUnits);
  return !isBetweenWholes && !isConversionSlack(common, a, b);
}

const firstNounOf = ({ words }: RuleForm): string | undefined =>
  words.find(({ kind }) => kind.tag !== "Determiner")?.base;

/** Whether two facts start alike, so that one may deny the other. */
function mayDeny(a: RuleForm, b: RuleForm): boolean {
  if (a.directive.kind !== "assert" || b.directive.kind !== "assert") return false;
  return firstNounOf(a) === firstNounOf(b);
}

function actionsMayMeet({ actions: these }: RuleForm, { actions: those }: RuleForm): boolean {
  for (const own of these) for (const other of those) if (mayMeet(own, other)) return true;
  return false;
}

export function relationsBetween(a: RuleForm, b: RuleForm): readonly Relation[] {
  const repeat = literalRepeat(a, b);
  const literal = repeat ?? literalBreach(a, b) ?? literalBreach(b, a);
  if ((!literal && !actionsMayMeet(a, b) && !mayDeny(a, b)) || !branchesMeet(a.directive.branch, b.directive.branch))
    return NO_RELATIONS;
  if (repeat) return [repeat];
  const found = literal ?? denial(a, b) ?? firstContradiction(a, b);
  const first = found ?? repetition(a, b);
  const relations = found || first?.isMutual ? [first] : [first, repetition(b, a)];
  const isMoot = (): boolean =>
    areAlternatives(a, b) ||
    differInAsides(a.condition, b.condition) ||
    a.overrides ||
    b.overrides ||
    (!found && (isExcepted(a) || isExcepted(b)));
  return relations.some(Boolean) && !isMoot() ? relations.filter((relation) => relation !== undefined) : NO_RELATIONS;
}

function denial(a: RuleForm, b: RuleForm): Relation | undefined {
  const isDenied =
    mayDeny(a, b) && a.claim && b.claim && !fitsWith(a.claim, [b.claim]) && areEquivalent(a.condition, b.condition);
  return isDenied
    ? { kind: "conflict", general: a, specific: b, isMutual: true, isLiteral: false, isAnchored: false, reasons: [] }
    : undefined;
}

/** Two bans in prose are not held against each other for what they say to do instead. */
const arePlainBans = (...forms: RuleForm[]): boolean =>
  forms.every(({ directive, actions }) => directive.kind === "plain" && actions[0]?.force === "must-not");

/** What `use these tools: rm` and a paragraph's `never use it` are about stands outside the action. */
function pointsElsewhere(form: RuleForm, { words, object }: RuleAction, other: RuleForm): boolean {
  const isPointing = words.some(({ kind, text }) => kind.sense === "this" || text === "following");
  if (isPointing && form.additions !== other.additions) return true;
  return form.directive.kind === "plain" && (object ? object.word.kind.sense === "it" : isPointing);
}

function firstContradiction(a: RuleForm, b: RuleForm): Relation | undefined {
  if (areInSequence(a, b) || arePlainBans(a, b)) return undefined;
  for (const own of a.actions)
    for (const other of b.actions) {
      const isSure = own.source !== "guessed" && other.source !== "guessed";
      const found = isSure && mayMeet(own, other) ? contradiction(a, b, own, other) : undefined;
      if (found && pointsElsewhere(a, own, b) && pointsElsewhere(b, other, a)) continue;
      if (found && !isLifted(a, own, b, other) && !isLifted(b, other, a, own)) return found;
    }
  return undefined;
}

// How two rules stand to each other, if both are in force. Whether they are is a matter of their scopes: see clashes.ts.

import {
  listOf,
  quote,
  type Case,
  type Condition,
  type Interval,
  type Quantity,
  type RuleAction,
  type RuleForm,
} from "@adl/model";
import { caseImplies, fitsWith, implies, isUnconditional, numbersIn, shareCase } from "../logic/conditions.ts";
import { commonTo, describeInterval, hasWholeNumber, isConversionSlack, rounded } from "../logic/intervals.ts";
import { scopesAround } from "../reading/directives.ts";
import { isSameWording } from "../reading/wording.ts";
import { actionCovers, actionRepeats, exclusionBetween, readingsBetween, type Exclusion } from "./actions.ts";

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
  /** For a duplicate: `wider` if the general rule says more than the other, `part` if it says only some of it. */
  readonly extent?: "wider" | "part" | undefined;
  readonly reasons: readonly string[];
}

const isOrdered = ({ directive: { kind } }: RuleForm): boolean => kind === "action" || kind === "step";
const isQualified = ({ exceptions, overrides }: RuleForm): boolean => exceptions.length > 0 || overrides;

function areEquivalent(a: Condition, b: Condition): boolean {
  return implies(a, b) && implies(b, a);
}

/** Of two WHENs of which only the first match applies, or under two headings, one never meets the other. */
function areAlternatives(a: RuleForm, b: RuleForm): boolean {
  if (isUnconditional(a.condition) || isUnconditional(b.condition)) return false;
  const [own, other] = [scopesAround(a.directive.scope), scopesAround(b.directive.scope)];
  if (own.includes(b.directive.scope) || other.includes(a.directive.scope)) return false;
  const isSameBody = own.at(-1) === other.at(-1);
  return a.firstMatch !== undefined || b.firstMatch !== undefined || (isSameBody && a.section !== b.section);
}

/** What one WHEN orders happens in turn, so it may open a valve and close it. */
function areInSequence(a: RuleForm, b: RuleForm): boolean {
  const kinds = [a.directive.kind, b.directive.kind];
  return isOrdered(a) && isOrdered(b) && (kinds.includes("step") || a.directive.scope === b.directive.scope);
}

/** The relation between a ban and an order that it covers, given when each holds. */
function breach(
  ban: RuleForm,
  order: RuleForm,
  when: readonly [Condition, Condition],
  isAbsolute: boolean,
): Pick<Relation, "kind" | "isMutual"> | undefined {
  const [banned, ordered] = when;
  if (shareCase(banned, ordered)) {
    const isForbidden = ban.directive.kind === "never" && isOrdered(order);
    return { kind: isForbidden ? "forbidden" : "conflict", isMutual: !isForbidden };
  }
  // A ban for some cases refines an order for all, and so does a narrower WHEN a wider one.
  if (!(isAbsolute || isUnconditional(banned)) || !ordered.some((tests) => caseImplies(tests, banned)))
    return undefined;
  return { kind: isUnconditional(order.condition) ? "conflict" : "forbidden", isMutual: false };
}

/** A NEVER and an order in the same words, which need not be understood. */
function literalBreach(ban: RuleForm, order: RuleForm): Relation | undefined {
  const { kind, text } = ban.directive;
  if (kind !== "never" || order.directive.kind === "never" || order.directive.kind === "assert") return undefined;
  if (!ban.wording || ban.wording !== order.wording || ban.overrides || order.overrides) return undefined;
  if (ban.exceptions.some(({ start }) => start >= text.end) || order.exceptions.length > ban.exceptions.length)
    return undefined;
  const found = breach(ban, order, [ban.condition, order.condition], true);
  return found && { ...found, general: ban, specific: order, isLiteral: true, reasons: [] };
}

function leadOf({ wording }: RuleForm): string {
  return wording.replace(/^(?:always|never) /, "").replace(/(?:[.;]| [-–—]) .*/, "");
}

const ONLY_ONE: Exclusion = { kind: "label", reason: "the text says that there is exactly one outcome" };

function sharesNoun(a: RuleAction, b: RuleAction): boolean {
  const nounsOf = ({ object, details }: RuleAction): (string | undefined)[] =>
    [object, ...details].map((term) => term?.meaning);
  return nounsOf(a).some((noun) => nounsOf(b).includes(noun));
}

function contradiction(a: RuleForm, b: RuleForm, own: RuleAction, other: RuleAction): Relation | undefined {
  // What may only describe meets nothing but a rule for all cases, in just its words.
  const isMirrored = (): boolean =>
    isUnconditional(own.condition) &&
    isUnconditional(other.condition) &&
    actionCovers(own, other) &&
    actionCovers(other, own);
  if ((own.isDescriptive || other.isDescriptive) && !isMirrored()) return undefined;
  if (own.force !== other.force) {
    if (own.force === "must") return contradiction(b, a, other, own);
    const found = actionCovers(own, other) ? breach(a, b, [own.condition, other.condition], own.isAbsolute) : undefined;
    if (found)
      return {
        ...found,
        general: a,
        specific: b,
        isLiteral: leadOf(a) === leadOf(b),
        reasons: breachReasons(own, other),
      };
  }
  const isOneOfKind =
    a.totality?.strength === "exactly-one" &&
    own.verb.meaning === other.verb.meaning &&
    own.object !== undefined &&
    sharesNoun(own, other) &&
    !actionCovers(own, other) &&
    !actionCovers(other, own);
  const exclusion = outcomeExclusion(own, other) ?? (isOneOfKind ? ONLY_ONE : undefined);
  if (!exclusion) return undefined;
  const relation = { general: a, specific: b, isMutual: true, isLiteral: false };
  if (shareCase(own.condition, other.condition)) {
    const mayBoth =
      exclusion.kind === "label" ||
      (exclusion.kind === "reverse" && isUnconditional(own.condition) && own.details.every(({ role }) => role === ""));
    return mayBoth ? undefined : { ...relation, kind: "conflict", reasons: [exclusion.reason] };
  }
  const overlap = overlapOf(own.condition, other.condition);
  // `heavy` above 20 kg and `two-person` above 30 kg may be meant to add up.
  if (!overlap || (overlap.isNested && exclusion.kind === "label" && !a.totality && !b.totality)) return undefined;
  return { ...relation, kind: "overlap", reasons: [`both apply ${overlap.where}`, exclusion.reason] };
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
  return actionCovers(ban, order) ? { kind: "label", reason: "one forbids what the other orders" } : undefined;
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

function repeatedActions(general: RuleForm, specific: RuleForm): (readonly [RuleAction, RuleAction])[] {
  return specific.actions.flatMap((action) => {
    const found = general.actions.find(
      (other) =>
        other.isFirm &&
        action.isFirm &&
        other.isDescriptive === action.isDescriptive &&
        implies(action.condition, other.condition) &&
        actionRepeats(other, action),
    );
    return found ? [[found, action] as const] : [];
  });
}

function repetition(general: RuleForm, specific: RuleForm): Relation | undefined {
  const { actions, remarks } = specific;
  const isBan = actions.every(({ force }) => force === "must-not");
  const addsRemarks = remarks !== "" && remarks !== general.remarks && !isBan;
  if (addsRemarks || general.directive.kind === "step" || (specific.firstMatch && isOrdered(specific) && !isBan))
    return undefined;
  const pairs = repeatedActions(general, specific);
  const isPart = pairs.length < actions.length;
  if (pairs.length === 0 || (isPart && !(isBan && 2 * pairs.length >= actions.length))) return undefined;
  const isWider = general.actions.some((own) => !actions.some((action) => actionRepeats(action, own)));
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
    extent: isPart ? "part" : isWider ? "wider" : undefined,
    reasons,
  };
}

/** The verb and the object of an action, in the author's words. */
function writtenAction({ verb, object, details }: RuleAction): string {
  const words = [verb, ...details.filter(({ role }) => role === ""), ...(object ? [object] : [])];
  return words.map(({ written }) => written).join(" ");
}

function isLiteralRepeat(a: RuleForm, b: RuleForm): boolean {
  const kindOf = (form: RuleForm): string => (isOrdered(form) ? "action" : form.directive.kind);
  return kindOf(a) === kindOf(b) && isSameWording(a.wording, b.wording) && areEquivalent(a.condition, b.condition);
}

export function relationsBetween(a: RuleForm, b: RuleForm): Relation[] {
  if (isLiteralRepeat(a, b) && (a.section === b.section || !areAlternatives(a, b)))
    return [{ kind: "duplicate", general: a, specific: b, isMutual: true, isLiteral: true, reasons: [] }];
  if (areAlternatives(a, b)) return [];
  const literal = literalBreach(a, b) ?? literalBreach(b, a);
  if (literal) return [literal];
  if (isQualified(a) || isQualified(b)) return [];
  if (a.claim && b.claim && !fitsWith(a.claim, [b.claim]) && areEquivalent(a.condition, b.condition))
    return [{ kind: "conflict", general: a, specific: b, isMutual: true, isLiteral: false, reasons: [] }];
  if (!areInSequence(a, b))
    for (const own of a.actions)
      for (const other of b.actions) {
        const found = own.isFirm && other.isFirm ? contradiction(a, b, own, other) : undefined;
        if (found) return [found];
      }
  const first = repetition(a, b);
  return first?.isMutual ? [first] : [first, repetition(b, a)].filter((relation) => relation !== undefined);
}

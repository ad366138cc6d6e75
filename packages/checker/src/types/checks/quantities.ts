// Finds the comparisons that do not fit their subject: another kind of quantity, another currency, or past its range.

import { quote } from "@adl/model";
import { lineEndAt, sliceOf, type Comparison, type Measure, type Span } from "@adl/parser";
import { setOf } from "../../meaning/lexicon/nouns.ts";
import { commonTo, describeAmount } from "../../meaning/logic/intervals.ts";
import { sourceOf, type TypeProblem } from "../problem.ts";
import { groupsBy, type Subject, type Use } from "../subjects.ts";
import { describeType, type Type } from "../type.ts";
import { headOf, MEASURED_NOUNS, QUANTITY_NOUNS } from "../uses.ts";
import { originOf, placeOf, witnessesOf } from "./witnesses.ts";

/** Words that show that amounts in two currencies are meant. */
const CONVERTS = /\b(?:conver[st]\w*|exchange rates?|equivalent|currenc(?:y|ies))\b/i;
const PLACES = /\b(?:country|region|market|locale|EU|US|UK|Europe\w*|Canad\w+|[A-Z]{3} (?:account|order)s?)\b/;
const GUARDS = /\b(?:invalid|out of range|(?:data|input|entry) error|impossible)\b/i;
const OTHER_DOLLARS = setOf("CAD AUD NZD SGD HKD MXN");
/** These are never more than all. */
const SHARE_NOUNS = setOf(`
  battery humidity confidence probability discount attendance fuel accuracy uptime availability moisture saturation purity
  completion turnout similarity likelihood success failure error occupancy acceptance approval pass churn ownership`);
/** Two limits may well have the same small number. */
const LARGEST_BY_CHANCE = 10;
const WHOLE_SHARE = { low: 0, includesLow: true, high: 100, includesHigh: true, unit: "%" };

const measureIn = (use: Use | undefined): Measure | undefined => use?.quantity?.measure;
const kindIn = (use: Use | undefined): Type["kind"] | undefined => measureIn(use)?.kind;
const comparisonIn = ({ test }: Use): Comparison & Span => test.comparison as Comparison & Span;

/** The number or constant of a comparison, without its comparator. */
function describeOperand(use: Use): string {
  const comparison = comparisonIn(use);
  const { value, unit, constant } = comparison.amount;
  const amount = describeAmount(value, { unit, unitSize: 1 });
  if (constant) return `${constant} (${amount})`;
  return comparison.upTo ? quote(sliceOf(sourceOf(use.part), comparison)) : amount;
}

/** `others` are the uses that give the type, if nothing declares it. */
function mismatch(use: Use, expected: Pick<Type, "kind" | "dimension">, others?: readonly Use[]): TypeProblem {
  const own = measureIn(use) as Measure;
  const isScale = own.kind === expected.kind;
  const describe = ({ kind, dimension }: typeof expected): string =>
    kind === "number" ? "a plain number" : describeType({ kind, dimension: isScale ? dimension : undefined });
  return {
    ...placeOf(use),
    ruleId: "type-mismatch",
    message: `${describeOperand(use)} is ${describe(own)}, but ${quote(use.subject.name)} is ${describe(expected)}${others ? " elsewhere" : ""}, so the model must guess what to compare`,
    help: isScale ? "use one unit, or say how to convert" : "correct the amount, or say which quantity is meant",
    related: witnessesOf(use.subject, others),
  };
}

/** A share may be of anything, and an age or a date may be given by the other. */
function mayStandFor(own: Type["kind"] | undefined, expected: Type["kind"]): boolean {
  return own === "share" || own === "date" || (own === "duration" && expected === "date");
}

/** Whether a use takes up the number at which another ends, as `above 50 days` does after `up to 50%`. */
function continues(use: Use, other: Use): boolean {
  const [{ amount, comparator }, { amount: start, upTo, comparator: its }] = [comparisonIn(use), comparisonIn(other)];
  const facesIt = comparator !== undefined && its !== undefined && comparator.charAt(0) !== its.charAt(0);
  const isNumber = use.part === other.part && amount.value > LARGEST_BY_CHANCE;
  return facesIt && isNumber && (amount.value === start.value || amount.value === upTo?.value);
}

/** Whether a use is the one that the bands of the others lack at their open end. */
function completes(use: Use, others: readonly Use[]): boolean {
  const sideOf = (each: Use): string | undefined => comparisonIn(each).comparator?.charAt(0);
  const isInBand = (each: Use): boolean =>
    comparisonIn(each).upTo !== undefined ||
    others.some(({ condition, test }) => condition === each.condition && test !== each.test);
  const sides = others.filter((each) => !isInBand(each)).map(sideOf);
  return others.some(isInBand) && sides.length > 0 && !sides.includes(sideOf(use));
}

/** The uses of another kind than most, where the subject can only have one or they go on with its bands. */
function minorityProblems({ uses }: Subject): TypeProblem[] {
  const [most = [], ...others] = groupsBy(uses, "kind");
  const kind = kindIn(most[0]);
  if (!kind) return [];
  const isOneOf = (nouns: ReadonlySet<string>): boolean =>
    uses.some(({ quantity }) => nouns.has(headOf(quantity?.words ?? [])));
  const isOdd = (use: Use): boolean => {
    if (most.length > 1 && (completes(use, most) || most.some((other) => continues(use, other)))) return true;
    if (isOneOf(QUANTITY_NOUNS) && kind === "money" && most.length > 1) return true;
    const hasOneKind = isOneOf(QUANTITY_NOUNS) || (isOneOf(MEASURED_NOUNS) && most.length > 1);
    return hasOneKind && !mayStandFor(kindIn(use), kind) && kind !== "share" && kind !== "date";
  };
  const mayBeMeant = (use: Use): boolean => most.some(({ condition }) => condition === use.condition) || !isOdd(use);
  const isSecondMeaning = ({ length }: readonly Use[]): boolean => length > 1 && 2 * length > most.length;
  return others
    .flatMap((group) => (isSecondMeaning(group) ? [] : group))
    .flatMap((use) => (mayBeMeant(use) ? [] : mismatch(use, { kind }, most)));
}

function kindProblems(subject: Subject): TypeProblem[] {
  const { type, origin } = subject.declaration ?? {};
  const measured = subject.uses.filter(measureIn);
  const allBut = (kind: Type["kind"], expected: Type): TypeProblem[] =>
    measured.flatMap((use) => (kindIn(use) === kind ? [] : mismatch(use, expected)));
  if (type && type.kind !== "number") return allBut(type.kind, type);
  if (type && origin === "declaration") return type.range ? allBut("share", type) : [];
  const belied = measured.flatMap((use) => {
    const kind = use.quantity?.implied;
    return kind && kind !== kindIn(use) && !mayStandFor(kindIn(use), kind) ? mismatch(use, { kind }) : [];
  });
  return belied.length > 0 ? belied : minorityProblems(subject);
}

/** Whether the rule gives its limit on two scales, names a place, or the text says how to convert. */
function meansAnotherScale(use: Use, peers: readonly Use[], isDeclared: boolean): boolean {
  const { condition, part } = use;
  const tests = condition.flat();
  const words = sourceOf(part).slice(tests[0]?.start, tests.at(-1)?.end);
  const isAlternative = (peer: Use): boolean =>
    peer.condition === condition && measureIn(peer)?.dimension !== measureIn(use)?.dimension;
  return (
    (condition.length > 1 && peers.some(isAlternative)) ||
    PLACES.test(words) ||
    use.test.aside !== undefined ||
    CONVERTS.test(isDeclared ? words : sourceOf(part))
  );
}

/** Currencies and scales of temperature. "Degrees" may be of either scale. */
function scaleProblems({ uses, declaration }: Subject): TypeProblem[] {
  const hasScale = (use: Use): boolean =>
    measureIn(use)?.dimension !== kindIn(use) && !comparisonIn(use).amount.unit.startsWith("degree");
  const scaled = uses.filter(hasScale);
  const [most = [], ...others] = groupsBy(scaled, "dimension");
  const declared = declaration?.type.dimension ? declaration.type : undefined;
  const expected = declared ?? measureIn(most[0]);
  if (!expected) return [];
  const isOdd = (use: Use): boolean => {
    const isOwnDollar = comparisonIn(use).amount.unit === "$" && OTHER_DOLLARS.has(expected.dimension ?? "");
    return kindIn(use) === expected.kind && measureIn(use)?.dimension !== expected.dimension && !isOwnDollar;
  };
  return (declared ? scaled : others.filter(({ length }) => length === 1).flat())
    .filter((use) => isOdd(use) && !meansAnotherScale(use, scaled, declared !== undefined))
    .map((use) => mismatch(use, expected, declared ? undefined : most));
}

/** The range of its subject, if a use is in the same terms. */
function rangeFor(use: Use): Type["range"] {
  const own = kindIn(use);
  const { range, kind } = use.subject.declaration?.type ?? {};
  if (!range)
    return own === "share" &&
      !use.test.predicate.some(({ word }) => word.text === "of") &&
      use.subject.words.some((word) => SHARE_NOUNS.has(word))
      ? WHOLE_SHARE
      : undefined;
  if (own === undefined) return (range.unitSize ?? 1) === 1 ? range : undefined;
  const isPercentage = own === "share" && kind === "number" && range.high === WHOLE_SHARE.high;
  return own === kind || isPercentage ? range : undefined;
}

function rangeProblem(use: Use): TypeProblem | [] {
  const { subject, test } = use;
  const range = rangeFor(use);
  if (!range || typeof test.value === "string") return [];
  // A rule may guard against a value that should not occur.
  const source = sourceOf(use.part);
  if (GUARDS.test(source.slice(test.end, lineEndAt(source, test.end)))) return [];
  const bounds = [test.value.low, test.value.high].filter(Number.isFinite);
  const isDisjoint = commonTo([test.value], [range]).length === 0;
  if (!isDisjoint && bounds.every((bound) => range.low <= bound && bound <= range.high)) return [];
  const effect =
    bounds.length > 1 && !isDisjoint
      ? "part of this span cannot occur"
      : `this test ${isDisjoint === test.isNegated ? "always" : "never"} holds`;
  const type = describeType({ kind: subject.declaration?.type.kind ?? "share", range });
  return {
    ...placeOf(use),
    ruleId: "invalid-value",
    message: `${quote(subject.name)} is ${type}${originOf(subject)}, so ${effect}`,
    help: "correct the threshold, or the range",
    related: witnessesOf(subject),
  };
}

/** One for each comparison at most, and one for each constant. */
export function quantityProblems(subject: Subject): TypeProblem[] {
  const found = new Map<Span | string, TypeProblem>();
  for (const problem of [...kindProblems(subject), ...scaleProblems(subject), ...subject.uses.flatMap(rangeProblem)]) {
    const cause = (problem.span as Partial<Comparison>).amount?.constant ?? problem.span;
    if (!found.has(cause)) found.set(cause, problem);
  }
  return [...found.values()];
}

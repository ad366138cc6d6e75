// Finds the uses of a subject that do not fit its type.

import { closeTo, listOf, quote } from "@adl/model";
import { isSlip, measureOf, sliceOf, Words, type Measure, type MeasureKind, type Span } from "@adl/parser";
import { excludedTests } from "../meaning/compare/unreachable.ts";
import type { Condition, Interval, RuleScope, Test } from "../meaning/form.ts";
import { commonTo, describeAmount } from "../meaning/logic/intervals.ts";
import type { PromptPart } from "../meaning/prompts/parts.ts";
import { quantityOf } from "../meaning/reading/terms.ts";
import { meaningsOfName, type Type } from "./declarations.ts";
import type { Subject, Subjects, Use } from "./subjects.ts";
import { NO_VALUES, QUANTITY_NOUNS, SHARE_NOUNS } from "./uses.ts";

export interface Place {
  readonly part: PromptPart;
  readonly span: Span;
}

export interface TypeProblem extends Place {
  readonly ruleId: string;
  readonly message: string;
  readonly help: string;
  readonly related: readonly (Place & { readonly message: string })[];
  /** What the words at its place may have been meant to be. */
  readonly replacement?: string | undefined;
}

const KIND_NAMES: Readonly<Record<Type["kind"], string>> = {
  money: "money",
  duration: "a duration",
  size: "a size",
  weight: "a weight",
  length: "a length",
  volume: "a volume",
  share: "a percentage",
  temperature: "a temperature",
  date: "a date",
  number: "a number",
  list: "one of",
};
const MOST_RELATED = 3;

export const sourceOf = ({ part }: { readonly part: PromptPart }): string => part.rules.reader.source;

export function describeType({ kind, dimension, range, members }: Type): string {
  if (members)
    return `one of ${listOf(
      members.map(({ text }) => text),
      "or",
      10,
    )}`;
  const amount = (value: number): string =>
    describeAmount(value, { unit: range?.unit ?? "", unitSize: range?.unitSize ?? 1 });
  const bounds = range
    ? `${range.low > -Infinity ? ` from ${amount(range.low)}` : ""}${range.high < Infinity ? ` ${range.low > -Infinity ? "" : "up "}to ${amount(range.high)}` : ""}`
    : "";
  return `${KIND_NAMES[kind]}${dimension && dimension !== kind ? ` in ${dimension}` : ""}${bounds}`;
}

const measureIn = ({ quantity }: Use): Measure | undefined => quantity?.measure;

/** The uses with a unit, in groups that agree, the largest first and then the earliest. */
function groupsBy(uses: readonly Use[], keyOf: (measure: Measure) => string): Use[][] {
  const groups = new Map<string, Use[]>();
  for (const use of uses) {
    const measure = measureIn(use);
    if (measure) groups.set(keyOf(measure), [...(groups.get(keyOf(measure))?.slice(0, 50) ?? []), use]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** Its declared type, or else the one that its uses agree on. */
export function typeOf({ declaration, uses }: Subject): Type | undefined {
  if (declaration) return declaration.type;
  const [most, next] = groupsBy(uses, ({ dimension }) => dimension);
  const measure = most?.[0] && measureIn(most[0]);
  if (measure) return next?.length === most.length ? undefined : { kind: measure.kind, dimension: measure.dimension };
  return uses.every(({ quantity }) => quantity) ? { kind: "number" } : undefined;
}

/** The number or constant of a comparison, without its comparator. */
function amountText(use: Use): string {
  const { comparison } = use.test;
  const { amount } = comparison as NonNullable<Test["comparison"]>;
  const written = describeAmount(amount.value, { unit: amount.unit, unitSize: 1 });
  return amount.constant
    ? `${amount.constant} (${written})`
    : comparison?.upTo
      ? quote(sliceOf(sourceOf(use), comparison))
      : written;
}

function witnessesOf({ declaration }: Subject, others: readonly Use[] = []): TypeProblem["related"] {
  if (declaration?.part && declaration.span)
    return [{ part: declaration.part, span: declaration.span, message: "its type is given here" }];
  return others
    .slice(0, MOST_RELATED)
    .map(({ part, test }) => ({ part, span: test.comparison ?? test, message: "another use" }));
}

const placeOf = ({ part, test }: Use): Place => ({ part, span: test.comparison ?? test });
const originOf = ({ declaration }: Subject): string => (declaration?.tool ? ` in ${declaration.tool.name}` : "");

function mismatch(subject: Subject, use: Use, expected: string, others?: readonly Use[]): TypeProblem {
  const { kind, dimension } = measureIn(use) as Measure;
  const isScale = expected.startsWith(KIND_NAMES[kind]);
  return {
    ...placeOf(use),
    ruleId: "type-mismatch",
    message: `${amountText(use)} is ${describeType({ kind, dimension: isScale ? dimension : undefined })}, but ${quote(subject.name)} is ${expected}${others ? " elsewhere" : ""}, so the model must guess what to compare`,
    help: isScale ? "use one unit, or say how to convert" : "correct the amount, or say which quantity is meant",
    related: witnessesOf(subject, others),
  };
}

/** Words that show that amounts in two currencies are meant. */
const CONVERTS = /\b(?:conver[st]\w*|exchange rates?|equivalent|currenc(?:y|ies))\b/i;
const PLACES = /\b(?:country|region|market|locale|EU|US|UK|Europe\w*|Canad\w+|[A-Z]{3} (?:account|order)s?)\b/;
const DOLLARS = /^(?:CAD|AUD|NZD|SGD|HKD|MXN)$/;

function kindProblems(subject: Subject): TypeProblem[] {
  const { uses, declaration } = subject;
  const declared = declaration?.type;
  const isOdd = (kind: MeasureKind | undefined, use: Use): boolean => {
    const own = measureIn(use)?.kind;
    return kind !== undefined && own !== undefined && own !== kind;
  };
  if (declared && declared.kind !== "number" && declared.kind !== "list") {
    const { kind } = declared;
    return uses.filter((use) => isOdd(kind, use)).map((use) => mismatch(subject, use, KIND_NAMES[kind]));
  }
  if (declaration?.origin === "declaration")
    return uses
      .filter((use) => measureIn(use) && measureIn(use)?.kind !== "share" && declared?.range)
      .map((use) => mismatch(subject, use, "a plain number"));
  // A share may be of anything, and an age or a date may be given by the other.
  const isLoose = (use: Use, kind: MeasureKind | undefined): boolean =>
    /^(?:share|date)$/.test(measureIn(use)?.kind ?? "") || (kind === "date" && measureIn(use)?.kind === "duration");
  const belied = uses.filter((use) => isOdd(use.quantity?.implied, use) && !isLoose(use, use.quantity?.implied));
  if (belied.length > 0)
    return belied.map((use) => mismatch(subject, use, KIND_NAMES[use.quantity?.implied ?? "number"]));
  const [most = [], ...rest] = groupsBy(uses, ({ kind }) => kind);
  const kind = most[0] && measureIn(most[0])?.kind;
  if (!kind || !uses.some(({ quantity }) => QUANTITY_NOUNS.has(quantity?.subject.at(-1) ?? ""))) return [];
  const isMistake = (use: Use): boolean => {
    const areLoose = isLoose(use, kind) || kind === "share" || kind === "date";
    return (
      !most.some(({ condition }) => condition === use.condition) && (!areLoose || (most.length > 1 && kind === "money"))
    );
  };
  return rest
    .flatMap((group) => (group.length > 1 && 2 * group.length > most.length ? [] : group))
    .filter(isMistake)
    .map((use) => mismatch(subject, use, KIND_NAMES[kind], most));
}

function unitProblems(subject: Subject): TypeProblem[] {
  const declared = subject.declaration?.type;
  const uses = subject.uses.filter(
    (use) =>
      /^(?:money|temperature)$/.test(measureIn(use)?.kind ?? "") &&
      use.test.comparison?.amount.unit.startsWith("degree") === false,
  );
  const [most = [], ...rest] = groupsBy(uses, ({ dimension }) => dimension);
  const expected = declared?.dimension ? declared : most[0] && measureIn(most[0]);
  const odd = declared?.dimension ? uses : rest.filter((group) => group.length === 1).flat();
  return odd.flatMap((use) => {
    const { kind, dimension } = measureIn(use) as Measure;
    const isDollar = use.test.comparison?.amount.unit === "$" && DOLLARS.test(expected?.dimension ?? "");
    if (!expected || kind !== expected.kind || dimension === expected.dimension || isDollar) return [];
    const tests = use.condition.flat();
    const text = sourceOf(use).slice(tests[0]?.start, tests.at(-1)?.end);
    const isMeant =
      uses.some(
        (other) =>
          other !== use &&
          other.condition === use.condition &&
          measureIn(other)?.dimension !== dimension &&
          use.condition.length > 1,
      ) ||
      PLACES.test(text) ||
      CONVERTS.test(declared?.dimension ? text : sourceOf(use));
    return isMeant
      ? []
      : mismatch(
          subject,
          use,
          describeType({ kind, dimension: expected.dimension }),
          declared?.dimension ? undefined : most,
        );
  });
}

const WHOLE_SHARE: Interval = { low: 0, includesLow: true, high: 100, includesHigh: true };

function rangeOf({ declaration, words }: Subject, use: Use): Type["range"] {
  const kind = measureIn(use)?.kind;
  const { range, kind: declared } = declaration?.type ?? {};
  if (range)
    return kind === undefined || kind === declared || (declared === "number" && kind === "share" && range.high === 100)
      ? range
      : undefined;
  return kind === "share" && words.some((word) => SHARE_NOUNS.has(word)) ? { ...WHOLE_SHARE, unit: "%" } : undefined;
}

function rangeProblems(subject: Subject): TypeProblem[] {
  return subject.uses.flatMap((use) => {
    const { value, isNegated } = use.test;
    const range = rangeOf(subject, use);
    if (!range || typeof value === "string" || ((range.unitSize ?? 1) !== 1 && !measureIn(use))) return [];
    const isNever = commonTo([value], [range]).length === 0;
    const isOutside = [value.low, value.high].some(
      (bound) => Number.isFinite(bound) && (bound < range.low || bound > range.high),
    );
    if (!isNever && !isOutside) return [];
    const isBounded = Number.isFinite(value.low) && Number.isFinite(value.high);
    const effect =
      isBounded && !isNever
        ? "part of this span cannot occur"
        : `this test ${isNever !== isNegated ? "never" : "always"} holds`;
    const message = `${quote(subject.name)} is ${describeType({ kind: subject.declaration?.type.kind ?? "share", range })}${originOf(subject)}, so ${effect}`;
    return {
      ...placeOf(use),
      ruleId: "invalid-value",
      message,
      help: "correct the threshold, or the range",
      related: witnessesOf(subject),
    };
  });
}

/** Where the words of a value stand, without its quotes. */
export function valueSpanOf(use: Use): Span {
  const { test, value } = use;
  const words = new Words(sourceOf(use), test);
  const from = words.list.findLastIndex(({ text }) => text === value?.value[0]?.word.text);
  const { start, end } = words.spanOf({ from, to: from + (value?.value.length ?? 0) });
  return /^["'`“‘]/.test(sourceOf(use).charAt(start)) ? { start: start + 1, end: end - 1 } : { start, end };
}

/** Whether a use that is no member still gives a value, as `is unknown` and `has changed` do not. */
function givesValue({ value, test }: Use, { members = [] }: Type): boolean {
  const words = value?.value.map(({ word }) => word) ?? [];
  if (words.length === 1 && words[0]?.kind.sense === "string")
    return !/^[<[$]/.test(words[0].text) && value?.key !== "";
  const isVerbal = (text: string): boolean => /(?:ed|ing)$/.test(text);
  const isPlain = words.every(
    ({ kind, text }) =>
      (kind.tag === "Word" || kind.sense === "name") &&
      kind.form !== "s" &&
      !NO_VALUES.has(text) &&
      (!isVerbal(text) || members.some(({ key }) => isVerbal(key))),
  );
  return (
    isPlain && test.hasCopula === true && words.length <= Math.max(...members.map(({ key }) => key.split(" ").length))
  );
}

function memberProblems(subject: Subject): TypeProblem[] {
  const { declaration, uses } = subject;
  const seen = [...new Set(uses.map(({ value }) => value?.key ?? ""))];
  const keys = declaration?.type.members?.map(({ key }) => key) ?? seen;
  const isUsed =
    declaration?.origin === "declaration" ||
    declaration?.origin === "assertion" ||
    seen.some((key) => keys.includes(key));
  return uses.flatMap((use) => {
    const { value, part } = use;
    if (!value || (declaration && keys.includes(value.key))) return [];
    const [{ word }] = value.value as [(typeof value.value)[number]];
    // With no list, only a word that English lacks and that is one slip from another value.
    const isSlipOf = (key: string): boolean =>
      key.length > 3 &&
      isSlip(value.key, key) &&
      !/\d/.test(key) &&
      uses.filter((other) => other.value?.key === key).length >
        (word.kind.verb === "unknown" && new Words(key, { start: 0, end: key.length }).at(0).kind.verb !== "unknown"
          ? 0
          : 1);
    const meant = declaration
      ? closeTo(value.key, keys)
      : uses.filter((other) => other.value?.key === value.key).length === 1 &&
          !NO_VALUES.has(value.key) &&
          (word.kind.verb === "unknown" || word.kind.tag === "Literal")
        ? keys.find(isSlipOf)
        : undefined;
    const isOutside =
      declaration && isUsed && value.subject.at(-1) === declaration.subject.at(-1) && givesValue(use, declaration.type);
    if (!isOutside && (meant === undefined || NO_VALUES.has(value.key))) return [];
    const span = valueSpanOf(use);
    const replacement = declaration?.type.members?.find(({ key }) => key === meant)?.text ?? meant;
    const known = declaration
      ? `is ${describeType(declaration.type)}${originOf(subject)}`
      : `is ${quote(meant ?? "")} elsewhere`;
    return {
      part,
      span,
      ruleId: "invalid-value",
      message: `${quote(subject.name)} ${known}, so it is never ${quote(sliceOf(sourceOf(use), span))}`,
      help:
        replacement === undefined ? "use one of those, or add this to the list" : `did you mean ${quote(replacement)}?`,
      related: witnessesOf(
        subject,
        uses.filter((other) => other.value?.key === meant),
      ),
      replacement,
    };
  });
}

export function problemsOfSubject(subject: Subject): TypeProblem[] {
  if (subject.uses[0]?.value) return memberProblems(subject);
  const found = [...kindProblems(subject), ...unitProblems(subject), ...rangeProblems(subject)];
  return found.filter(
    (problem) =>
      found.find(
        ({ span, message }) => span === problem.span || (message === problem.message && /^[A-Z]/.test(message)),
      ) === problem,
  );
}

/** With no list, any one word may be a value, also a participle such as "fixed". */
const ANY_WORD: Type = { kind: "list", members: [{ key: "fixed", text: "", isQuoted: false, span: undefined }] };

/** The condition with each test for a member of a list as one that excludes the others. */
export function typedCondition(subjects: Subjects, condition: Condition): Condition {
  return condition.map((tests) =>
    tests.map((test) => {
      const [subject, use] = subjects.of(test) ?? [];
      const members = subject?.declaration?.type.members;
      const isMember =
        use?.value && (members ? members.some(({ key }) => key === use.value?.key) : givesValue(use, ANY_WORD));
      if (!subject || !use || (!isMember && (!use.quantity || typeof test.value === "string"))) return test;
      const key = `${subjects.all.indexOf(subject)} ${use.value ? "" : (use.quantity?.measure?.dimension ?? "")}`;
      // `invalid` was read as the denial of `valid`, which a member is not.
      return use.value
        ? { ...test, key, value: use.value.key, isNegated: test.isDenied === true, isIndefinite: false }
        : { ...test, key };
    }),
  );
}

/** Two members at once, or bounds that leave nothing once the constants of other texts are known. */
export function problemsOfWhen(subjects: Subjects, part: PromptPart, when: RuleScope): TypeProblem[] {
  const condition = subjects.conditionOf(when);
  if (!condition || condition.every(({ length }) => length < 2) || excludedTests(part.rules.reader.ownCondition(when)))
    return [];
  const [first, second] = excludedTests(typedCondition(subjects, condition)) ?? [];
  const owners = condition
    .flat()
    .filter(({ start }) => start === first?.start || start === second?.start)
    .map(({ subject }) => subject[0]?.meaning);
  // The buyer and the seller may each have their own tier.
  if (
    !first ||
    !second ||
    (owners[0] !== owners[1] &&
      owners.every((owner) => !subjects.declarations.some(({ subject }) => subject.includes(owner ?? ""))))
  )
    return [];
  const [a, b] = [first, second].map((span) => quote(sliceOf(sourceOf({ part }), span)));
  // `the status is open AND the status is changed`.
  if (
    /ed"$/.test(`${a}`) !== /ed"$/.test(`${b}`) &&
    !condition.flat().some((test) => subjects.of(test)?.[0].declaration)
  )
    return [];
  return [
    {
      part,
      span: { start: first.start, end: second.end },
      ruleId: "impossible-condition",
      message: `this rule never applies: ${a} and ${b} cannot both hold`,
      help: "correct one of the two, or join them with OR",
      related: [],
    },
  ];
}

const HAS_DATE = /\d{4}/;

/** Days that no calendar has, spans that end before they start, and amounts that belie the constant which they spell out. */
export function problemsOfText(subjects: Subjects, part: PromptPart): TypeProblem[] {
  const { outline, reader, forms } = part.rules;
  const { source } = reader;
  const problems: TypeProblem[] = [];
  const named = subjects.namedAmounts;
  if (!HAS_DATE.test(source) && named.length === 0) return problems;
  const orders = forms.flatMap(({ parts }) => parts.filter(({ role }) => role !== "remark" && role !== "reason"));
  for (const run of [
    ...outline.whens.map(({ head }) => (head && "condition" in head ? head.condition : head) as Span),
    ...outline.constants.map(({ value }) => value),
    ...orders,
  ]) {
    if (!/\d|[A-Z]_[A-Z]/.test(sliceOf(source, run))) continue;
    const words = new Words(source, run, { constants: subjects.constantsOf(part) });
    for (const [at, { comparison }] of words.list.entries()) {
      // A constant's own value is looked at where it is defined.
      if (!comparison || (comparison.amount.constant && !comparison.upTo)) continue;
      const span = words.spanOf({ from: at, to: at + 1 });
      const { low, high, unit } = quantityOf(comparison);
      const written = quote(sliceOf(source, span));
      if (unit === "date" && Number.isNaN(low + high) && [low, high].some(Number.isNaN))
        problems.push({
          part,
          span,
          ruleId: "invalid-value",
          message: `${written} names a day that does not exist, so the model must guess which is meant`,
          help: "correct the date",
          related: [],
        });
      else if (unit === "date" && low > high)
        problems.push({
          part,
          span,
          ruleId: "invalid-value",
          message: `${written} ends before it starts, so no day is in it`,
          help: "swap the two dates, or correct one",
          related: [],
        });
      const bases = words
        .slice({ from: Math.max(0, at - 6), to: at + 4 })
        .flatMap(({ text }) => meaningsOfName(text).join(" "));
      const constant = named.find(
        ({ words: own, dimension }) =>
          dimension === measureOf(unit)?.dimension && ` ${bases.join(" ")} `.includes(` ${own.join(" ")} `),
      );
      const isSpeltOut =
        constant &&
        !comparison.comparator &&
        !outline.constants.some(({ value }) => value === run) &&
        !sliceOf(source, run).includes(constant.name) &&
        !(
          "role" in run &&
          run.role === "order" &&
          words.list.some(({ kind }) => kind.sense === "to" || kind.sense === "by")
        );
      if (
        isSpeltOut &&
        low !== constant.value &&
        !outline.whens.some(
          (when) =>
            when.start < run.start &&
            run.end <= when.end &&
            run.start > (when.head as { condition: Span }).condition.end &&
            !sliceOf(source, when).includes(constant.name),
        )
      )
        problems.push({
          part,
          span,
          ruleId: "drifted-literal",
          message: `this says ${written}, but ${constant.name} is ${constant.text}, so the model has two values for one limit`,
          help: `write ${constant.name} here`,
          related: [{ ...constant.place, message: "the constant" }],
          replacement: constant.name,
        });
    }
  }
  return problems;
}

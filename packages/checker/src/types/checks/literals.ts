// Finds the amounts that are wrong wherever they stand: days that no calendar has, spans that end before they
// start, and amounts that belie the constant which the words around them spell out.

import { quote } from "@adl/model";
import { measureOf, sliceOf, Words, type Comparison, type Span, type When } from "@adl/parser";
import type { RuleForm, RuleScope } from "../../meaning/form.ts";
import { setOf } from "../../meaning/lexicon/nouns.ts";
import type { PromptPart } from "../../meaning/prompts/parts.ts";
import { scopesAround, type DirectiveOutline } from "../../meaning/reading/directives.ts";
import { dimensionOf, quantityOf } from "../../meaning/reading/terms.ts";
import type { NamedAmount, TypeEnvironment } from "../environment.ts";
import { sourceOf, type Place, type TypeProblem } from "../problem.ts";
import { MAY_HAVE_DATE } from "../shortcuts.ts";
import { meaningsOfName } from "../uses.ts";

/** A condition, the value of a constant, or a part of a rule. */
interface Passage {
  readonly span: Span;
  readonly when?: RuleScope;
  readonly form?: RuleForm;
  readonly isOrder?: boolean;
}

/** An amount, with its comparator. */
interface Literal extends Place {
  readonly passage: Passage;
  readonly comparison: Comparison;
  readonly words: Words;
  readonly at: number;
}

const MAY_HAVE_AMOUNT = /\d|[A-Z]_[A-Z]/;
const MEASURING_VERBS = setOf("total cost");
const NO_SUCH_DAY = "names a day that does not exist, so the model must guess which is meant";
const FEBRUARY = "Feb(?:ruary)?";
const SHORT_MONTH = `(?:${FEBRUARY}|Apr(?:il)?|June?|Sep(?:t|tember)?|Nov(?:ember)?)`;
const MISSING_DAYS = [
  `31(?:st)? (?:of )?${SHORT_MONTH}|30(?:th)? (?:of )?${FEBRUARY}`,
  `${SHORT_MONTH} 31(?:st)?|${FEBRUARY} 30(?:th)?`,
  String.raw`(?:31[/.](?:0?[2469]|11)|30[/.]0?2|(?:0?[2469]|11)/31|0?2/30)[/.]\d{4}`,
].join("|");
/** After a preposition, since `a date such as February 30` is meant to be wrong. */
const MISSING_DAY = new RegExp(
  String.raw`(?<=^|\b(?:on|by|for|before|after|until|since|from|to|between|and|is) (?:the )?)(?:${MISSING_DAYS})\b(?!,? \d{4})`,
  "g",
);
/** How many words before and after an amount may name it. */
const REACH = { before: 6, after: 4 };

function passagesOf({ whens, constants }: DirectiveOutline, forms: readonly RuleForm[]): Passage[] {
  return [
    ...whens.map((when) => ({ span: (when.head as When).condition, when })),
    ...constants.map(({ value }) => ({ span: value })),
    ...forms.flatMap((form) =>
      form.parts.flatMap((span) =>
        span.role === "remark" || span.role === "reason" ? [] : { span, form, isOrder: span.role === "order" },
      ),
    ),
  ];
}

function literalsIn(environment: TypeEnvironment, part: PromptPart, passage: Passage): Literal[] {
  if (!MAY_HAVE_AMOUNT.test(sliceOf(sourceOf(part), passage.span))) return [];
  const words = new Words(sourceOf(part), passage.span, { constants: environment.constantsOf(part) });
  return words.list.flatMap(({ comparison }, at) =>
    // A constant's own value is looked at where it is defined.
    comparison && (comparison.upTo || !comparison.amount.constant)
      ? { part, span: words.spanOf({ from: at, to: at + 1 }), passage, comparison, words, at }
      : [],
  );
}

function dateProblem({ part, span, comparison }: Literal): TypeProblem | undefined {
  const { low, high, unit } = quantityOf(comparison);
  if (unit !== "date" || low <= high) return undefined;
  const [fault, help] =
    low > high
      ? ["ends before it starts, so no day is in it", "swap the two dates, or correct one"]
      : [NO_SUCH_DAY, "correct the date"];
  return { part, span, ruleId: "invalid-value", message: `${quote(sliceOf(sourceOf(part), span))} ${fault}`, help };
}

/** `is between $300 and $50`. Not `from $300 to $50`, which is a change, nor hours or degrees, which may count down. */
function backwardsProblem({ part, span, comparison, passage, words, at }: Literal): TypeProblem | undefined {
  const { low, high, unit } = quantityOf(comparison);
  const kind = measureOf(unit)?.kind;
  const mayBeClockTime = unit.startsWith("h") && comparison.amount.value <= 24;
  if (!passage.when || !(low > high && high > 0) || !kind || kind === "temperature" || mayBeClockTime) return undefined;
  const [text, { kind: verb, base }] = [sliceOf(sourceOf(part), span), words.at(at - 1)];
  const isMeasured =
    (kind === "money" || kind === "duration") &&
    !/^from/i.test(text) &&
    (verb.sense === "be" || MEASURING_VERBS.has(base));
  if (!isMeasured && !/^between/i.test(text)) return undefined;
  const message = `${quote(text)} ends below its start, so no value is in it`;
  return { part, span, ruleId: "invalid-value", message, help: "swap the two amounts, or correct one" };
}

/** The days that no year has, where they are written without one or in digits whose order is open. */
function missingDayProblems(part: PromptPart, { span, form }: Passage): TypeProblem[] {
  if (form) return [];
  return [...sliceOf(sourceOf(part), span).matchAll(MISSING_DAY)].map(({ 0: day, index }) => ({
    part,
    span: { start: span.start + index, end: span.start + index + day.length },
    ruleId: "invalid-value",
    message: `${quote(day)} ${NO_SUCH_DAY}`,
    help: "correct the date",
  }));
}

/** Whether the words around an amount are those of a constant's name: `the notice period is 30 days`. */
function spellsOut({ words, at, comparison }: Literal, constant: NamedAmount): boolean {
  if (!constant.name.includes("_") || constant.dimension === "" || constant.dimension !== dimensionOf(comparison))
    return false;
  const around = words.slice({ from: Math.max(0, at - REACH.before), to: at + REACH.after });
  return ` ${around.map(({ text }) => meaningsOfName(text).join(" ")).join(" ")} `.includes(
    ` ${constant.words.join(" ")} `,
  );
}

/** Whether a rule gives the limit another value on purpose: it changes it, or is for a case of its own. */
function overrides({ part, words, passage: { form, isOrder } }: Literal, { name }: NamedAmount): boolean {
  const changes = isOrder === true && words.list.some(({ kind }) => kind.sense === "to" || kind.sense === "by");
  const isOwnCase = (scope: RuleScope): boolean =>
    scope.kind === "when" && !sliceOf(sourceOf(part), scope).includes(name);
  return changes || (form !== undefined && scopesAround(form.directive.scope).some(isOwnCase));
}

function driftProblem(literal: Literal, amounts: readonly NamedAmount[]): TypeProblem | undefined {
  const { part, span, passage, comparison } = literal;
  const constant =
    comparison.comparator || !(passage.when ?? passage.form)
      ? undefined
      : amounts.find((each) => spellsOut(literal, each));
  if (!constant || quantityOf(comparison).low === constant.value) return undefined;
  if (sliceOf(sourceOf(part), passage.span).includes(constant.name) || overrides(literal, constant)) return undefined;
  return {
    part,
    span,
    ruleId: "drifted-literal",
    message: `this says ${quote(sliceOf(sourceOf(part), span))}, but ${constant.name} is ${constant.text}, so the model has two values for one limit`,
    help: `write ${constant.name} here`,
    related: [{ ...constant, message: "the constant" }],
    replacement: constant.name,
  };
}

export function literalProblems(environment: TypeEnvironment, part: PromptPart): TypeProblem[] {
  const mayBeInOrders = environment.amounts.length > 0 || MAY_HAVE_DATE.test(sourceOf(part));
  const problemOf = (literal: Literal): TypeProblem | [] =>
    dateProblem(literal) ?? backwardsProblem(literal) ?? driftProblem(literal, environment.amounts) ?? [];
  return passagesOf(part.rules.outline, mayBeInOrders ? part.rules.forms : []).flatMap((passage) => [
    ...missingDayProblems(part, passage),
    ...literalsIn(environment, part, passage).flatMap(problemOf),
  ]);
}

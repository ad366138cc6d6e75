// Finds the amounts that are wrong wherever they stand: days that no calendar has, spans of days that end before they
// start, and amounts that belie the constant which the words around them spell out.

import { quote } from "@adl/model";
import { sliceOf, Words, type Comparison, type Span, type When } from "@adl/parser";
import type { RuleForm, RuleScope } from "../../meaning/form.ts";
import type { PromptPart } from "../../meaning/prompts/parts.ts";
import { scopesAround } from "../../meaning/reading/directives.ts";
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
/** How many words before and after an amount may name it. */
const REACH = { before: 6, after: 4 };

function passagesOf({ rules: { outline, forms } }: PromptPart): Passage[] {
  return [
    ...outline.whens.map((when) => ({ span: (when.head as When).condition, when })),
    ...outline.constants.map(({ value }) => ({ span: value })),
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
      : ["names a day that does not exist, so the model must guess which is meant", "correct the date"];
  return { part, span, ruleId: "invalid-value", message: `${quote(sliceOf(sourceOf(part), span))} ${fault}`, help };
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
  if (environment.amounts.length === 0 && !MAY_HAVE_DATE.test(sourceOf(part))) return [];
  return passagesOf(part)
    .flatMap((passage) => literalsIn(environment, part, passage))
    .flatMap((literal) => dateProblem(literal) ?? driftProblem(literal, environment.amounts) ?? []);
}

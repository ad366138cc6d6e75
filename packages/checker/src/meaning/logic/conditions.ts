// What follows from conditions: whether they can hold, and whether one implies another.

import type { Case, Condition, Interval, Test } from "../form.ts";
import { ALL_NUMBERS, commonTo, complementOf, hasWholeNumber } from "./intervals.ts";

export const ALWAYS_TRUE: Condition = [[]];

/** A condition with more cases than this is not worked out. */
export const MOST_CASES = 16;

export function isUnconditional(condition: Condition): boolean {
  return condition.some((tests) => tests.length === 0);
}

export function bothOf(a: Condition, b: Condition): Condition {
  if (a === ALWAYS_TRUE || b === ALWAYS_TRUE) return a === ALWAYS_TRUE ? b : a;
  return a.flatMap((these) => b.map((those) => [...these, ...those]));
}

export function negated(test: Test): Test {
  return { ...test, isNegated: !test.isNegated };
}

/** The numbers that the tests with this key leave. */
export function numbersIn(tests: Case, key: string): Interval[] {
  let numbers = [ALL_NUMBERS];
  for (const { key: own, value, isNegated } of tests)
    if (own === key && typeof value !== "string")
      numbers = commonTo(numbers, isNegated ? complementOf(value) : [value]);
  return numbers;
}

/** Whether a test can hold together with others that can. */
export function fitsWith(test: Test, tests: Case): boolean {
  const { key, value, isNegated } = test;
  if (typeof value !== "string") {
    const numbers = numbersIn([...tests, test], key);
    return value.isCount ? numbers.some(hasWholeNumber) : numbers.length > 0;
  }
  return tests.every(
    (other) =>
      other.key !== key || (other.value === value ? other.isNegated === isNegated : other.isNegated || isNegated),
  );
}

/** Whether the condition holds whenever the case does. */
export function caseImplies(tests: Case, condition: Condition): boolean {
  return condition.some((needed) => needed.every((test) => !fitsWith(negated(test), tests)));
}

export function implies(specific: Condition, general: Condition): boolean {
  return specific.every((tests) => caseImplies(tests, general));
}

/** Whether both name one and the same case, whatever others they have. */
export function shareCase(a: Condition, b: Condition): boolean {
  return a.some((these) => b.some((those) => caseImplies(these, [those]) && caseImplies(those, [these])));
}

const MOST_STEPS = 2000;

/** Whether the case can hold while none of the others does. If that takes too long to decide, it is taken to. */
export function canEscape(tests: Case, others: readonly Case[]): boolean {
  let steps = 0;
  const search = (assumed: Case, at: number): boolean => {
    const other = others[at];
    if (!other || ++steps > MOST_STEPS) return true;
    if (other.some((test) => !fitsWith(test, assumed))) return search(assumed, at + 1);
    return other.map(negated).some((denial) => fitsWith(denial, assumed) && search([...assumed, denial], at + 1));
  };
  return search(tests, 0);
}

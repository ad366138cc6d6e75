// Cheap tests that spare most texts the work of types. Each may let too much through, but never too little.

import { sliceOf, type When, type Word } from "@adl/parser";
import type { RuleSet } from "../meaning/compare/rule-set.ts";
import type { RuleForm, RuleScope } from "../meaning/form.ts";
import { statedTypesOf } from "./declarations.ts";
import { CATEGORY_NOUNS, COUNT_NOUNS, IMPLIED, quantityUseOf, subjectKey, valueUseOf } from "./uses.ts";

const NUMBER_WORDS = "zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty";
/** Without a list in sight, only a condition with a number, a constant or a category can have a type. */
const MAY_HAVE_TYPE = new RegExp(
  String.raw`\d|[A-Z]{2}_|\b(?:(?!AND|NOT)[A-Z]{3,}|${NUMBER_WORDS}|${[...CATEGORY_NOUNS].join("|")})\b`,
);
export const MAY_HAVE_DATE = /\d{4}|\b3[01](?:st|th)?\b(?<=[a-z]\.? \w+)(?:(?<=[A-Z][a-z]+\.? \w+)| (?:of )?[A-Z])/;
/** One test alone can be wrong only with one of these: a percentage, a span, or a word that implies a kind of quantity. */
const MAY_BE_WRONG_ALONE = new RegExp(
  String.raw`%|\d\S* ?(?:\w+ )?(?:[-–]|to |and |through ) ?\W?\d|\b(?:old|young|weigh|heav|wait|lighter|percent|(?:${[...IMPLIED.keys(), ...COUNT_NOUNS].join("|")})s?\b)`,
);

export const conditionText = ({ reader }: RuleSet, { head }: RuleScope): string =>
  sliceOf(reader.source, (head as When).condition);
export const startsCondition = ({ kind }: Word): boolean => kind.sense === "if" || kind.sense === "unless";

export const whensThatMayHaveType = (rules: RuleSet): RuleScope[] =>
  rules.outline.whens.filter((when) => MAY_HAVE_TYPE.test(conditionText(rules, when)));

function shareSubject({ reader }: RuleSet, whens: readonly RuleScope[]): boolean {
  const tests = whens.flatMap((when) => reader.ownCondition(when).flat());
  const keys = tests
    .flatMap((test) => quantityUseOf(test) ?? valueUseOf(test) ?? [])
    .map(({ words }) => subjectKey(words));
  return new Set(keys).size < keys.length;
}

/** False only for a text that has no problem of types on its own. */
export function mayHaveTypeProblems(rules: RuleSet): boolean {
  const { outline, reader, forms } = rules;
  if (outline.constants.length > 0 || MAY_HAVE_DATE.test(reader.source)) return true;
  const hasTypedCondition = ({ words, directive }: RuleForm): boolean =>
    words.some(startsCondition) && MAY_HAVE_TYPE.test(sliceOf(reader.source, directive.text));
  if (forms.some(hasTypedCondition) || rules.shared(statedTypesOf).length > 0) return true;
  const typed = whensThatMayHaveType(rules);
  const mayBeWrongAlone = (when: RuleScope): boolean =>
    MAY_BE_WRONG_ALONE.test(conditionText(rules, when)) || reader.mayExcludeItself(when);
  return typed.some(mayBeWrongAlone) || (typed.length > 1 && shareSubject(rules, typed));
}

/** Whether a text has anything that the types of another could depend on. */
export function mayGiveTypes(rules: RuleSet): boolean {
  return rules.shared(whensThatMayHaveType).length > 0 || mayDeclare(rules);
}

export function mayDeclare(rules: RuleSet): boolean {
  return rules.outline.constants.length > 0 || rules.shared(statedTypesOf).length > 0;
}

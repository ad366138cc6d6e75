// Finds the values that are not in their subject's list, and the conditions that ask for two at once.

import { closeTo, quote } from "@adl/model";
import { isSlip, sliceOf, wordOf, type Span } from "@adl/parser";
import { appendTo } from "@adl/util";
import { excludedTests } from "../../meaning/compare/unreachable.ts";
import type { RuleScope } from "../../meaning/form.ts";
import type { PromptPart } from "../../meaning/prompts/parts.ts";
import type { Assignment } from "../assignments.ts";
import type { PlacedDeclaration } from "../environment.ts";
import { sourceOf, type TypeProblem } from "../problem.ts";
import { givesValue, NO_VALUES, valueSpanOf, type Subject, type Subjects, type Use } from "../subjects.ts";
import { describeType, memberOf } from "../type.ts";
import { headOf } from "../uses.ts";
import { originOf, witnessesOf } from "./witnesses.ts";

const SHORTEST_SLIP = 4;

const keyIn = ({ value }: Use): string => value?.key ?? "";

const helpFor = (meant: string | undefined): string =>
  meant === undefined ? "use one of those, or add this to the list" : `did you mean ${quote(meant)}?`;

function unknownValue(use: Use, known: string, replacement: string | undefined, others?: readonly Use[]): TypeProblem {
  const { part, subject } = use;
  const span = valueSpanOf(use);
  return {
    part,
    span,
    ruleId: "invalid-value",
    message: `${quote(subject.name)} is ${known}, so it is never ${quote(sliceOf(sourceOf(part), span))}`,
    help: helpFor(replacement),
    related: witnessesOf(subject, others),
    replacement,
  };
}

function outsiders(subject: Subject, { type, origin, subject: words }: PlacedDeclaration): TypeProblem[] {
  const keys = type.members?.map(({ key }) => key) ?? [];
  const others = subject.uses.filter((use) => !memberOf(type, keyIn(use)));
  // A constant, a schema or an either-or may be about something else, unless some rule has one of its members.
  const isSure =
    origin === "declaration" || (origin === "assertion" && keys.length > 2) || others.length < subject.uses.length;
  return others.flatMap((use) => {
    const meant = NO_VALUES.has(keyIn(use)) ? undefined : memberOf(type, closeTo(keyIn(use), keys));
    const isOutside = isSure && headOf(use.value?.words ?? []) === headOf(words) && givesValue(use, keys);
    return meant || isOutside ? unknownValue(use, describeType(type) + originOf(subject), meant?.text) : [];
  });
}

/** With no list, only a word that English lacks, that is used once, and that is one slip from another value. */
function slips({ uses }: Subject): TypeProblem[] {
  const byValue = new Map<string, Use[]>();
  for (const use of uses) appendTo(byValue, keyIn(use), use);
  return [...byValue].flatMap(([own, [use, repeat]]) => {
    const kind = use?.value?.terms[0]?.word.kind;
    if (!use || repeat || NO_VALUES.has(own) || (kind?.verb !== "unknown" && kind?.tag !== "Literal")) return [];
    const isLikelier = (key: string, { length }: readonly Use[]): boolean =>
      length > 1 || (kind.verb === "unknown" && wordOf(key).kind.verb !== "unknown");
    const [meant, others] =
      [...byValue].find(
        ([key, all]) => key.length >= SHORTEST_SLIP && !/\d/.test(key) && isSlip(own, key) && isLikelier(key, all),
      ) ?? [];
    return meant === undefined ? [] : unknownValue(use, `${quote(meant)} elsewhere`, meant, others);
  });
}

export function memberProblems(subject: Subject): TypeProblem[] {
  return subject.declaration ? outsiders(subject, subject.declaration) : slips(subject);
}

/** `set the status to "resolved"`, where a declaration has no such member. */
export function assignmentProblem({ part, span, declaration, key }: Assignment): TypeProblem | [] {
  const { name, type } = declaration;
  if (memberOf(type, key) || NO_VALUES.has(key)) return [];
  const meant = memberOf(type, closeTo(key, type.members?.map((member) => member.key) ?? []));
  return {
    part,
    span,
    ruleId: "invalid-value",
    message: `${quote(name)} is ${describeType(type)}, so it cannot be set to ${quote(sliceOf(sourceOf(part), span))}`,
    help: helpFor(meant?.text),
    related: witnessesOf({ declaration }),
    replacement: meant?.text,
  };
}

/** Two members at once, or bounds that leave nothing once the constants of other texts are known. */
export function exclusionProblem(subjects: Subjects, part: PromptPart, when: RuleScope): TypeProblem | [] {
  const condition = subjects.conditionOf(when) ?? [];
  const [first, second] = condition.some(({ length }) => length > 1)
    ? (excludedTests(subjects.typed(condition)) ?? [])
    : [];
  // What shows without types has been reported already.
  if (!first || !second || excludedTests(part.rules.reader.ownCondition(when))) return [];
  const tests = condition.flat().filter(({ start }) => start === first.start || start === second.start);
  const owners = tests.map(({ subject }) => subject[0]?.meaning ?? "");
  const isDeclared = (word: string): boolean =>
    subjects.environment.declarations.some(({ subject }) => subject.includes(word));
  // The buyer and the seller may each have their own tier.
  const haveTwoOwners = owners[0] !== owners[1] && !owners.some(isDeclared);
  const textOf = (span: Span): string => sliceOf(sourceOf(part), span);
  // `the status is open AND the status is changed`.
  const isEvent = textOf(first).endsWith("ed") !== textOf(second).endsWith("ed");
  if (haveTwoOwners || (isEvent && !tests.some((test) => subjects.useOf(test)?.subject.declaration))) return [];
  return {
    part,
    span: { start: first.start, end: second.end },
    ruleId: "impossible-condition",
    message: `this rule never applies: ${quote(textOf(first))} and ${quote(textOf(second))} cannot both hold`,
    help: "correct one of the two, or join them with OR",
  };
}

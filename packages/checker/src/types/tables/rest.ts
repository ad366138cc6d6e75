// Finds what gives the outcome for all that a table's rows leave.

import { countLeading, hasHole, sliceOf, type Span, type Statement } from "@adl/parser";
import { actionRepeats } from "../../meaning/compare/actions.ts";
import { outcomeExclusion } from "../../meaning/compare/relations.ts";
import type { RuleAction, RuleScope } from "../../meaning/form.ts";
import type { PromptPart } from "../../meaning/prompts/parts.ts";
import { defineAround } from "../../meaning/reading/directives.ts";
import { sourceOf } from "../problem.ts";
import { conditionText } from "../shortcuts.ts";
import type { Subjects } from "../subjects.ts";
import { headOf } from "../uses.ts";
import { MOST_ROWS, type Axis, type Row } from "./table.ts";

const FALLBACK =
  /\b(?:otherwise|else|default|in between|any other|all other|every other|the rest|remaining|(?:neither|none of)(?!.* and .* THEN))\b/i;

/** An "otherwise" beside the rows or about their subject, or text beside them that is not known. */
function fallbackOf(
  part: PromptPart,
  rows: readonly Row[],
  { statements }: RuleScope,
  { name }: Axis,
): Span | undefined {
  const indexOf = (row: Row | undefined): number =>
    countLeading(statements, ({ start }) => start < (row?.when.start ?? 0));
  const [first, last] = [indexOf(rows[0]), indexOf(rows.at(-1))];
  const beside = statements.slice(Math.max(0, first - 1), last + 2);
  const takesRest = (statement: Statement): boolean => {
    if (statement.kind === "define") return false;
    const text = sliceOf(sourceOf(part), statement);
    if (statement.kind === "include" || hasHole(text)) return beside.includes(statement);
    // The "remaining" of `the remaining balance` takes no rest.
    return (
      FALLBACK.test(text.replaceAll(name, "")) &&
      (beside.includes(statement) || text.toLowerCase().includes(headOf(name.split(" "))))
    );
  };
  return statements.slice(Math.max(0, first - MOST_ROWS), last + MOST_ROWS).find(takesRest);
}

/** A rule for all cases that gives an outcome like those of the rows. */
function defaultOf(
  { rules: { reader, outline } }: PromptPart,
  rows: readonly Row[],
  scope: RuleScope,
): Span | undefined {
  const outcomes = rows.flatMap(({ actions }) => actions);
  const nouns = new Set(outcomes.flatMap(({ settings }) => settings.flatMap(({ subject }) => subject)));
  const isDefault = (action: RuleAction): boolean => {
    const meanings = [action.object, ...action.details].map((term) => term?.meaning ?? "");
    // `ALWAYS start from the priority "normal"`.
    const givesValue =
      meanings.some((meaning) => nouns.has(meaning)) && meanings.some((meaning) => meaning.startsWith('"'));
    const isRival = (outcome: RuleAction): boolean =>
      outcomeExclusion(outcome, action) !== undefined || actionRepeats(outcome, action);
    return action.force === "must" && (givesValue || outcomes.some(isRival));
  };
  const promise = reader.totalityIn(defineAround(scope));
  return [...new Set([scope, defineAround(scope), outline.root])]
    .flatMap(({ directives }) => directives.slice(0, MOST_ROWS))
    .find((directive) => directive.start !== promise?.start && reader.formOf(directive).actions.some(isDefault));
}

/** A WHEN that stands among the rows and speaks of their subject in words that were not understood. It may be a row. */
export function unreadRowOf(subjects: Subjects, part: PromptPart, rows: readonly Row[], axis: Axis): Span | undefined {
  const { whens } = part.rules.outline;
  const indexOf = (row: Row | undefined): number => countLeading(whens, ({ start }) => start < (row?.when.start ?? 0));
  const [first, last] = [indexOf(rows[0]), indexOf(rows.at(-1))];
  const noun = axis.sample.subject.at(-1)?.word.text;
  const mayBeRow = (when: RuleScope): boolean => {
    const text = conditionText(part.rules, when);
    if (noun === undefined || !text.toLowerCase().includes(noun)) return false;
    const uses =
      subjects
        .conditionOf(when)
        ?.flat()
        .flatMap((test) => subjects.useOf(test) ?? []) ?? [];
    if (uses.some(({ subject }) => subject === axis.subject)) return false;
    const isAmong = when.start > (whens[first]?.start ?? 0) && when.start < (whens[last]?.start ?? 0);
    return isAmong || (uses.length === 0 && typeof axis.sample.value !== "string" && /\d|[A-Z]_/.test(text));
  };
  return whens.slice(Math.max(0, first - 1), last + 2).find(mayBeRow);
}

export function restOf(part: PromptPart, rows: readonly Row[], axis: Axis): Span | undefined {
  const scope = rows[0]?.when.parent as RuleScope;
  return fallbackOf(part, rows, scope, axis) ?? defaultOf(part, rows, scope);
}

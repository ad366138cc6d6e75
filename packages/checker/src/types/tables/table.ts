// A table: a run of WHENs that divide one subject, or two, among them.

import type { Span, When } from "@adl/parser";
import type { Condition, RuleAction, RuleScope, Test, Totality } from "../../meaning/form.ts";
import type { PromptPart } from "../../meaning/prompts/parts.ts";
import type { TypeProblem } from "../problem.ts";
import type { Subject } from "../subjects.ts";

/** Larger tables are reported as not checked. */
export const MOST_ROWS = 200;

export interface Row {
  readonly when: RuleScope;
  /** Its place among the WHENs of its scope. */
  readonly position: number;
  readonly condition: Condition;
  readonly actions: readonly RuleAction[];
}

/** What a table's rows test. */
export interface Axis {
  readonly key: string;
  /** Nothing for a state that holds or does not. */
  readonly subject: Subject | undefined;
  readonly name: string;
  /** One of its tests. */
  readonly sample: Test;
}

export interface Table {
  readonly part: PromptPart;
  readonly axes: readonly [Axis, ...Axis[]];
  readonly rows: readonly Row[];
  /** The other WHENs of the text that test its subjects. */
  readonly others: readonly Row[];
  /** The words that take all that the rows leave. */
  readonly rest: Span | undefined;
  readonly totality: Totality | undefined;
  readonly isFirstMatch: boolean;
}

/** Some values of the subjects, and the rows that hold for them. With no row it is a hole. */
export interface Cell {
  /** One for each axis. */
  readonly labels: readonly string[];
  readonly rows: readonly Row[];
}

export interface CheckedTable extends Table {
  readonly cells: readonly Cell[];
  readonly problems: readonly TypeProblem[];
}

export const headOfRow = ({ when }: Row): Span => ({ start: when.start, end: (when.head as When).condition.end });

export const testsOf = ({ condition }: Row, key: string): Test[] => condition.flat().filter((test) => test.key === key);

/** The same for tests that ask the same. */
export const signatureOf = ({ key, value, isNegated }: Test): string => JSON.stringify([key, value, isNegated]);

/** Whether the text says, and does not only hint, that every case gets an outcome. */
export const saysItIsWhole = ({ totality }: Table): boolean => totality !== undefined && totality.strength !== "hinted";

/** `related` has other rows by what they are to this one. */
export function problemAt(
  { part }: Table,
  row: Row,
  problem: Pick<TypeProblem, "ruleId" | "message" | "help">,
  related: Readonly<Record<string, Row | undefined>>,
): TypeProblem {
  const places = Object.entries(related).flatMap(([message, other]) =>
    other ? { part, span: headOfRow(other), message } : [],
  );
  return { part, span: headOfRow(row), ...problem, related: places };
}

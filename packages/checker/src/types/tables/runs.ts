// Finds the runs of WHENs that test one subject, or two, and are otherwise alike. Each may be a table.

import { touches, type Span } from "@adl/parser";
import { appendTo, getOrCompute } from "@adl/util";
import type { RuleScope, Test } from "../../meaning/form.ts";
import type { PromptPart } from "../../meaning/prompts/parts.ts";
import { defineAround } from "../../meaning/reading/directives.ts";
import type { Subjects } from "../subjects.ts";
import { areNeighbours, bandsOf } from "./bands.ts";
import { restOf, unreadRowOf } from "./rest.ts";
import { MOST_ROWS, signatureOf, testsOf, type Axis, type Row, type Table } from "./table.ts";

/** The rows of one section that have the same axes, and the same tests besides. */
interface Group {
  readonly keys: readonly [string, ...string[]];
  readonly rows: Row[];
}

/** One other WHEN may stand between two rows. */
const follows = (row: Row | undefined, earlier: Row | undefined): boolean =>
  row !== undefined && earlier !== undefined && row.position - earlier.position <= 2;

function rowsOf(subjects: Subjects, { rules: { outline, reader } }: PromptPart): Row[] {
  const counts = new Map<RuleScope | undefined, number>();
  return outline.whens.flatMap((when) => {
    const position = counts.get(when.parent) ?? 0;
    counts.set(when.parent, position + 1);
    const condition = subjects.conditionOf(when);
    const uses = condition?.flat().flatMap((test) => subjects.useOf(test) ?? []) ?? [];
    if (!condition || uses.every(({ value }) => value?.isChange)) return [];
    const actions = when.directives.flatMap((directive) => reader.formOf(directive).actions);
    return { when, position, condition: subjects.typed(condition), actions };
  });
}

/** What a row tests besides one key. Nothing if that differs among its cases. */
function contextOf({ condition }: Row, key: string): string | undefined {
  if (!condition.every((tests) => tests.some((test) => test.key === key))) return undefined;
  const contexts = condition.map((tests) =>
    tests
      .filter((test) => test.key !== key)
      .map(signatureOf)
      .sort()
      .join(),
  );
  return new Set(contexts).size === 1 ? contexts[0] : undefined;
}

/** Whether a row starts the subject over, and so a second table. */
function startsOver(run: readonly Row[], row: Row, next: Row, key: string): boolean {
  const tests = testsOf(row, key);
  if (typeof tests[0]?.value === "string") {
    const seen = new Set(run.flatMap((earlier) => testsOf(earlier, key)).map(signatureOf));
    return run.length > 1 && tests.some((test) => seen.has(signatureOf(test)));
  }
  const [bands, [band], [following]] = [bandsOf(run, key), bandsOf([row], key), bandsOf([next], key)];
  const [lowest, highest] = [bands[0], bands.at(-1)];
  // One row may take both ends, as `before January or after December` does, and leave the middle to those after it.
  const isWhole = lowest?.row !== highest?.row && (lowest?.low ?? 1) <= 0 && highest?.high === Infinity;
  return isWhole && band !== undefined && following !== undefined && areNeighbours(band, following);
}

function runsOf({ keys: [key, second], rows }: Group): Row[][] {
  const runs: Row[][] = [];
  for (const [at, row] of rows.entries()) {
    const [run = [], next] = [runs.at(-1), rows[at + 1]];
    const mayStartOver = second === undefined && run.length <= MOST_ROWS && next !== undefined && follows(next, row);
    if (follows(row, run.at(-1)) && !(mayStartOver && startsOver(run, row, next, key))) run.push(row);
    else runs.push([row]);
  }
  return runs.filter(({ length }) => length > 1);
}

function axisOf(subjects: Subjects, key: string, [row]: readonly Row[]): Axis {
  const sample = testsOf(row as Row, key)[0] as Test;
  const subject = subjects.withKey(key);
  return { key, sample, subject, name: subject?.name ?? sample.subject.map(({ word }) => word.text).join(" ") };
}

export function runsIn(subjects: Subjects, part: PromptPart): Table[] {
  const { reader, outline } = part.rules;
  const groups = new Map<string, Group>();
  const byKey = new Map<string, Row[]>();
  for (const row of rowsOf(subjects, part)) {
    const { parent, start } = row.when;
    const join = (keys: Group["keys"], context?: string): void => {
      const id = JSON.stringify([
        keys,
        context,
        parent?.start,
        outline.sectionAt(start)?.start,
        outline.branchAt(start),
      ]);
      getOrCompute(groups, id, () => ({ keys, rows: [] })).rows.push(row);
    };
    const keys = [...new Set(row.condition.flat().map(({ key }) => key))];
    const ofSubjects = keys.filter((key) => subjects.withKey(key));
    for (const key of ofSubjects) {
      appendTo(byKey, key, row);
      const context = contextOf(row, key);
      if (context !== undefined) join([key], context);
    }
    if (keys.length === 2 && ofSubjects.length > 0) join(keys.sort() as [string, string]);
  }
  const tableOf = ({ keys }: Group, rows: readonly Row[]): Table => {
    const axes = keys.map((key) => axisOf(subjects, key, rows)) as [Axis, ...Axis[]];
    const testing = new Set(keys.flatMap((key) => byKey.get(key)?.slice(0, MOST_ROWS) ?? []));
    const { when } = rows[0] as Row;
    const totality = reader.totalityIn(defineAround(when));
    // `ASSERT every cabin is one of …` promises nothing about the fares.
    const declaresAnother = (promise: Span): boolean =>
      subjects.all.some(
        (subject) =>
          subject.declaration?.part === part &&
          touches(promise, subject.declaration.span?.start ?? -1) &&
          axes.every((axis) => axis.subject !== subject),
      );
    return {
      part,
      axes,
      rows,
      others: [...testing].filter((row) => !rows.includes(row)),
      rest: restOf(part, rows, axes[0]) ?? unreadRowOf(subjects, part, rows, axes[0]),
      totality: totality && !declaresAnother(totality) ? totality : undefined,
      isFirstMatch: reader.firstMatchOf(when) !== undefined,
    };
  };
  return [...groups.values()].flatMap((group) => runsOf(group).map((rows) => tableOf(group, rows)));
}

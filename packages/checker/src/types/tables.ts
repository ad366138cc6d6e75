// Finds the runs of WHENs that divide one subject, or two, among them.

import { appendTo } from "@adl/model";
import { sliceOf, type Span } from "@adl/parser";
import { actionRepeats } from "../meaning/compare/actions.ts";
import { outcomeExclusion } from "../meaning/compare/relations.ts";
import type { Case, Condition, Interval, Quantity, RuleAction, RuleScope, Test, Totality } from "../meaning/form.ts";
import { setOf } from "../meaning/lexicon/nouns.ts";
import { numbersIn } from "../meaning/logic/conditions.ts";
import { hasWholeNumber, isConversionSlack, isEmptyInterval, isWithin, rounded } from "../meaning/logic/intervals.ts";
import type { PromptPart } from "../meaning/prompts/parts.ts";
import { defineAround } from "../meaning/reading/directives.ts";
import { typedCondition } from "./problems.ts";
import type { Subject, Subjects } from "./subjects.ts";

export interface Row {
  readonly when: RuleScope;
  readonly condition: Condition;
  readonly actions: readonly RuleAction[];
}

/** The numbers for which one row holds. */
export interface Band extends Interval {
  readonly row: Row;
  readonly quantity: Quantity;
  readonly tests: Case;
}

/** What a table's rows test. */
export interface Axis {
  readonly key: string;
  readonly subject: Subject | undefined;
  /** One of its tests. */
  readonly sample: Test;
}

export interface Table {
  readonly part: PromptPart;
  readonly axes: readonly [Axis] | readonly [Axis, Axis];
  readonly rows: readonly Row[];
  /** The other WHENs of the text that test its first subject. */
  readonly others: readonly Row[];
  /** The words that take all that the rows leave. */
  readonly rest: Span | undefined;
  readonly totality: Totality | undefined;
  readonly isFirstMatch: boolean;
}

/** Longer runs are not checked. */
const MOST_ROWS = 200;
const FALLBACK =
  /\b(?:otherwise|else|default|in between|any other|all other|every other|the rest|remaining|neither|none of)\b/i;
const ADDING = /^\W*(?:also|additionally|in addition)\b/i;
/** These warn of a value at either end, and do not sort every value. */
export const ALERTING_VERBS = setOf("tell warn log contact call page start escalate");

export const isClosed = ({ low, high }: Interval): boolean => low > -Infinity && high < Infinity;
const keyOfTest = ({ key, value, isNegated }: Test): string => `${key}${isNegated ? "!" : "="}${JSON.stringify(value)}`;

export function bandsOf(rows: readonly Row[], key: string): Band[] {
  const bands = rows.flatMap((row) =>
    row.condition.flatMap((all) => {
      const tests = all.filter((test) => test.key === key);
      const quantity = tests[0]?.value;
      return typeof quantity === "object"
        ? numbersIn(tests, key).map((interval) => ({ ...interval, row, quantity, tests }))
        : [];
    }),
  );
  return bands.sort((a, b) => (a.low === b.low ? Number(b.includesLow) - Number(a.includesLow) : a.low - b.low));
}

export function between(below: Interval, above: Interval): Interval {
  return { low: below.high, includesLow: !below.includesHigh, high: above.low, includesHigh: !above.includesLow };
}

/** `0-49` and `50-69` touch, and so do `up to 4.9` and `from 5.0`, or `under 16` and `over 15`. */
export function holdsValue(interval: Interval, a: Quantity, b: Quantity): boolean {
  if (isEmptyInterval(interval) || isConversionSlack(interval, a, b)) return false;
  const ends = [interval.low, interval.high].map((end) => rounded(end / Math.min(a.unitSize, b.unitSize)));
  if (!ends.every(Number.isFinite)) return true;
  const scale = 10 ** Math.max(...ends.map((end) => String(end).split(".")[1]?.length ?? 0));
  const [low = 0, high = 0] = ends.map((end) => Math.round(end * scale));
  return hasWholeNumber({ ...interval, low, high });
}

/** Whether one band starts where the other ends, give or take the boundary itself. */
export function touch(below: Band, above: Band): boolean {
  return (
    below.high === above.low ||
    (below.high < above.low && !holdsValue(between(below, above), below.quantity, above.quantity))
  );
}

/** Thresholds that add to a table, as `above $2000 also tell finance` does, are no rows of it. */
export function withoutAdditions({ part, isFirstMatch }: Table, bands: readonly Band[]): Band[] {
  if (isFirstMatch) return [...bands];
  const isFirm = (band: Band): boolean =>
    isClosed(band) || bands.some((other) => touch(other, band) || touch(band, other));
  const holds = (outer: Band, inner: Band): boolean =>
    outer !== inner &&
    isWithin(inner, outer) &&
    (!isWithin(outer, inner) || outer.row.when.start < inner.row.when.start);
  const saysAlso = ({ row }: Band): boolean =>
    row.when.directives.some(({ text }) => ADDING.test(sliceOf(part.rules.reader.source, text)));
  const kept = bands.filter(
    (band) =>
      !saysAlso(band) &&
      (isClosed(band) ||
        !bands.some(
          (inner) =>
            holds(band, inner) && !isWithin(band, inner) && isFirm(inner) && (isClosed(inner) || !isFirm(band)),
        )),
  );
  return kept.filter((band) => !kept.some((outer) => holds(outer, band)));
}

/** Whether a row starts the subject over, and so a second table. */
function startsOver(run: readonly Row[], row: Row, next: Row | undefined, key: string): boolean {
  const own = row.condition.flat().find((test) => test.key === key) as Test;
  const repeats = (each: Row | undefined): boolean => {
    const values =
      each?.condition
        .flat()
        .filter((test) => test.key === key)
        .map(keyOfTest) ?? [];
    return run.some(({ condition }) => condition.flat().some((test) => values.includes(keyOfTest(test))));
  };
  if (typeof own.value === "string") return repeats(row) && next !== undefined;
  const [bands, [band], [following]] = [bandsOf(run, key), bandsOf([row], key), bandsOf(next ? [next] : [], key)];
  const [first, last] = [bands[0], bands.at(-1)];
  const isWhole =
    first !== undefined && last !== undefined && first.low <= 0 && last.high === Infinity && first !== last;
  return isWhole && band !== undefined && following !== undefined && (touch(band, following) || touch(following, band));
}

class TableFinder {
  readonly tables: Table[] = [];
  private readonly rows: readonly Row[];
  private readonly places = new Map<RuleScope, number>();

  constructor(
    private readonly subjects: Subjects,
    private readonly part: PromptPart,
  ) {
    const { outline, reader } = part.rules;
    const counts = new Map<RuleScope | undefined, number>();
    this.rows = outline.whens.flatMap((when) => {
      counts.set(when.parent, (counts.get(when.parent) ?? 0) + 1);
      this.places.set(when, counts.get(when.parent) ?? 0);
      const condition = subjects.conditionOf(when);
      return condition
        ? {
            when,
            condition: typedCondition(subjects, condition),
            actions: when.directives.flatMap((directive) => reader.formOf(directive).actions),
          }
        : [];
    });
    if (this.rows.length > 1) this.find();
  }

  private axisOf(key: string, rows: readonly Row[]): Axis {
    const sample = rows.flatMap(({ condition }) => condition.flat()).find((test) => test.key === key) as Test;
    return { key, sample, subject: /^\d+ /.test(key) ? this.subjects.all[parseInt(key)] : undefined };
  }

  private find(): void {
    const { reader, outline } = this.part.rules;
    const byPlace = new Map<string, Row[]>();
    const byKey = new Map<string, Row[]>();
    for (const row of this.rows) {
      const { when, condition } = row;
      const keys = [...new Set(condition.flat().map(({ key }) => key))];
      const place = `${when.parent?.start} ${reader.sectionAt(when.start)} ${JSON.stringify(outline.branchAt(when.start))}`;
      for (const key of keys.filter((each) => /^\d+ /.test(each))) {
        appendTo(byKey, key, row);
        const rests = new Set(
          condition.map((tests) =>
            tests.some((test) => test.key === key)
              ? tests
                  .filter((test) => test.key !== key)
                  .map(keyOfTest)
                  .sort()
                  .join()
              : "-",
          ),
        );
        if (rests.size === 1) appendTo(byPlace, [key, "", place, ...rests].join("\n"), row);
      }
      if (keys.length === 2 && keys.some((key) => /^\d+ /.test(key)))
        appendTo(byPlace, [...keys.sort(), place].join("\n"), row);
    }
    for (const [name, rows] of byPlace) {
      const [key = "", second = ""] = name.split("\n");
      for (const run of rows.length > 1 ? this.runsOf(rows, second ? undefined : key) : []) {
        const axes = second
          ? ([this.axisOf(key, run), this.axisOf(second, run)] as const)
          : ([this.axisOf(key, run)] as const);
        const others = [...new Set(axes.flatMap((axis) => byKey.get(axis.key)?.slice(0, MOST_ROWS) ?? []))].filter(
          (row) => !run.includes(row),
        );
        const { when } = run[0] as Row;
        this.tables.push({
          part: this.part,
          axes,
          rows: run,
          others,
          rest: this.restOf(run, axes[0]),
          totality: reader.totalityIn(defineAround(when)),
          isFirstMatch: reader.firstMatchOf(when) !== undefined,
        });
      }
    }
  }

  /** One other WHEN may stand between two rows. */
  private runsOf(rows: readonly Row[], key: string | undefined): Row[][] {
    const runs: Row[][] = [];
    const isNext = (a: Row | undefined, b: Row | undefined): boolean =>
      !!a && !!b && (this.places.get(b.when) ?? 0) - (this.places.get(a.when) ?? 0) <= 2;
    for (const [at, row] of rows.entries()) {
      const run = runs.at(-1);
      const next = isNext(row, rows[at + 1]) ? rows[at + 1] : undefined;
      if (
        run &&
        isNext(run.at(-1), row) &&
        (key === undefined || run.length > MOST_ROWS || !startsOver(run, row, next, key))
      )
        run.push(row);
      else runs.push([row]);
    }
    return runs.filter(({ length }) => length > 1 && length <= MOST_ROWS);
  }

  /** What may give the outcome for all that the rows leave: an "otherwise" beside them or about their subject, or a default. */
  private restOf(rows: readonly Row[], { subject }: Axis): Span | undefined {
    const { reader, outline } = this.part.rules;
    const [first, last] = [rows[0] as Row, rows.at(-1) as Row];
    const scope = first.when.parent as RuleScope;
    const [from, to] = [first, last].map(({ when }) => scope.statements.indexOf(when.head as never)) as [
      number,
      number,
    ];
    const outcomes = rows.flatMap(({ actions }) => actions);
    const nouns = new Set([...outcomes.flatMap(({ settings }) => settings.flatMap((setting) => setting.subject))]);
    const said = scope.statements.slice(Math.max(0, from - MOST_ROWS), to + MOST_ROWS).find((statement) => {
      const text = sliceOf(reader.source, statement);
      const at = scope.statements.indexOf(statement, Math.max(0, from - MOST_ROWS));
      const isBeside = from - 1 <= at && at <= to + 1;
      const isOpen = statement.kind === "include" || (statement.kind !== "define" && text.includes("\uFDD0"));
      return (
        statement.kind !== "define" &&
        (isOpen
          ? isBeside
          : FALLBACK.test(text) && (isBeside || text.toLowerCase().includes(subject?.name.split(" ").at(-1) ?? "\0")))
      );
    });
    const isDefault = ({ force, object, details }: RuleAction): boolean => {
      const meanings = [object, ...details].map((term) => term?.meaning ?? "");
      // `ALWAYS start from the priority "normal"`.
      return (
        force === "must" &&
        meanings.some((meaning) => nouns.has(meaning)) &&
        meanings.some((meaning) => meaning.startsWith('"'))
      );
    };
    const plain = [...new Set([scope, defineAround(scope), outline.root])].flatMap(({ directives }) =>
      directives.slice(0, MOST_ROWS),
    );
    const totality = reader.totalityIn(defineAround(first.when));
    const gives = (rival: RuleAction): boolean =>
      isDefault(rival) ||
      (rival.force === "must" &&
        outcomes.some((outcome) => outcomeExclusion(outcome, rival) !== undefined || actionRepeats(outcome, rival)));
    return (
      said ??
      plain.find((directive) => directive.start !== totality?.start && reader.formOf(directive).actions.some(gives))
    );
  }
}

/** The runs that may be tables. `judge` says which are. */
export function runsIn(subjects: Subjects, part: PromptPart): readonly Table[] {
  return new TableFinder(subjects, part).tables;
}

// Checks a table over one quantity: for holes, for overlaps, and for rules that cut across it.

import { quote } from "@adl/model";
import { sliceOf, type Amount, type Word } from "@adl/parser";
import type { Interval, Test } from "../../meaning/form.ts";
import { setOf } from "../../meaning/lexicon/nouns.ts";
import {
  ALL_NUMBERS,
  commonTo,
  describeAmount,
  describeBand,
  describeInterval,
  isWithin,
} from "../../meaning/logic/intervals.ts";
import { sourceOf, type TypeProblem } from "../problem.ts";
import {
  bandsOf,
  between,
  comesFirst,
  holdsValue,
  inTurn,
  isClosed,
  isPoint,
  overlapOf,
  sampleOf,
  touches,
  withoutAdditions,
  type Band,
} from "./bands.ts";
import {
  areAlike,
  areExclusive,
  haveSameOutcome,
  isCalmBetween,
  promisesOutcomeBetween,
  shareVerb,
} from "./outcomes.ts";
import { headOfRow, problemAt, type Cell, type CheckedTable, type Row, type Table } from "./table.ts";

const ADDING = /^\W*(?:also|additionally|in addition)\b/i;
/** A percentage or a score ends where its last band does, but these have no end. */
const ENDLESS_KINDS = setOf("money duration weight size length");
const WRITTEN_AMOUNT = /[$€£¥]?\d[\d,.]*(?:%| ?(?!or\b|and\b)[A-Za-z]+)?/;

const describe = ({ value, unit }: Amount): string => describeAmount(value, { unit, unitSize: 1 });

/** The comparison that gives a band one of its ends, with the amount at that end. */
function boundOf({ tests, ...band }: Band, side: "low" | "high"): Test["comparison"] {
  const isEnd = ({ value }: Test): boolean => typeof value === "object" && [value.low, value.high].includes(band[side]);
  const bound = tests.find(isEnd)?.comparison;
  return bound?.upTo && side === "high"
    ? { ...bound, amount: { ...bound.upTo, unit: bound.upTo.unit || bound.amount.unit } }
    : bound;
}

class BandTable {
  readonly cells: Cell[] = [];
  readonly problems: TypeProblem[] = [];
  /** Whether the rows show that they are meant to leave nothing out. */
  isTable: boolean;
  /** Three or more, with a closed one among them. */
  private readonly isBanded: boolean;
  /** The rules on its subject that are none of its rows. */
  private readonly extras: readonly Band[];
  private readonly name: string;
  private readonly range: Interval | undefined;
  private readonly first: Band;
  private readonly last: Band;

  constructor(
    private readonly table: Table,
    private readonly bands: readonly Band[],
    private readonly all: readonly Band[],
  ) {
    const [{ key, name, subject }] = table.axes;
    const first = (this.first = bands[0] as Band);
    const last = (this.last = bands.at(-1) as Band);
    this.name = quote(name);
    this.range = subject?.declaration?.origin === "declaration" ? subject.declaration.type.range : undefined;
    this.extras = [...all, ...bandsOf(table.others, key)].filter((band) => !bands.includes(band));
    const someTouch = bands.slice(1).some((band, at) => touches(bands[at] as Band, band));
    const belongTogether = someTouch || (first.low <= 0 && last.high === Infinity) || areAlike(first.row, last.row);
    this.isBanded = bands.length > 2 && bands.some((band) => isClosed(band) && !isPoint(band)) && belongTogether;
    this.isTable = this.isBanded;
  }

  check(): void {
    const { first, last, bands, range, isBanded } = this;
    if (isBanded && range) this.checkEnd(first, { ...range, high: first.low, includesHigh: !first.includesLow });
    for (const [at, band] of bands.entries()) {
      const below = bands[at - 1];
      if (below) this.checkNeighbours(below, band);
      this.cells.push({ labels: [describeBand(band, band.quantity)], rows: [band.row] });
    }
    if (isBanded && (range ?? this.isEndless()))
      this.checkEnd(last, { ...(range ?? ALL_NUMBERS), low: last.high, includesLow: !last.includesHigh });
    if (isBanded && !this.table.isFirstMatch) for (const extra of this.extras) this.checkExtra(extra);
  }

  private checkEnd({ row, quantity }: Band, beyond: Interval): void {
    if (holdsValue(beyond, quantity)) this.addHole(beyond, row);
  }

  /** Not if another statement has the last bound, as `NEVER approve more than $2000` has. */
  private isEndless(): boolean {
    const { high, quantity, row } = this.last;
    const kind = this.table.axes[0].subject?.uses[0]?.quantity?.measure?.kind ?? "";
    const isLimit = ({ comparison }: Word): boolean =>
      comparison?.amount.unit === quantity.unit && comparison.amount.value * quantity.unitSize >= high;
    const hasLimit = (): boolean =>
      this.table.part.rules.forms.some(({ words, directive }) => directive.scope !== row.when && words.some(isLimit));
    return this.first.low <= 0 && ENDLESS_KINDS.has(kind) && !hasLimit();
  }

  private checkNeighbours(below: Band, above: Band): void {
    this.isTable ||= areExclusive(below.row, above.row) && touches(below, above);
    if (below.row === above.row) return;
    const [earlier, later] = comesFirst(below, above) ? [below.row, above.row] : [above.row, below.row];
    const gap = between(below, above);
    const common = overlapOf(below, above);
    if (holdsValue(gap, below.quantity, above.quantity)) {
      const drift = this.driftBetween(below, above, `no rule covers ${sampleOf(gap, above.quantity)}`);
      if (this.needsRule(gap, below.row, above.row, drift !== undefined)) this.addHole(gap, later, earlier, drift);
    } else if (common && !haveSameOutcome(later, earlier) && !(isPoint(common) && this.mayStopShort(below))) {
      const effect = `two rules cover ${sampleOf(common, above.quantity)}`;
      const drift = this.isBanded || areExclusive(earlier, later) ? this.driftBetween(below, above, effect) : undefined;
      const areRivals = this.isBanded || (this.table.totality?.strength === "exactly-one" && shareVerb(later, earlier));
      if (drift ?? areRivals) this.problems.push(drift ?? this.overlap(later, earlier, effect));
    }
  }

  /** `from 10 up to 20` often leaves 20 to the next row, and `10 to 20 (exclusive)` does. */
  private mayStopShort({ row }: Band): boolean {
    return /\bfrom .* up to (?!and )|\((?:exclu|not inclu)/i.test(sliceOf(sourceOf(this.table.part), headOfRow(row)));
  }

  private needsRule(gap: Interval, below: Row, above: Row, hasDrifted: boolean): boolean {
    // Where both ends of a table raise an alarm, a wide gap is the normal range.
    const isNormalRange = gap.high >= 1.3 * gap.low && isCalmBetween(this.first.row, this.last.row);
    const isCalm = isNormalRange || isCalmBetween(below, above);
    if (this.isBanded ? isPoint(gap) || !isCalm : isPoint(gap) && !isCalm && gap.low !== 0) return true;
    if (promisesOutcomeBetween(this.table.totality, below, above)) return true;
    if ((isPoint(gap) || hasDrifted) && areExclusive(below, above)) return true;
    // Two rules that face each other over a narrow gap were once one limit.
    const faceEachOther = this.all.length === 2 && !this.all.some(isClosed);
    const isNarrow =
      this.first.quantity.unit !== "date" &&
      (shareVerb(below, above) ? gap.high < 1.5 * gap.low : gap.high <= 2 * gap.low);
    return hasDrifted && faceEachOther && isNarrow && !isCalm;
  }

  private addHole(gap: Interval, row: Row, other?: Row, drift?: TypeProblem): void {
    const { quantity } = this.first;
    this.isTable = true;
    this.cells.push({ labels: [describeBand(gap, quantity)], rows: [] });
    // A threshold that also spans a whole row adds to the table, and fills no hole in it.
    const fills = (extra: Band): boolean =>
      commonTo([extra], [gap]).length > 0 && !this.bands.some((band) => isWithin(band, extra));
    if (this.table.rest || this.extras.some(fills)) return;
    const isOnlyValue = isPoint(gap) || (quantity.isCount && gap.high - gap.low === 1);
    const others = isOnlyValue ? "" : `, nor any value ${describeInterval(gap, quantity)}`;
    const problem = {
      ruleId: "uncovered-range",
      message: `no rule covers ${sampleOf(gap, quantity)} for ${this.name}${others}, so the model must guess`,
      help: "move a bound, or add a rule for the rest",
    };
    this.problems.push(drift ?? problemAt(this.table, row, problem, { "the band on the other side": other }));
  }

  private quoteRow(row: Row): string {
    return quote(sliceOf(sourceOf(this.table.part), headOfRow(row)));
  }

  private overlap(later: Row, earlier: Row, effect: string): TypeProblem {
    const problem = {
      ruleId: "overlapping-conditions",
      message: `${effect} for ${this.name}: this one and ${this.quoteRow(earlier)}, so the model must pick one`,
      help: "move a bound, or say that the first matching rule wins",
    };
    return problemAt(this.table, later, problem, { "the other row": earlier });
  }

  /** A bound that is a literal where the band beside it has a constant. */
  private driftBetween(below: Band, above: Band, effect: string): TypeProblem | undefined {
    const { part } = this.table;
    const bounds = [boundOf(below, "high"), boundOf(above, "low")];
    const named = bounds.find((bound) => bound?.amount.constant);
    const literal = bounds.find((bound) => bound && !bound.amount.constant);
    if (!named || !literal || below.high === above.low) return undefined;
    const { constant = "" } = named.amount;
    return {
      part,
      span: literal,
      ruleId: "drifted-literal",
      message: `this says ${describe(literal.amount)} where the rule beside it has ${constant}, which is ${describe(named.amount)}, so ${effect}`,
      help: `write ${constant} in both`,
      related: [{ part, span: named, message: "the constant" }],
      replacement: literal.upTo ? undefined : sliceOf(sourceOf(part), literal).replace(WRITTEN_AMOUNT, constant),
    };
  }

  /** A further rule may give some of one row's values the outcome of another row. */
  private checkExtra(extra: Band): void {
    const { row } = extra;
    const isSpecialCase =
      row.condition.some((tests) => tests.length > extra.tests.length) ||
      extra.tests.some(({ aside }) => aside) ||
      row.when.parent !== this.first.row.when.parent;
    const twin = this.bands.find((band) => haveSameOutcome(band.row, row));
    const crossed = this.bands.find((band) => !haveSameOutcome(band.row, row) && overlapOf(band, extra));
    if (isSpecialCase || !twin || !crossed) return;
    const sample = sampleOf(overlapOf(crossed, extra) as Interval, crossed.quantity);
    const problem = {
      ruleId: "overlapping-conditions",
      message: `this cuts across the table for ${this.name}: ${sample} falls under ${this.quoteRow(crossed.row)}, but gets the outcome of another row here`,
      help: "remove this rule, or move the bounds of the rows",
    };
    this.problems.push(
      problemAt(this.table, row, problem, {
        "the row for that value": crossed.row,
        "the row with this outcome": twin.row,
      }),
    );
  }
}

/** Nothing if the run is no table. */
export function checkBands(table: Table): CheckedTable | undefined {
  const saysAlso = ({ when }: Row): boolean =>
    when.directives.some(({ text }) => ADDING.test(sliceOf(sourceOf(table.part), text)));
  const all = bandsOf(table.rows, table.axes[0].key);
  const bands = table.isFirstMatch ? inTurn(all) : withoutAdditions(all, saysAlso);
  if (bands.length < 2) return undefined;
  const checked = new BandTable(table, bands, all);
  checked.check();
  const { cells, problems, isTable } = checked;
  return isTable || problems.length > 0 ? { ...table, cells, problems } : undefined;
}

// The stretches of numbers for which rows hold, and how they lie to each other.

import type { Case, Interval, Quantity } from "../../meaning/form.ts";
import { numbersIn } from "../../meaning/logic/conditions.ts";
import {
  commonTo,
  complementOf,
  describeAmount,
  hasWholeNumber,
  isConversionSlack,
  isEmptyInterval,
  isWithin,
  rounded,
} from "../../meaning/logic/intervals.ts";
import type { Row } from "./table.ts";

export interface Band extends Interval {
  readonly row: Row;
  /** Gives the unit. */
  readonly quantity: Quantity;
  readonly tests: Case;
}

const byLowEnd = (a: Interval, b: Interval): number =>
  a.low === b.low ? Number(b.includesLow) - Number(a.includesLow) : a.low - b.low;

export const isClosed = ({ low, high }: Interval): boolean => low > -Infinity && high < Infinity;
export const isPoint = ({ low, high }: Interval): boolean => low === high;
export const comesFirst = (a: Band, b: Band): boolean => a.row.when.start < b.row.when.start;

/** From the lowest up. */
export function bandsOf(rows: readonly Row[], key: string): Band[] {
  const bandsIn = (row: Row, all: Case): Band[] => {
    const tests = all.filter((test) => test.key === key);
    const quantity = tests[0]?.value;
    return typeof quantity === "object"
      ? numbersIn(tests, key).map((numbers) => ({ ...numbers, row, quantity, tests }))
      : [];
  };
  return rows.flatMap((row) => row.condition.flatMap((all) => bandsIn(row, all))).sort(byLowEnd);
}

export function between(below: Interval, above: Interval): Interval {
  return { low: below.high, includesLow: !below.includesHigh, high: above.low, includesHigh: !above.includesLow };
}

/** At the precision of its ends. So nothing lies between `0-49` and `50-69`, or `up to 4.9` and `from 5.0`. */
export function holdsValue(interval: Interval, a: Quantity, b = a): boolean {
  if (isEmptyInterval(interval) || isConversionSlack(interval, a, b)) return false;
  if (!isClosed(interval)) return true;
  const ends = [interval.low, interval.high].map((end) => rounded(end / Math.min(a.unitSize, b.unitSize)));
  const decimals = Math.max(...ends.map((end) => String(end).split(".")[1]?.length ?? 0));
  const [low = 0, high = 0] = ends.map((end) => Math.round(end * 10 ** decimals));
  return hasWholeNumber({ ...interval, low, high });
}

export function overlapOf(a: Band, b: Band): Interval | undefined {
  return commonTo([a], [b]).find((common) => holdsValue(common, a.quantity, b.quantity));
}

/** Whether one band starts where the other ends, give or take the boundary itself. */
export function touches(below: Band, above: Band): boolean {
  return (
    below.high === above.low ||
    (below.high < above.low && !holdsValue(between(below, above), below.quantity, above.quantity))
  );
}

export const areNeighbours = (a: Band, b: Band): boolean => touches(a, b) || touches(b, a);

/** Where the first match wins, each band is what the earlier ones leave of it. */
export function inTurn(bands: readonly Band[]): Band[] {
  const leftOf = (band: Band): Interval[] =>
    bands
      .filter((other) => comesFirst(other, band))
      .reduce((left: Interval[], other) => commonTo(left, complementOf(other)), [band]);
  return bands.flatMap((band) => leftOf(band).map((numbers) => ({ ...band, ...numbers }))).sort(byLowEnd);
}

/** Thresholds that add to a table, as `above $2000 tell finance` does, are no rows of it. */
export function withoutAdditions(bands: readonly Band[], saysAlso: (row: Row) => boolean): Band[] {
  const adjoining = new Set(
    bands.filter((band) => bands.some((other) => other !== band && areNeighbours(band, other))),
  );
  const firm = new Set(bands.filter((band) => isClosed(band) || adjoining.has(band)));
  const spansRows = (band: Band): boolean =>
    !isClosed(band) &&
    [...firm].some(
      (inner) =>
        isWithin(inner, band) &&
        !isWithin(band, inner) &&
        ((isClosed(inner) && adjoining.has(inner)) || !firm.has(band)),
    );
  const kept = bands.filter((band) => !saysAlso(band.row) && !spansRows(band));
  const hides = (outer: Band, inner: Band): boolean =>
    isWithin(inner, outer) && (!isWithin(outer, inner) || comesFirst(outer, inner));
  return kept.filter((band) => !kept.some((outer) => hides(outer, band)));
}

/** A round value within an interval, with its unit. */
export function sampleOf({ low, high, includesLow, includesHigh }: Interval, quantity: Quantity): string {
  const [from, to] = [low / quantity.unitSize, high / quantity.unitSize];
  const describe = (value: number): string => describeAmount(value * quantity.unitSize, quantity);
  if (to === Infinity) return describe(includesLow ? from : from + 1);
  const middle = from === -Infinity ? to - 1 : (from + to) / 2;
  const round = quantity.unit === "date" ? [] : [1, 2, 3].map((digits) => Number(middle.toPrecision(digits)));
  const inside = [...round, Math.round(middle)].filter((value) => from < value && value < to);
  const held = [...inside, ...(includesLow ? [from] : []), ...(includesHigh ? [to] : [])];
  // There are no 3.5 passengers.
  return describe(held.find(Number.isInteger) ?? held[0] ?? middle);
}

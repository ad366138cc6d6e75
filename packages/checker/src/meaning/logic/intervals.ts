// Arithmetic on intervals of numbers.

import type { Interval, Quantity } from "../form.ts";

export const ALL_NUMBERS: Interval = { low: -Infinity, includesLow: false, high: Infinity, includesHigh: false };

export function isEmptyInterval({ low, includesLow, high, includesHigh }: Interval): boolean {
  return low > high || (low === high && !(includesLow && includesHigh));
}

function intersection(a: Interval, b: Interval): Interval {
  const [low, high] = [Math.max(a.low, b.low), Math.min(a.high, b.high)];
  return {
    low,
    includesLow: (a.low < low || a.includesLow) && (b.low < low || b.includesLow),
    high,
    includesHigh: (a.high > high || a.includesHigh) && (b.high > high || b.includesHigh),
  };
}

/** What lies below it and what lies above it. */
export function complementOf({ low, includesLow, high, includesHigh }: Interval): Interval[] {
  const below = { ...ALL_NUMBERS, high: low, includesHigh: !includesLow };
  const above = { ...ALL_NUMBERS, low: high, includesLow: !includesHigh };
  return [...(low > -Infinity ? [below] : []), ...(high < Infinity ? [above] : [])];
}

/** The numbers that are in both sets. */
export function commonTo(these: readonly Interval[], those: readonly Interval[]): Interval[] {
  const common: Interval[] = [];
  for (const a of these) for (const b of those) common.push(intersection(a, b));
  return common.filter((interval) => !isEmptyInterval(interval));
}

export function hasWholeNumber({ low, includesLow, high, includesHigh }: Interval): boolean {
  const first = Number.isInteger(low) && !includesLow ? low + 1 : Math.ceil(low);
  return first < high || (first === high && includesHigh);
}

export function isWithin(inner: Interval, outer: Interval): boolean {
  return commonTo([inner], complementOf(outer)).length === 0;
}

/** Without the noise that converting a unit leaves. */
export function rounded(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(12));
}

/** The scanner keeps a unit in lower case, and in the number of the amount that it stood with. */
function spelled(unit: string, isOne: boolean): string {
  if (/^(?:[kmgt](?:i?b|i)|°?[cf]|usd|eur|gbp)$/.test(unit)) return unit.toUpperCase().replace("I", "i");
  return unit.replace(/^(second|minute|hour|day|week|month|year|mile)s?$/, isOne ? "$1" : "$1s");
}

/** A value of the base unit, in the unit that the author used. */
export function describeAmount(value: number, { unit, unitSize }: Pick<Quantity, "unit" | "unitSize">): string {
  if (unit === "date") return new Date(value * 86_400_000).toISOString().slice(0, 10);
  const number = String(Number((value / unitSize).toPrecision(8)));
  if (/^[$€£¥]$/.test(unit)) return unit + number;
  return `${number}${/^[a-z]/.test(unit) ? " " : ""}${spelled(unit, number === "1")}`;
}

function sidesOf({ unit }: Quantity): readonly [string, string] {
  return unit === "date" ? ["after", "before"] : ["above", "below"];
}

/** `between 70% and 80%`, `at exactly 50`, `above 3 kg`. */
export function describeInterval(interval: Interval, quantity: Quantity): string {
  const { low, includesLow, high, includesHigh } = interval;
  const amount = (value: number): string => describeAmount(value, quantity);
  if (low === high) return `at exactly ${amount(low)}`;
  const [above, below] = sidesOf(quantity);
  if (high === Infinity) return includesLow ? `from ${amount(low)} up` : `${above} ${amount(low)}`;
  if (low === -Infinity) return `${includesHigh ? "up to" : below} ${amount(high)}`;
  return `between ${amount(low)} and ${amount(high)}`;
}

/** Whether a gap or an overlap may only come from converting units, as between 1 GB and 1024 MB. */
export function isConversionSlack({ low, high }: Interval, a: Quantity, b: Quantity): boolean {
  return a.unitSize !== b.unitSize && low < high && high - low < 0.08 * Math.abs(low);
}

/** As `describeInterval`, but saying which ends are in it: `above $100, up to $500`. */
export function describeBand(interval: Interval, quantity: Quantity): string {
  const { low, includesLow, high, includesHigh } = interval;
  if (low === high) return `exactly ${describeAmount(low, quantity)}`;
  const [above, below] = sidesOf(quantity);
  const from = low > -Infinity ? [`${includesLow ? "from" : above} ${describeAmount(low, quantity)}`] : [];
  const to = high < Infinity ? [`${includesHigh ? "up to" : below} ${describeAmount(high, quantity)}`] : [];
  return [...from, ...to].join(", ");
}

// What a subject can be, and how that is put into words.

import { listOf } from "@adl/model";
import type { MeasureKind, Span } from "@adl/parser";
import type { Interval, Quantity } from "../meaning/form.ts";
import { describeAmount } from "../meaning/logic/intervals.ts";

export interface Member {
  readonly key: string;
  readonly text: string;
  readonly isQuoted: boolean;
  /** Nothing for one from a schema. */
  readonly span: Span | undefined;
}

export interface Type {
  /** `number` has no unit, or any. */
  readonly kind: MeasureKind | "number" | "list";
  /** A currency or a temperature scale. */
  readonly dimension?: string | undefined;
  readonly range?: (Interval & Partial<Quantity>) | undefined;
  readonly members?: readonly Member[];
}

const MOST_MEMBERS_SHOWN = 10;

/** The same for `gold`, `"Gold"` and `in_progress` or `in progress`. */
export function memberKey(text: string): string {
  return text
    .toLowerCase()
    .replace(/["'`“”‘’*]/g, "")
    .replace(/[\s_-]+/g, " ")
    .trim();
}

export function memberOf({ members }: Type, key: string | undefined): Member | undefined {
  return members?.find((member) => member.key === key);
}

export function isSameType(a: Type, b: Type): boolean {
  const shapeOf = (type: Type): string =>
    JSON.stringify({ ...type, members: type.members?.map(({ key }) => key).sort() });
  return shapeOf(a) === shapeOf(b);
}

function describeRange({ low, high, unit = "", unitSize = 1 }: NonNullable<Type["range"]>): string {
  const [from, to] = [low, high].map((value) => describeAmount(value, { unit, unitSize }));
  if (low === -Infinity) return `up to ${to}`;
  return high === Infinity ? `from ${from}` : `from ${from} to ${to}`;
}

export function describeType({ kind, dimension = kind, range, members }: Type): string {
  const texts = members?.map(({ text }) => text);
  if (texts) return `one of ${listOf(texts, "or", MOST_MEMBERS_SHOWN)}`;
  const noun = kind === "money" ? kind : `a ${kind === "share" ? "percentage" : kind}`;
  return [noun, dimension !== kind && `in ${dimension}`, range && describeRange(range)].filter(Boolean).join(" ");
}

import type { Report } from "@adl/model";
import { LIMITS, type Tree } from "@adl/parser";

export function reportOverflow(overflow: Tree["overflow"], report: Report): void {
  if (!overflow) return;
  const problem =
    overflow.limit === "nesting"
      ? `is nested more than ${LIMITS.nesting} deep`
      : `has more than ${LIMITS.statements} statements`;
  report(overflow, `this text ${problem}, which is past the limit`);
}

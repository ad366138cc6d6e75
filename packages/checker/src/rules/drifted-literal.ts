import { defineRule } from "@adl/model";
import { typeHooks } from "../types/hooks.ts";
import { lines } from "./examples.ts";

const example = (limit: string): string =>
  lines(
    "DEFINE CONST RETURN_WINDOW AS 14 days",
    "WHEN the order is at most RETURN_WINDOW old THEN accept the return",
    `WHEN the order is more than ${limit} old THEN refuse the return`,
  );

export const driftedLiteral = defineRule({
  id: "drifted-literal",
  severity: "warning",
  finds: "An amount that is written out, and differs from the constant that its neighbours use",
  why: "The constant was changed and this rule was not, so the rules leave a gap, overlap, or give the model two values for one limit.",
  bad: example("30 days"),
  good: example("RETURN_WINDOW"),
  project: typeHooks("drifted-literal"),
});

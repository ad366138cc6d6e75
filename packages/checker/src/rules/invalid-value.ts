import { defineRule } from "@adl/model";
import { typeHooks } from "../types/hooks.ts";
import { lines } from "./examples.ts";

const TIERS = "DEFINE tier AS ONE OF bronze, silver, gold";

export const invalidValue = defineRule({
  id: "invalid-value",
  severity: "warning",
  finds: "A value outside its subject's list, a threshold outside its range, or a day that does not exist",
  why: 'The test never holds, or always does, so the rule is dead or has no condition. A list or a range comes from a declaration, a list constant, an ASSERT such as "the score is from 0 to 10", or the schema of a tool that the agent has.',
  bad: lines(TIERS, "WHEN the tier is glod THEN waive the fee"),
  good: lines(TIERS, "WHEN the tier is gold THEN waive the fee"),
  project: typeHooks("invalid-value"),
});

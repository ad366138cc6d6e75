import { defineRule } from "../rule.ts";
import { reportsMisreadings } from "../scenario/misreadings.ts";
import { scenario } from "./examples.ts";

export const vacuousAssertion = defineRule({
  id: "vacuous-assertion",
  severity: "warning",
  finds: "An assertion, or a whole scenario, that passes whatever the crew does",
  why: "The runner passes wording that it does not know, a count of 0, a CONTAINS with no quoted term, and every DEFER but the first well-formed one of a suite.",
  bad: scenario('ASSERT(synthesis includes "node")'),
  good: scenario('ASSERT(synthesis CONTAINS "node")'),
  scenario: reportsMisreadings("inert"),
});

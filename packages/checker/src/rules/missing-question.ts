import { defineRule } from "../rule.ts";
import { reportsMisreadings } from "../scenario/misreadings.ts";
import { lines, scenario } from "./examples.ts";

export const missingQuestion = defineRule({
  id: "missing-question",
  severity: "error",
  finds: "A scenario with no QUESTION",
  why: 'The runner then asks the crew "Hello", and checks the assertions against that answer.',
  bad: { "fitness/nodes.adl": lines("ASSERT(synthesis is non-empty)") },
  good: scenario("ASSERT(synthesis is non-empty)"),
  scenario: reportsMisreadings("no-question"),
});

import { defineRule } from "../rule.ts";
import { reportsMisreadings } from "../scenario/misreadings.ts";
import { scenario } from "./examples.ts";

export const ignoredStatement = defineRule({
  id: "ignored-statement",
  severity: "error",
  finds: "A statement of a scenario that the runner drops",
  why: "The runner knows three prefixes, exact in case and spacing, and drops all else without a word: also the first statement after a byte order mark, and the unindented tail of a wrapped line. REQUIRES and prose are quiet.",
  bad: scenario('ASSERT (synthesis CONTAINS "node")'),
  good: scenario('ASSERT(synthesis CONTAINS "node")'),
  scenario: reportsMisreadings("dropped"),
});

import { defineRule } from "../rule.ts";
import { reportsMisreadings } from "../scenario/misreadings.ts";
import { scenario } from "./examples.ts";

export const misreadAssertion = defineRule({
  id: "misread-assertion",
  severity: "error",
  finds: "An assertion for which the runner checks something else",
  why: "The runner picks a check by substrings of the whole assertion, quoted terms included, and reads no OR, no upper bound and no denial but NOT CONTAIN.",
  bad: scenario('ASSERT(synthesis CONTAINS "worker" OR "control-plane")'),
  good: scenario('ASSERT(synthesis matches "worker|control-plane" at least 1 times)'),
  scenario: reportsMisreadings("misread"),
});

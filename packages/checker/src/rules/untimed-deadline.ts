import { defineRule } from "../rule.ts";
import { reportsMisreadings } from "../scenario/misreadings.ts";
import { scenario } from "./examples.ts";

export const untimedDeadline = defineRule({
  id: "untimed-deadline",
  severity: "info",
  finds: 'A "within N seconds" that nothing times',
  why: "The runner enforces one deadline, MAX_DURATION. Any other number in an assertion only looks like a limit.",
  bad: scenario('ASSERT(SSE stream emits "thread_found" event within 30 seconds)'),
  good: scenario('ASSERT(SSE stream emits "thread_found" event)'),
  scenario: reportsMisreadings("untimed"),
});

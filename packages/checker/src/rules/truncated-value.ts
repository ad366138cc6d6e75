import { defineRule } from "@adl/model";
import { skillSource } from "./examples.ts";

export const truncatedValue = defineRule({
  id: "truncated-value",
  severity: "warning",
  finds: 'An unquoted description that " #" cuts short',
  why: "In YAML a space and # start a comment, so the coordinator never sees the rest of the description.",
  bad: { "quota.adl": skillSource("Follow runbook #12 when a volume passes its quota") },
  good: { "quota.adl": skillSource('"Follow runbook #12 when a volume passes its quota"') },
});

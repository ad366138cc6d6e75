import { defineRule } from "@adl/model";
import { clashHooks, quoteRule } from "../meaning/analysis.ts";
import { isExplainedByTable } from "../types/hooks.ts";
import { lines } from "./examples.ts";

export const conflictingRules = defineRule({
  id: "conflicting-rules",
  severity: "error",
  finds: "Two rules that both apply and cannot both be obeyed",
  why: "The model can obey only one, and which one changes from run to run. This is an ALWAYS and a NEVER of one thing, opposite verbs, two limits or formats that exclude each other, or one condition with opposite actions. It is an error in the same words, and a warning in other words. Sibling components may differ, and so may a rule with an exception or one that says it overrides another.",
  bad: lines("NEVER restart the pod", "DEFINE COMPONENT crashes", "ALWAYS restart the pod"),
  good: lines(
    "DEFINE COMPONENT production",
    "NEVER restart the pod",
    "DEFINE COMPONENT staging",
    "ALWAYS restart the pod",
  ),
  ...clashHooks(
    "conflict",
    ({ rule, other, relation }) => ({
      message: `${quoteRule(rule)} contradicts ${quoteRule(other)}, and the model cannot obey both`,
      help: "remove one, or say when each applies",
      other: "the opposite rule",
      severity: relation.isLiteral ? undefined : "warning",
    }),
    isExplainedByTable,
  ),
});

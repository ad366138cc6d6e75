import { defineRule } from "@adl/model";
import { clashHooks, wordsOf } from "../meaning/hooks.ts";
import { lines } from "./examples.ts";

export const conflictingRules = defineRule({
  id: "conflicting-rules",
  severity: "error",
  finds: "An ALWAYS and a NEVER of the same thing that both apply",
  why: "The model can obey only one, and which one changes from run to run. They both apply in one scope, in a scope and one around it, at the top of two modules of one agent, and between a skill and what all its agents are told. Sibling components may differ, and so may the case of a string or a command.",
  bad: lines("NEVER restart the pod", "DEFINE COMPONENT crashes", "ALWAYS restart the pod"),
  good: lines(
    "DEFINE COMPONENT production",
    "NEVER restart the pod",
    "DEFINE COMPONENT staging",
    "ALWAYS restart the pod",
  ),
  ...clashHooks("conflicts", ({ earlier }) => ({
    message: `this contradicts ${wordsOf(earlier)}, and the model cannot obey both`,
    help: "remove one, or say when each applies with WHEN",
    other: "the opposite rule",
  })),
});

import { defineRule } from "@adl/model";
import { clashHooks, quoteRule } from "../meaning/analysis.ts";
import { lines } from "./examples.ts";

export const overlappingConditions = defineRule({
  id: "overlapping-conditions",
  severity: "warning",
  finds: "Ranges of one quantity that overlap, with outcomes that exclude each other",
  why: "For a value in both ranges the model must pick one rule and break the other. Outcomes that add up may overlap, and so may rules under a line that says that the first match wins.",
  bad: lines("WHEN the score is above 650 THEN approve the loan", "WHEN the score is below 700 THEN deny the loan"),
  good: lines("WHEN the score is above 650 THEN approve the loan", "WHEN the score is at most 650 THEN deny the loan"),
  ...clashHooks("overlap", ({ rule, other }) => ({
    message: `${quoteRule(rule)} overlaps ${quoteRule(other)}, and the model cannot obey both`,
    help: "move a bound, or say that the first matching rule wins",
    other: "the other range",
  })),
});

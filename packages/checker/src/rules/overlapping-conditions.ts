import { defineRule, type ProjectReport, type ProjectView, type Resource } from "@adl/model";
import { clashReporters, quoteRule } from "../meaning/analysis.ts";
import { isExplainedByTable, reportTypes, typeProblemsOf } from "../types/hooks.ts";
import { lines } from "./examples.ts";

const ofClashes = clashReporters(
  "overlap",
  ({ rule, other }) => ({
    message: `${quoteRule(rule)} overlaps ${quoteRule(other)}, and the model cannot obey both`,
    help: "move a bound, or say that the first matching rule wins",
    other: "the other range",
  }),
  isExplainedByTable,
);

export const overlappingConditions = defineRule({
  id: "overlapping-conditions",
  severity: "warning",
  finds: "Rows of a table that overlap, or ranges that do with outcomes that exclude each other",
  why: "For a value in both ranges the model must pick one rule and break the other. Outcomes that add up may overlap, and so may rules under a line that says that the first match wins.",
  bad: lines("WHEN the score is above 650 THEN approve the loan", "WHEN the score is below 700 THEN deny the loan"),
  good: lines("WHEN the score is above 650 THEN approve the loan", "WHEN the score is at most 650 THEN deny the loan"),
  project: { module: check, skill: check, fragment: check, agent: check },
  body(body, report) {
    // The project's hooks need to know what the text shows alone.
    typeProblemsOf(body);
    ofClashes.body(body, report);
  },
});

function check(holder: Resource, project: ProjectView, report: ProjectReport): void {
  ofClashes.project(holder, project, report);
  reportTypes("overlapping-conditions", holder, project, report);
}

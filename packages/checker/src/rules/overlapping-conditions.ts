import { defineRule, type ProjectReport, type ProjectView, type Resource } from "@adl/model";
import type { Span } from "@adl/parser";
import { analysisOf, clashReporters, quoteRule } from "../meaning/analysis.ts";
import { checkAlone, reportTypes } from "../types/hooks.ts";
import { lines } from "./examples.ts";

const ofClashes = clashReporters("overlap", ({ rule, other }) => ({
  message: `${quoteRule(rule)} overlaps ${quoteRule(other)}, and the model cannot obey both`,
  help: "move a bound, or say that the first matching rule wins",
  other: "the other range",
}));

export const overlappingConditions = defineRule({
  id: "overlapping-conditions",
  severity: "warning",
  finds: "Rows of a table that overlap, or ranges that do with outcomes that exclude each other",
  why: "For a value in both ranges the model must pick one rule and break the other. Outcomes that add up may overlap, and so may rules under a line that says that the first match wins.",
  bad: lines("WHEN the score is above 650 THEN approve the loan", "WHEN the score is below 700 THEN deny the loan"),
  good: lines("WHEN the score is above 650 THEN approve the loan", "WHEN the score is at most 650 THEN deny the loan"),
  project: { module: check, skill: check, fragment: check, agent: check },
  body(body, report) {
    // The types are first worked out for each text alone, while its rules are at hand.
    const { part, clashes } = analysisOf(body);
    const problems = part ? checkAlone(part) : [];
    // Where a table explains an overlap, its finding is the better one.
    const isExplained = ({ start }: Span): boolean =>
      clashes.some(
        (clash) =>
          clash.rule.start === start &&
          [clash.rule, clash.other].some((rule) =>
            problems.some(({ span }) => rule.start <= span.start && span.start < rule.end),
          ),
      );
    ofClashes.body(body, (span, message, details) => (isExplained(span) ? undefined : report(span, message, details)));
  },
});

function check(holder: Resource, project: ProjectView, report: ProjectReport): void {
  ofClashes.project(holder, project, report);
  reportTypes("overlapping-conditions", holder, project, report);
}

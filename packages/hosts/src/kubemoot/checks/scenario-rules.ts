// These rules are reported by the comparison of a scenario's two readings, in ../scenario.

import { lines } from "@adl/checker";
import { defineIndex, defineRule, eachGroup } from "@adl/model";
import { sliceOf } from "@adl/parser";
import { TAUGHT_DEADLINE } from "../scenario/assertions.ts";

function scenario(...statements: string[]): Record<string, string> {
  return { "fitness/nodes.adl": lines('DEFINE CONST QUESTION AS "Which nodes are there?"', ...statements) };
}

export const ignoredStatement = defineRule({
  id: "ignored-statement",
  severity: "error",
  finds: "A statement of a scenario that the runner drops",
  why: "The runner knows three prefixes, exact in case and spacing, and drops all else without a word: also the first statement after a byte order mark, and the unindented tail of a wrapped line. REQUIRES and prose are quiet.",
  bad: scenario('ASSERT (synthesis CONTAINS "node")'),
  good: scenario('ASSERT(synthesis CONTAINS "node")'),
});

export const mergedStatement = defineRule({
  id: "merged-statement",
  severity: "error",
  finds: "An indent, odd quote or open parenthesis that swallows the next statement, or a trailing # note",
  why: "The runner joins the lines into one statement. A swallowed assertion is never checked, and a note becomes part of a value.",
  bad: scenario("ASSERT(synthesis is non-empty)", '  ASSERT(synthesis CONTAINS "node")'),
  good: scenario("ASSERT(synthesis is non-empty)", 'ASSERT(synthesis CONTAINS "node")'),
});

export const missingQuestion = defineRule({
  id: "missing-question",
  severity: "error",
  finds: "A scenario with no QUESTION",
  why: 'The runner then asks the crew "Hello", and checks the assertions against that answer.',
  bad: { "fitness/nodes.adl": lines("ASSERT(synthesis is non-empty)") },
  good: scenario("ASSERT(synthesis is non-empty)"),
});

export const misreadAssertion = defineRule({
  id: "misread-assertion",
  severity: "error",
  finds: "An assertion for which the runner checks something else",
  why: "The runner picks a check by substrings of the whole assertion, quoted terms included, and reads no OR, no upper bound and no denial but NOT CONTAIN.",
  bad: scenario('ASSERT(synthesis CONTAINS "worker" OR "control-plane")'),
  good: scenario('ASSERT(synthesis matches "worker|control-plane" at least 1 times)'),
});

export const vacuousAssertion = defineRule({
  id: "vacuous-assertion",
  severity: "warning",
  finds: "An assertion, or a whole scenario, that passes whatever the crew does",
  why: "The runner passes wording that it does not know, a count of 0, a CONTAINS with no quoted term, and every DEFER but the first well-formed one of a suite.",
  bad: scenario('ASSERT(synthesis includes "node")'),
  good: scenario('ASSERT(synthesis CONTAINS "node")'),
});

const TAUGHT_LINE = new RegExp(String.raw`(?<=^[ \t]*)(?:ASSERT\(|- )${TAUGHT_DEADLINE.source}\)?`, "m");

const withTaughtDeadline = defineIndex(["scenario"], ({ file, extent }) => {
  const text = sliceOf(file.text, extent);
  return text.includes('"thread_found" event within') && TAUGHT_LINE.test(text) ? [""] : [];
});

export const untimedDeadline = defineRule({
  id: "untimed-deadline",
  severity: "info",
  finds: 'A "within N seconds" that nothing times',
  why: "The runner enforces one deadline, MAX_DURATION. Any other number in an assertion only looks like a limit. The line on thread_found, which Kubemoot's reference teaches, is reported once in a project.",
  bad: scenario('ASSERT(SSE stream emits "thread_found" event within 30 seconds)'),
  good: scenario('ASSERT(SSE stream emits "thread_found" event)'),
  group: eachGroup(withTaughtDeadline, 1, ([first, ...others], _, report) => {
    const found = first && TAUGHT_LINE.exec(sliceOf(first.file.text, first.extent));
    if (!found) return;
    const start = first.extent.start + found.index;
    const where =
      others.length > 0 ? `, here or in ${others.length} more ${others.length > 1 ? "scenarios" : "scenario"}` : "";
    report(
      { file: first.file, start, end: start + found[0].length },
      `nothing times this deadline${where}: the runner checks only that the event comes`,
      {
        help: "only MAX_DURATION limits a run",
      },
    );
  }),
});

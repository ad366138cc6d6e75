// The forms in which `adl test` prints its results.

import type { Choice } from "@adl/model";
import type { QuestionResult, SelectionReport } from "@adl/workspace";
import XmlBuilder from "fast-xml-builder";
import { shownText, toJson, usesColour } from "../output.ts";
import { counted, painter } from "../reports/paint.ts";

export const SELECTION_REPORTERS = {
  pretty: prettyResults,
  json: (report: SelectionReport): string => `${toJson(report, 2)}\n`,
  junit: junitResults,
};

const MARKS = { passed: ["good", "pass "], failed: ["error", "FAIL "], error: ["warning", "ERROR"] } as const;

function prettyResults({ model, runs, crews, summary }: SelectionReport): string {
  const paint = painter(usesColour());
  const lines: string[] = [];
  const add = (text: string): number => lines.push(shownText(text));
  for (const { crew, approximation, questions, confusions, uncovered } of crews) {
    lines.push(paint("strong", shownText(`${crew || "skills"}, asked of ${model}`)));
    if (approximation) add(`  note: ${approximation}`);
    for (const question of questions) {
      const [style, mark] = MARKS[question.status];
      lines.push(
        `  ${paint(style, mark)} ${runs > 1 ? `${question.passes}/${runs} ` : ""}${shownText(question.ask.trim())}`,
      );
      for (const detail of detailsOf(question)) add(`        ${detail}`);
    }
    for (const { expected, chosen, runs: count } of confusions)
      add(`  confused: ${chosen} was chosen for ${expected} in ${counted(count, "run")}`);
    if (uncovered.length > 0) add(`  no question covers: ${uncovered.join(", ")}`);
    add("");
  }
  const errors = summary.errors > 0 ? `, ${summary.errors} got no choice` : "";
  add(`${counted(summary.questions, "question")}: ${summary.passed} passed, ${summary.failed} failed${errors}.`);
  return `${lines.join("\n")}\n`;
}

/** What was wanted, and each thing that happened instead with the number of its runs. */
function detailsOf({ file, line, expected, status, runs }: QuestionResult): string[] {
  const named = ({ skills, agents }: Pick<Choice, "skills" | "agents">): string =>
    [
      ...(expected.exact || expected.skills.length > 0 ? [skills.join(", ") || "no skill"] : []),
      ...(expected.agents.length > 0 ? [agents.join(", ") || "no agent"] : []),
    ].join(" with ");
  const counts = new Map<string, number>();
  for (const run of runs) {
    if (!("error" in run) && run.passed && !run.remark) continue;
    const outcome = "error" in run ? run.error : `got ${named(run)}${run.remark ? `: ${run.remark}` : ""}`;
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  const outcomes = [...counts].map(([outcome, count]) =>
    runs.length > 1 ? `${outcome} (${counted(count, "run")})` : outcome,
  );
  return status === "failed" ? [`${file}:${line} wants ${named(expected)}`, ...outcomes] : outcomes;
}

function junitResults({ crews }: SelectionReport): string {
  // XML has no way to write these.
  const shown = (text: string): string => shownText(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
  const countsOf = (questions: readonly QuestionResult[]): object => ({
    "@_tests": questions.length,
    "@_failures": questions.filter(({ status }) => status === "failed").length,
    "@_errors": questions.filter(({ status }) => status === "error").length,
  });
  const testsuite = crews.map(({ crew, questions, approximation }) => ({
    "@_name": shown(crew || "skills"),
    ...countsOf(questions),
    testcase: questions.map((question) => {
      const details = detailsOf(question).map(shown);
      const problem = { "@_message": details.join("; "), "#text": details.join("\n") };
      return {
        "@_name": shown(question.ask.trim()),
        "@_classname": shown(question.file),
        "@_file": shown(question.file),
        "@_line": question.line,
        ...(question.status !== "passed" && { [question.status === "failed" ? "failure" : "error"]: problem }),
      };
    }),
    ...(approximation && { "system-out": shown(approximation) }),
  }));
  const builder = new XmlBuilder({
    ignoreAttributes: false,
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  const testsuites = { "@_name": "adl test", ...countsOf(crews.flatMap(({ questions }) => questions)), testsuite };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build({ testsuites })}`;
}

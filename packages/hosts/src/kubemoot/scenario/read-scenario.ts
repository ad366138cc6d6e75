// A scenario has two readings: what its author wrote, and what Kubemoot's fitness runner makes of it.
import type { ReadContext } from "@adl/model";
import { checkRepeatedAssertions, compareAssertions } from "./assertions.ts";
import { Comparison } from "./comparison.ts";
import { compareConstants } from "./constants.ts";
import { compareMarkdown } from "./markdown.ts";
import { ParsedScenario, type ScenarioUse } from "./parsed-scenario.ts";
import { compareStatements } from "./statements.ts";
import type { MappedText } from "@adl/parser";
import { runnerConstant } from "../fitness-runner/runner.ts";

export function readScenario(context: ReadContext, content: MappedText, use: ScenarioUse): void {
  const scenario = new ParsedScenario(context, content, use);
  context.addScenario(scenario);
  if (scenario.tree.overflow) return;
  compareReadings(scenario);
  checkRepeatedAssertions(scenario);
}

/** Reports each way in which the runner's reading differs from what was written, once for each mistake. */
function compareReadings(scenario: ParsedScenario): void {
  const comparison = new Comparison(scenario);
  const { reading, text, use, context } = scenario;
  const firstLine = { start: 0, end: Math.max(0, text.search(/[\r\n]|$/)) };
  if (use.bom && context.file.encoding !== "utf-8") {
    comparison.add(
      "ignored-statement",
      firstLine,
      "this file is UTF-16 with a byte order mark (BOM), of which the runner reads no statement",
      { help: "save it as UTF-8 without a BOM" },
    );
    return;
  }
  compareMarkdown(scenario, comparison);
  if (reading.form === "adl") compareStatements(scenario, comparison);
  compareConstants(scenario, comparison);
  compareAssertions(scenario, comparison);
  if (scenario.isTemplated) return;

  const question = runnerConstant(reading, "QUESTION");
  if (!question?.value && !comparison.lostQuestion) {
    const help =
      reading.form === "adl" ? 'add DEFINE CONST QUESTION AS "…"' : "write the question as a paragraph under the title";
    comparison.add("missing-question", question ?? firstLine, 'there is no question, so the crew is asked "Hello"', {
      help,
    });
  }
  if (scenario.assertions.length === 0 && !comparison.lostAssertion) {
    const help =
      reading.form === "adl" ? "add ASSERT(synthesis is non-empty), at the least" : "list the assertions as bullets";
    comparison.add(
      "vacuous-assertion",
      firstLine,
      "the runner finds no assertion here, so the scenario passes whatever the crew does",
      { help },
    );
  }
}

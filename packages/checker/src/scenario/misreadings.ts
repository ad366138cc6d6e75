import { runnerConstant, type RunnerStatement, type Span } from "@adl/parser";
import type { Details } from "../model/findings.ts";
import type { Rule } from "../rule.ts";
import { compareAssertions } from "./assertions.ts";
import { compareConstants } from "./constants.ts";
import { compareMarkdown } from "./markdown.ts";
import type { ParsedScenario } from "./parsed-scenario.ts";
import { compareStatements } from "./statements.ts";

/** `inert` always passes, and `untimed` is a deadline that nothing enforces. */
export type MisreadingKind = "dropped" | "merged" | "no-question" | "wrong-type" | "misread" | "inert" | "untimed";

export interface Misreading extends Span, Details {
  readonly kind: MisreadingKind;
  readonly message: string;
}

/** What the comparison of the two readings has found so far. */
export class Comparison {
  readonly misreadings: Misreading[] = [];
  /** Statements that already have a finding, so that one mistake gives one. */
  readonly faulty = new Set<RunnerStatement>();
  /** A finding explains why the question, or an assertion, is missing. */
  lostQuestion = false;
  lostAssertion = false;

  add(kind: MisreadingKind, { start, end }: Span, message: string, details?: Details): void {
    this.misreadings.push({ kind, start, end, message, ...details });
  }
}

export function compareReadings(scenario: ParsedScenario): Misreading[] {
  const comparison = new Comparison();
  const { reading, text, use, context } = scenario;
  const firstLine = { start: 0, end: Math.max(0, text.search(/[\r\n]|$/)) };
  if (use.bom && context.file.encoding !== "utf-8") {
    comparison.add(
      "dropped",
      firstLine,
      "this file is UTF-16 with a byte order mark (BOM), of which the runner reads no statement",
      { help: "save it as UTF-8 without a BOM" },
    );
    return comparison.misreadings;
  }
  compareMarkdown(scenario, comparison);
  if (reading.form === "adl") compareStatements(scenario, comparison);
  compareConstants(scenario, comparison);
  compareAssertions(scenario, comparison);
  if (scenario.isTemplated) return comparison.misreadings;

  const question = runnerConstant(reading, "QUESTION");
  if (!question?.value && !comparison.lostQuestion) {
    const help =
      reading.form === "adl" ? 'add DEFINE CONST QUESTION AS "…"' : "write the question as a paragraph under the title";
    comparison.add("no-question", question ?? firstLine, 'there is no question, so the crew is asked "Hello"', {
      help,
    });
  }
  if (scenario.assertions.length === 0 && !comparison.lostAssertion) {
    const help =
      reading.form === "adl" ? "add ASSERT(synthesis is non-empty), at the least" : "list the assertions as bullets";
    comparison.add(
      "inert",
      firstLine,
      "the runner finds no assertion here, so the scenario passes whatever the crew does",
      { help },
    );
  }
  return comparison.misreadings;
}

/** The hook of a rule that reports one kind of misreading. */
export function reportsMisreadings(kind: MisreadingKind): NonNullable<Rule["scenario"]> {
  return ({ misreadings }, report) => {
    for (const found of misreadings) if (found.kind === kind) report(found, found.message, found);
  };
}

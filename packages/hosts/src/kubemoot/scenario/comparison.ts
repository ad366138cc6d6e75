import type { Details } from "@adl/model";
import type { Span } from "@adl/parser";
import type { RunnerStatement } from "../fitness-runner/statements.ts";
import type { ParsedScenario } from "./parsed-scenario.ts";

/** What the comparison of the two readings has found so far. */
export class Comparison {
  /** How many findings it has reported. */
  count = 0;
  /** Statements that already have a finding, so that one mistake gives one. */
  readonly faulty = new Set<RunnerStatement>();
  /** A finding explains why the question, or an assertion, is missing. */
  lostQuestion = false;
  lostAssertion = false;

  constructor(private readonly scenario: ParsedScenario) {}

  add(ruleId: string, span: Span, message: string, details?: Details): void {
    this.count++;
    this.scenario.report(ruleId, span, message, details);
  }
}

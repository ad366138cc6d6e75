import { closeTo, didYouMean, quote, replaceWith } from "@adl/model";
import { hasHole, sliceOf, type Constant } from "@adl/parser";
import { runnerSeconds, writtenSeconds } from "../fitness-runner/durations.ts";
import { runnerConstant } from "../fitness-runner/runner.ts";
import type { RunnerStatement } from "../fitness-runner/statements.ts";
import type { Comparison } from "./comparison.ts";
import type { ParsedScenario } from "./parsed-scenario.ts";
import { RUNNER_CONSTANTS } from "./vocabulary.ts";

const SCENARIO_CONSTANTS = [...RUNNER_CONSTANTS.keys()];
const TIERS = ["smoke", "standard"];

/** Compares the value of each constant that the runner reads with the value that was written. */
export function compareConstants({ tree, reading, text }: ParsedScenario, comparison: Comparison): void {
  const nodes = new Map(tree.statements.map((node) => [node.start, node]));
  const defined = new Set(SCENARIO_CONSTANTS.filter((name) => runnerConstant(reading, name)));
  for (const statement of reading.statements) {
    const node = nodes.get(statement.start);
    if (statement.kind !== "constant" || node?.kind !== "constant" || comparison.faulty.has(statement)) continue;
    if (!SCENARIO_CONSTANTS.includes(statement.name)) checkName(comparison, statement, node, defined);
    else if (hasHole(statement.value)) continue;
    else if (statement.name === "MAX_DURATION") checkDuration(comparison, statement, node);
    else if (statement.name === "TIERS") checkTiers(comparison, statement, node);
    else checkQuestion(comparison, statement, node, sliceOf(text, node.value));
  }
}

function checkName(
  comparison: Comparison,
  { name }: RunnerStatement,
  node: Constant,
  defined: ReadonlySet<string>,
): void {
  const meant = closeTo(name, SCENARIO_CONSTANTS);
  if (meant === undefined || defined.has(meant)) return;
  const details = didYouMean(node.name, meant);
  if (meant === "QUESTION") {
    comparison.lostQuestion = true;
    comparison.add(
      "missing-question",
      node.name,
      `the runner does not read ${quote(name)}, so the crew is asked "Hello"`,
      details,
    );
  } else
    comparison.add(
      "ignored-statement",
      node.name,
      `the runner does not read ${quote(name)}, so ${meant} keeps its default`,
      details,
    );
}

function checkDuration(comparison: Comparison, { value }: RunnerStatement, node: Constant): void {
  const [read, meant] = [runnerSeconds(value), writtenSeconds(value)];
  if (read === meant && read > 0) return;
  const spelling = meant !== undefined && Number.isInteger(meant) && meant > 0 ? `${meant} seconds` : undefined;
  comparison.add("type-mismatch", node.value, `the runner reads ${quote(value)} as ${read} seconds`, {
    help: spelling
      ? `write ${spelling}`
      : "write a whole number of seconds, minutes or hours, or a Go duration such as 2m30s",
    fix: spelling ? replaceWith(node.value, spelling, "unsafe") : undefined,
  });
}

function checkTiers(comparison: Comparison, { value }: RunnerStatement, node: Constant): void {
  const wrong = value
    .toLowerCase()
    .split(/[ ,\t]+/)
    .find((tier) => tier !== "" && !TIERS.includes(tier));
  if (wrong === undefined) return;
  comparison.add(
    "type-mismatch",
    node.value,
    `the operator knows no tier ${quote(wrong)}, so every smoke and standard suite ends in Error`,
    {
      help:
        wrong === "full"
          ? "remove it: the full tier runs every scenario"
          : 'write "smoke", "standard" or "smoke, standard"',
    },
  );
}

function checkQuestion(comparison: Comparison, { value }: RunnerStatement, node: Constant, written: string): void {
  const problem = (cause: string, help: string): void =>
    comparison.add("type-mismatch", node.value, `${cause}, so the crew is asked ${quote(value)}`, { help });
  if (/\\[nt"]/.test(written) && !/\b[A-Za-z]:\\/.test(written))
    problem("the runner has no escapes", "leave out the backslash; use single quotes inside the question");
  else if (/^'[^]*'$|^“[^]*”$/.test(written))
    problem("the runner removes only straight double quotes", 'put the question in "…"');
  else if (value.split('"').length % 2 === 0 && written.split('"').length % 2 === 1) {
    problem(
      "the runner removes every quote at the ends of a value",
      "use single quotes inside the question, or end it with other text",
    );
  }
}

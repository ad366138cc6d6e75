import { testSelection, type SelectionRequest } from "@adl/workspace";
import { Command, Option } from "commander";
import { printNotes, stopsAt } from "../build/stops.ts";
import { withCompileOptions, withModelOptions, type CompileOptions } from "../compile-options.ts";
import { openWorkspace } from "../inputs.ts";
import { EXIT, print, printError, progressMeter } from "../output.ts";
import { SELECTION_REPORTERS } from "../test-reports/reports.ts";

interface TestOptions extends CompileOptions, SelectionRequest {
  readonly format: keyof typeof SELECTION_REPORTERS;
}

export function testCommand(): Command {
  const command = withModelOptions(new Command("test"), true)
    .description("ask a model which skills it selects for each question")
    .option("--runs <count>", "how often to ask each question (default: 1)", Number)
    .addOption(
      new Option("--format <name>", "how to print the results")
        .choices(Object.keys(SELECTION_REPORTERS))
        .default("pretty"),
    );
  return withCompileOptions(command, "the questions, skills, folders or charts to test").action(runTest);
}

async function runTest(paths: readonly string[], options: TestOptions): Promise<void> {
  const workspace = openWorkspace(options);
  const outcome = await testSelection(workspace, paths, {
    ...options,
    onProgress: progressMeter("Asked", "questions"),
  });
  printNotes(outcome.notes);
  if ("errors" in outcome) {
    stopsAt(outcome.errors, workspace.cwd, "nothing is asked");
    process.exitCode = EXIT.cannotRun;
    return;
  }
  const { crews, summary } = outcome.report;
  const runs = crews.flatMap(({ questions }) => questions.flatMap((question) => question.runs));
  const errors = new Set(runs.flatMap((run) => ("error" in run ? run.error : [])));
  if (options.format !== "pretty" || runs.some((run) => run.answer !== undefined))
    print(SELECTION_REPORTERS[options.format](outcome.report));
  for (const error of errors) printError(error);
  if (summary.passed < summary.questions) process.exitCode = summary.errors > 0 ? EXIT.cannotRun : EXIT.findings;
}

import { diffPaths } from "@adl/workspace";
import { Command, Option } from "commander";
import { printNotes, stopsAt } from "../build/stops.ts";
import { withCompileOptions, type CompileOptions } from "../compile-options.ts";
import { DIFF_REPORTERS } from "../diff/reports.ts";
import { openWorkspace } from "../inputs.ts";
import { EXIT, printPieces } from "../output.ts";

interface DiffOptions extends CompileOptions {
  readonly format: keyof typeof DIFF_REPORTERS;
  readonly exitCode?: boolean;
}

export function diffCommand(): Command {
  const command = new Command("diff")
    .description("show what the working tree changes in the texts that models get")
    .argument("<base>", "a branch, tag or commit; the comparison is with its merge base")
    .addOption(new Option("--format <name>", "how to print it").choices(Object.keys(DIFF_REPORTERS)).default("pretty"))
    .option("--exit-code", "exit with 1 if anything has changed");
  return withCompileOptions(command, "files, folders or charts").action(printDiff);
}

async function printDiff(base: string, paths: readonly string[], options: DiffOptions): Promise<void> {
  const workspace = openWorkspace(options);
  const outcome = await diffPaths(workspace, base, paths, options);
  printNotes(outcome.notes);
  if ("errors" in outcome) {
    stopsAt(outcome.errors, workspace.cwd, "nothing is compared");
    process.exitCode = EXIT.cannotRun;
    return;
  }
  printPieces(DIFF_REPORTERS[options.format](outcome.diff));
  if (options.exitCode && outcome.diff.differs) process.exitCode = EXIT.findings;
}

import { Command, InvalidArgumentError, Option } from "commander";
import { check } from "../check/run.ts";
import { helmOptions } from "../compile-options.ts";
import { configOption, stdinFilenameOption } from "../inputs.ts";
import { REPORTERS } from "../reports/reporters.ts";

export function checkCommand(): Command {
  const command = new Command("check")
    .description("find mistakes in skills, prompts, agents and scenarios")
    .argument("[paths...]", "files or folders, or - for YAML on standard input")
    .addOption(new Option("--format <format>", "how to report").choices(Object.keys(REPORTERS)).default("pretty"))
    .addOption(
      new Option("--severity <level>", "the lowest level to report")
        .choices(["error", "warning", "info"])
        .default("warning"),
    )
    .option("--max-warnings <n>", "fail if there are more warnings than this", parseCount)
    .option("--fix", "apply the safe fixes, then report what is left")
    .option("--unsafe-fixes", "with --fix: also apply fixes that may change what an agent does")
    .option("--baseline <file>", "leave out the findings that this file records")
    .option("--update-baseline", "with --baseline: record the current findings in that file")
    .option("--whole-projects", "report on all of each project that a path is in")
    .addOption(new Option("--staged", "for the commit hook: also the projects of the files that it deletes"))
    .addOption(stdinFilenameOption().conflicts(["fix", "updateBaseline"]))
    .addOption(configOption())
    .action(check);
  for (const option of helmOptions()) command.addOption(option.conflicts(["fix", "stdinFilename", "staged"]));
  return command;
}

function parseCount(written: string): number {
  if (!/^\d+$/.test(written)) throw new InvalidArgumentError("It must be a whole number, 0 or more.");
  return Number(written);
}

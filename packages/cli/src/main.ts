// The `adl` command. Each file in commands/ declares the options of one subcommand, calls an operation of the workspace
// and prints what that returns.

import { errorCode, reasonOf, UsageError } from "@adl/workspace";
import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { buildCommand } from "./commands/build.ts";
import { checkCommand } from "./commands/check.ts";
import { diffCommand } from "./commands/diff.ts";
import { explainCommand } from "./commands/explain.ts";
import { fmtCommand } from "./commands/fmt.ts";
import { importCommand } from "./commands/import.ts";
import { initCommand } from "./commands/init.ts";
import { inspectCommand } from "./commands/inspect.ts";
import { lspCommand } from "./commands/lsp.ts";
import { newCommand } from "./commands/new.ts";
import { promptCommand } from "./commands/prompt.ts";
import { reviewCommand } from "./commands/review.ts";
import { statsCommand } from "./commands/stats.ts";
import { testCommand } from "./commands/test.ts";
import { toolsCommand } from "./commands/tools.ts";
import { EXIT, printError } from "./output.ts";

function program(): Command {
  const adl = new Command("adl")
    .description("Check, format and compile ADL skills and prompts")
    .version(version)
    .showHelpAfterError("(add --help for usage)")
    .exitOverride();
  const commands = [
    checkCommand(),
    buildCommand(),
    promptCommand(),
    statsCommand(),
    inspectCommand(),
    diffCommand(),
    reviewCommand(),
    testCommand(),
    fmtCommand(),
    explainCommand(),
    initCommand(),
    importCommand(),
    newCommand(),
    toolsCommand(),
    lspCommand(),
  ];
  for (const command of commands) adl.addCommand(command.copyInheritedSettings(adl));
  return adl;
}

/** Runs `adl` with these arguments and sets the exit code. */
export async function main(args: readonly string[]): Promise<void> {
  try {
    await program().parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? EXIT.clean : EXIT.cannotRun;
      return;
    }
    process.exitCode = EXIT.cannotRun;
    if (error instanceof UsageError) printError(error.message);
    else if (errorCode(error)?.startsWith("E") && "syscall" in (error as object))
      printError(`${(error as NodeJS.ErrnoException).path ?? "output"}: ${reasonOf(error)}`);
    else
      printError(
        `this is a bug in adl; please report it:\n${error instanceof Error ? (error.stack ?? error.message) : String(error)}`,
      );
  }
}

import { Command, Option } from "commander";
import { prompt } from "../build/prompt.ts";
import { collect, withCompileOptions } from "../compile-options.ts";

export function promptCommand(): Command {
  const command = new Command("prompt")
    .description("print the exact text that a model gets")
    .addOption(new Option("--agent <name>", "an agent's system prompt").conflicts(["skill", "catalog"]))
    .addOption(
      new Option("--skill <name>", "the block that is injected for a skill (repeatable)")
        .argParser(collect)
        .conflicts("catalog"),
    )
    .option("--catalog", "what the coordinator chooses agents and skills from")
    .option("--sources", "mark each line with the file and line that it comes from");
  return withCompileOptions(command).action(prompt);
}

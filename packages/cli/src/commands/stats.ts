import { Command, Option } from "commander";
import { stats } from "../build/stats.ts";
import { withCompileOptions } from "../compile-options.ts";

export function statsCommand(): Command {
  const command = new Command("stats")
    .description("count the tokens of each agent, skill and catalog")
    .option("--agent <name>", "break one agent's prompt down by module and component")
    .addOption(new Option("--format <name>", "how to print the counts").choices(["pretty", "json"]).default("pretty"));
  return withCompileOptions(command).action(stats);
}

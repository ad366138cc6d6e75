import { REGISTRY } from "@adl/hosts";
import { Command, Option } from "commander";
import { build } from "../build/run.ts";
import { withCompileOptions } from "../compile-options.ts";

export function buildCommand(): Command {
  const targets = [...REGISTRY.targets.keys()];
  const command = new Command("build")
    .description("compile skills, modules and agents for a host")
    .addOption(new Option("--target <name>", "the host to build for").choices(targets).default(targets[0]))
    .option("-o, --out <dir>", "the output folder (default: build/adl/<target>)")
    .option("--agent <name>", "emit only this agent")
    .option("--check", "write nothing, and fail if the output is not up to date");
  return withCompileOptions(command).action(build);
}

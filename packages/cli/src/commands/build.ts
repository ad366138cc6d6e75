import { Command, Option } from "commander";
import { build, type BuildCommandOptions } from "../build/run.ts";
import { withCompileOptions } from "./compile-options.ts";

const TARGETS: readonly BuildCommandOptions["target"][] = ["kubemoot", "helm", "agent-skills", "kagent", "kiro", "a2a"];

export function buildCommand(): Command {
  const command = new Command("build")
    .description("compile skills, modules and agents for a host")
    .addOption(new Option("--target <name>", "the host to build for").choices(TARGETS).default("kubemoot"))
    .option("-o, --out <dir>", "the output folder (default: build/adl/<target>)")
    .option("--agent <name>", "emit only this agent")
    .option("--check", "write nothing, and fail if the output is not up to date");
  return withCompileOptions(command).action(build);
}

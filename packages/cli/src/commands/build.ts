import { REGISTRY } from "@adl/hosts";
import { Command, Option } from "commander";
import { build } from "../build/run.ts";
import { collect, withCompileOptions } from "../compile-options.ts";

export function buildCommand(): Command {
  const targets = [...REGISTRY.targets.keys()];
  const target = new Option(
    "--target <name>",
    `a host to build for (repeatable; default: the configuration's targets, or ${targets[0] ?? ""})`,
  ).choices(targets);
  const parseChoice = target.parseArg;
  target.argParser((name, earlier: string[] | undefined) => collect(parseChoice?.(name, name) ?? name, earlier));
  const command = new Command("build")
    .description("compile skills, modules and agents for a host")
    .addOption(target)
    .option(
      "-o, --out <dir>",
      "the output folder, or - to print manifests for kubectl apply (default: the configuration's, or build/adl/<target>)",
    )
    .option("--agent <name>", "emit only this agent")
    .option("--all-notes", "list all that each note is about")
    .option("--check", "write nothing, and fail if the output is not up to date");
  return withCompileOptions(command).action(build);
}

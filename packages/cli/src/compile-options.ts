import { DNS_LABEL } from "@adl/model";
import type { InputOptions } from "@adl/workspace";
import { Command, InvalidArgumentError, Option } from "commander";
import { configOption, type ConfigOption } from "./inputs.ts";

export interface CompileOptions extends ConfigOption, InputOptions {}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

function namespace(value: string): string {
  if (DNS_LABEL.test.test(value) && value.length <= 63) return value;
  throw new InvalidArgumentError(`It must be at most 63 ${DNS_LABEL.expects}.`);
}

/** Adds what the commands that ask a model have in common. */
export function withModelOptions(command: Command, isMandatory = false): Command {
  const required = (option: Option): Option => option.makeOptionMandatory(isMandatory);
  return command
    .addOption(required(new Option("--url <url>", "the base of an OpenAI-compatible API").env("ADL_MODEL_URL")))
    .addOption(required(new Option("--model <name>", "the model to ask").env("ADL_MODEL")))
    .addOption(new Option("--key <key>", "the API's key, if it takes one").env("ADL_MODEL_KEY"))
    .option("--concurrency <count>", "how many requests to have open at once (default: 4)", Number)
    .option("--timeout <seconds>", "the longest wait, for an answer or before a retry (default: 300)", Number)
    .option("--retries <count>", "how often to repeat a request that fails (default: 2)", Number);
}

/** Adds what the commands that compile prompts have in common. */
export function withCompileOptions(
  command: Command,
  paths = "files, folders or charts, or - for manifests on standard input",
): Command {
  command
    .argument("[paths...]", paths)
    .option("--crew <name>", "take only this crew, which is also the crew of sources that name none");
  for (const option of helmOptions()) command.addOption(option);
  return command.addOption(configOption());
}

export function helmOptions(): Option[] {
  return [
    new Option("-f, --values <file>", "a values file for helm template (repeatable)").argParser(collect),
    new Option("--set <key=value>", "a value for helm template (repeatable)").argParser(collect),
    new Option("-n, --namespace <name>", "the namespace to render for and to emit").argParser(namespace),
  ];
}

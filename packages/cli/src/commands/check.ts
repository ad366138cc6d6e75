import { isAtLeast, type Severity } from "@adl/checker";
import { LineIndex } from "@adl/parser";
import { diagnosticsOf, relativePath } from "@adl/workspace";
import { Command, Option } from "commander";
import { configOption, openWorkspace, selectInputs, type ConfigOption } from "../inputs.ts";
import { EXIT, print } from "../output.ts";

interface CheckOptions extends ConfigOption {
  readonly format: "compact" | "json";
  readonly severity: Severity;
}

export function checkCommand(): Command {
  return new Command("check")
    .description("find mistakes in skills, prompts, agents and scenarios")
    .argument("[paths...]", "files or folders, or - for YAML on standard input")
    .addOption(new Option("--format <format>", "how to report").choices(["compact", "json"]).default("compact"))
    .addOption(
      new Option("--severity <level>", "the lowest level to report")
        .choices(["error", "warning", "info"])
        .default("warning"),
    )
    .addOption(configOption())
    .action(check);
}

function check(paths: string[], options: CheckOptions): void {
  const workspace = openWorkspace(options);
  const selections = selectInputs(workspace, paths);
  const diagnostics = diagnosticsOf(selections)
    .filter(({ severity }) => isAtLeast(severity, options.severity))
    .map(({ rule, severity, message, help, file, start, end }) => {
      const lines = new LineIndex(file.text);
      const { line: endLine, column: endColumn } = lines.positionAt(end);
      return {
        rule: rule.id,
        severity,
        message,
        file: relativePath(workspace.cwd, file.path),
        ...lines.positionAt(start),
        endLine,
        endColumn,
        help,
      };
    });
  if (options.format === "json") print(`${JSON.stringify({ diagnostics })}\n`);
  else
    print(
      diagnostics
        .map(
          (found) => `${found.file}:${found.line}:${found.column}: ${found.severity} ${found.rule} ${found.message}\n`,
        )
        .join(""),
    );
  process.exitCode = diagnostics.some(({ severity }) => severity === "error") ? EXIT.findings : EXIT.clean;
}

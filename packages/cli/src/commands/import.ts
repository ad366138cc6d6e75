import { Command } from "commander";
import { withCompileOptions } from "../compile-options.ts";
import type { ImportCommandOptions } from "../import/run.ts";

export function importCommand(): Command {
  const command = new Command("import")
    .description("move the Skills and PromptModules of manifests or a chart into .adl sources")
    .option("--dry-run", "say what would be done, and write nothing")
    .option("--fragments", "make each block that several sources share an INCLUDE");
  return withCompileOptions(command, "files, folders or charts").action(
    async (paths: string[], options: ImportCommandOptions) =>
      (await import("../import/run.ts")).runImport(paths, options),
  );
}

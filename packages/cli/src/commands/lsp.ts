import { join } from "node:path";
import { Command, Option } from "commander";
import { version } from "../../../../package.json";

export function lspCommand(): Command {
  return new Command("lsp")
    .description("run the language server on standard input and output")
    .option("--stdio", "accepted for editors that pass it; there is no other transport")
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(async () => {
      const { startServer } = await import("@adl/lsp");
      startServer({ version, rulePages: join(__dirname, "rules") });
    });
}

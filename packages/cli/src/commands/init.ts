import { initProject, type InitOptions } from "@adl/workspace";
import { Command, Option } from "commander";
import { printNotes } from "../build/stops.ts";
import { openWorkspace } from "../inputs.ts";
import { escapeControls, printPieces } from "../output.ts";

export function initCommand(): Command {
  return new Command("init")
    .description("start a crew, or configure the project that is here")
    .option("--crew <name>", "the crew's name (default: that of the manifests here, or else the folder's)")
    .addOption(
      new Option("--agent-skill <folder>", "only install the skill for coding agents in this folder").conflicts("crew"),
    )
    .action((options: InitOptions) => {
      const { created, notes } = initProject(openWorkspace({}), options);
      printPieces(created.map((path) => `Created ${escapeControls(path)}\n`));
      printNotes(notes);
    });
}

import { readFileSync } from "node:fs";
import {
  absolutePath,
  isFolderAt,
  nothingFoundIn,
  Workspace,
  type Selection,
  type WorkspaceOptions,
} from "@adl/workspace";
import { Option } from "commander";
import { progressMeter } from "./output.ts";

export interface ConfigOption {
  readonly config?: string;
}

export function configOption(): Option {
  return new Option("--config <file>", "use this configuration instead of the nearest adl.config.json");
}

export function openWorkspace(
  { config }: ConfigOption,
  options: Partial<WorkspaceOptions> = {},
  verb = "Checking",
): Workspace {
  return new Workspace({
    cwd: process.cwd(),
    configPath: config,
    standardInput: () => readFileSync(0),
    onProgress: progressMeter(verb),
    ...options,
  });
}

/** What the paths of a command select. No path means the working directory, and `-` is standard input. */
export function selectInputs(workspace: Workspace, given: readonly string[], wholeProjects = false): Selection[] {
  const paths = given.length > 0 ? given.filter((path) => path !== "-") : ["."];
  const selections = workspace.select(paths, wholeProjects);
  if (given.includes("-")) selections.push(workspace.selectStream([workspace.readStandardInput()]));
  const folder = paths.find((path) => isFolderAt(workspace.fileSystem, absolutePath(workspace.cwd, path)));
  // A chart that holds only what the helm target wrote is ours, with nothing to report.
  const isEmpty = ({ paths: own, loaded }: Selection): boolean => own.length === 0 && !loaded?.discovery.generated.size;
  if (folder !== undefined && selections.every(isEmpty)) {
    throw nothingFoundIn(folder);
  }
  return selections;
}

import { Workspace } from "@adl/workspace";
import { Option } from "commander";
import { printAside, progressMeter, shownText } from "./output.ts";

export interface ConfigOption {
  readonly config?: string;
}

export function configOption(): Option {
  return new Option("--config <file>", "use this configuration instead of the nearest adl.config.json");
}

export interface StdinFilenameOption {
  readonly stdinFilename?: string;
}

export function stdinFilenameOption(): Option {
  return new Option("--stdin-filename <path>", "take standard input as the file at this path, which need not exist");
}

export function openWorkspace({ config }: ConfigOption): Workspace {
  const warn = (message: string): void => printAside(`note: ${shownText(message)}\n`);
  return new Workspace({ cwd: process.cwd(), configPath: config, progress: progressMeter, warn });
}

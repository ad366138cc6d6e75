import {
  Catalogue,
  describeConfigProblem,
  folderOf,
  parseConfig,
  readToolList,
  type Config,
  type Registry,
  type Tool,
} from "@adl/model";
import { UsageError } from "../files/errors.ts";
import type { FileSystem } from "../files/file-system.ts";
import { absolutePath, relativePath } from "../files/paths.ts";
import { readSourceFile } from "../files/read.ts";

/** A configuration file with the tool lists that it names. */
export interface Settings {
  readonly path: string | undefined;
  readonly folder: string | undefined;
  readonly config: Config;
  readonly catalogue: Catalogue;
  /** The files that were read for it. */
  readonly inputs: readonly string[];
  /** What is wrong with it. The rest is then empty, or lacks the tool list at fault. */
  readonly problem: string | undefined;
}

export const NO_SETTINGS: Settings = {
  path: undefined,
  folder: undefined,
  config: {},
  catalogue: new Catalogue(),
  inputs: [],
  problem: undefined,
};

/** Messages name files relative to `cwd`. */
export function loadSettings(
  { fileSystem, registry }: { readonly fileSystem: FileSystem; readonly registry: Registry },
  path: string,
  cwd: string,
): Settings {
  const folder = folderOf(path);
  const shown = relativePath(cwd, path);
  const inputs = [path];
  const { text, unreadable } = readSourceFile(fileSystem, path);
  const { config, problems } = parseConfig(text, registry);
  if (unreadable !== undefined || problems.length > 0) {
    const described = problems.map((problem) => describeConfigProblem(shown, text, problem)).join("\n");
    return {
      ...NO_SETTINGS,
      path,
      folder,
      inputs,
      problem: unreadable === undefined ? described : `${shown}: ${unreadable}`,
    };
  }
  let problem: string | undefined;
  const tools = Object.entries(config.tools ?? {}).flatMap(([server, listed]): Tool[] => {
    if (typeof listed !== "string") return readToolList(server, listed) ?? [];
    inputs.push(absolutePath(folder, listed));
    const list = readSourceFile(fileSystem, absolutePath(folder, listed));
    const found = readToolList(server, parseJson(list.text));
    if (!found)
      problem ??= `${shown}: tools.${server}: ${listed}: ${list.unreadable ?? "this is not an MCP tools/list result in JSON; adl tools saves one"}`;
    return found ?? [];
  });
  return { path, folder, config, catalogue: new Catalogue(tools), inputs, problem };
}

/** Nothing if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function requireSound({ problem }: Settings): void {
  if (problem !== undefined) throw new UsageError(problem);
}

import {
  Catalogue,
  describeConfigProblem,
  findPackage,
  folderOf,
  packageAround,
  parseConfig,
  readToolList,
  type Config,
  type Registry,
  type Tool,
} from "@adl/model";
import { asRecord } from "@adl/util";
import { UsageError } from "../files/errors.ts";
import type { FileSystem } from "../files/file-system.ts";
import { absolutePath, relativePath } from "../files/paths.ts";
import { parseJson, readSourceFile } from "../files/read.ts";

export { parseJson };

/** A configuration file with the tool lists that it names. */
export interface Settings {
  readonly path: string | undefined;
  readonly folder: string | undefined;
  readonly config: Config;
  readonly catalogue: Catalogue;
  /** The folders that `sources` lists, those of packages among them. */
  readonly sources: readonly string[];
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
  sources: [],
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
  const exists = (at: string): boolean => fileSystem.stat(at) !== undefined;
  const sources = (config.sources ?? []).map((written) => {
    const own = absolutePath(folder, written);
    const installed = exists(own) ? undefined : findPackage(exists, folder, written);
    const found = installed ? absolutePath(installed.folder, installed.subpath) : own;
    const declared = asRecord(parseJson(readSourceFile(fileSystem, `${folder}/package.json`).text));
    const isDeclared = [declared?.dependencies, declared?.devDependencies].some(
      (each) => asRecord(each)?.[written.split("/")[0] ?? ""],
    );
    if (!/^@|node_modules/.test(written) && !installed && !isDeclared) return found;
    inputs.push(`${packageAround(folder, found) ?? `${folder}/node_modules/${written}`}/package.json`);
    // Or the next build would take the package's skills out of the output.
    if (!exists(found)) problem ??= `${shown}: sources: ${written} is not installed; run npm install`;
    return found;
  });
  return { path, folder, config, catalogue: new Catalogue(tools), sources, inputs, problem };
}

export function requireSound({ problem }: Settings): void {
  if (problem !== undefined) throw new UsageError(problem);
}

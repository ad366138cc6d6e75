// `adl init`: a whole crew where there is no project yet, or else a configuration that fits the project.

import { starterNameProblem } from "@adl/hosts";
import { fileNameOf, folderOf, listOf, quote } from "@adl/model";
import { asRecord } from "@adl/util";
import { UsageError } from "../files/errors.ts";
import { absolutePath, childOf, relativePath } from "../files/paths.ts";
import { decodeSource } from "../files/read.ts";
import { configPathOf, isChartFolder, projectRootOf } from "../projects/scope.ts";
import type { Workspace } from "../projects/workspace.ts";
import { crewNamesIn } from "./crew-names.ts";

import agentSkill from "./agent-skill.json";

export interface InitOptions {
  readonly crew?: string;
  /** A coding agent's folder of skills. Only the skill for writing ADL is written, into it. */
  readonly agentSkill?: string;
}

export interface InitOutcome {
  /** From the working directory. */
  readonly created: readonly string[];
  readonly notes: readonly string[];
}

const CONFIGURATION = "adl.config.json";

/** Never overwrites. */
export function initProject(workspace: Workspace, { crew, agentSkill: folder }: InitOptions): InitOutcome {
  if (folder !== undefined)
    return createAll(
      workspace,
      Object.entries<string>(agentSkill).map(([path, text]) => [`${folder}/${path}`, text]),
    );
  const { cwd, fileSystem, options } = workspace;
  const problem = crew === undefined ? undefined : starterNameProblem(crew);
  if (problem !== undefined) throw new UsageError(problem);
  const existing = configPathOf(fileSystem, cwd);
  if (existing !== undefined)
    return {
      created: [],
      notes: [`${relativePath(cwd, existing)} already configures this folder, and was left as it is`],
    };
  const { root } = projectRootOf(fileSystem, cwd, [cwd]);
  if (root !== cwd && isChartFolder(fileSystem, root))
    throw new UsageError(`this folder is part of the chart in ${relativePath(cwd, root)}; run adl init there`);

  const selections = workspace.select([]).filter(({ paths }) => paths.length > 0);
  const isNew = !isChartFolder(fileSystem, cwd) && selections.length === 0;
  const named = [
    ...new Set(selections.flatMap(({ loaded, paths }) => (loaded ? crewNamesIn(loaded, [], new Set(paths)) : []))),
  ];
  const name = crew ?? crewOfFolder(cwd);
  const starter = isNew
    ? [...options.registry.targets.values()].find((target) => target.starterCrew)?.starterCrew?.(name)
    : undefined;
  const tools = isNew ? [] : savedToolLists(workspace);
  const config = {
    crew: isNew ? name : (crew ?? (named.length === 1 ? named[0] : undefined)),
    tools: tools.length > 0 ? Object.fromEntries(tools) : undefined,
  };
  const files = Object.entries({ ...starter, [CONFIGURATION]: `${JSON.stringify(config, undefined, 2)}\n` });
  const notes =
    crew === undefined && named.length > 1
      ? [`the crews here are ${listOf(named.map(quote), "and", 4)}, so each source must name its own`]
      : [];
  return { ...createAll(workspace, files), notes };
}

export function crewOfFolder(folder: string): string {
  return starterNameProblem(fileNameOf(folder)) === undefined ? fileNameOf(folder) : "my-crew";
}

export function createAll({ cwd, fileSystem }: Workspace, files: readonly [path: string, text: string][]): InitOutcome {
  for (const [path] of files)
    if (fileSystem.lstat(absolutePath(cwd, path)))
      throw new UsageError(`${path} already exists, so nothing was written`);
  for (const [path] of files) fileSystem.makeFolder(folderOf(absolutePath(cwd, path)));
  for (const [path, text] of files) fileSystem.createFile(absolutePath(cwd, path), text);
  return { created: files.map(([path]) => path), notes: [] };
}

/** The answers to `tools/list` in the working directory and the folders directly in it, each named after its file. */
function savedToolLists({ cwd, fileSystem }: Workspace): [server: string, path: string][] {
  const folders = fileSystem.list(cwd).filter(({ name, type }) => type === "folder" && !name.startsWith("."));
  return [cwd, ...folders.map(({ name }) => childOf(cwd, name))].flatMap((folder) =>
    fileSystem.list(folder).flatMap(({ name, type }): [string, string][] => {
      const path = childOf(folder, name);
      const isList =
        type === "file" &&
        name.endsWith(".json") &&
        isToolList(decodeSource(path, fileSystem.readBytes(path), "file").text);
      return isList ? [[name.slice(0, -".json".length), relativePath(cwd, path)]] : [];
    }),
  );
}

function isToolList(text: string): boolean {
  try {
    const tools = asRecord(JSON.parse(text))?.tools;
    return Array.isArray(tools) && tools.length > 0 && tools.every((tool) => asRecord(tool)?.inputSchema !== undefined);
  } catch {
    return false;
  }
}

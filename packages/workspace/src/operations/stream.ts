// `adl build -o -`: one text for the program that deploys it.

import { listOf } from "@adl/model";
import { UsageError } from "../files/errors.ts";
import type { Workspace } from "../projects/workspace.ts";
import type { BuildRequest } from "./build.ts";
import { blockersOf, compileLoaded, mirrorsAmong, type BuildRefused } from "./compile.ts";
import { errorsIn, loadCrews, type Blocked } from "./inputs.ts";

export interface BuiltStream {
  readonly text: string;
  readonly notes: readonly string[];
}

export async function buildStream(
  workspace: Workspace,
  paths: readonly string[],
  request: BuildRequest,
): Promise<BuiltStream | Blocked | BuildRefused> {
  if (request.check) throw new UsageError("--check compares a folder, so it cannot go with -o -");
  const streaming = [...workspace.options.registry.targets.values()].flatMap((each) =>
    each.hasStream ? each.name : [],
  );
  const [target = "", ...others] = new Set([request.target ?? streaming.slice(0, 1)].flat());
  if (others.length > 0) throw new UsageError("-o - prints one target; give --target once");
  if (!streaming.includes(target))
    throw new UsageError(
      `the ${target} target has no stream to print; give -o a folder, or use --target ${listOf(streaming)}`,
    );
  const options = { ...request, target };
  const loaded = await loadCrews(workspace, paths, options, "deployment");
  const mirrors = mirrorsAmong(loaded, options);
  if (mirrors.length > 0) return { problems: mirrors, notes: loaded.notes };
  const copied = loaded.crews.flatMap(({ surroundings, others }) => [
    ...surroundings.filter(({ kind }) => kind === "crew"),
    ...others,
  ]);
  const blockers = blockersOf(loaded, target);
  const errors = blockers.length > 0 ? blockers : errorsIn(loaded, copied);
  if (errors.length > 0) return { errors, notes: loaded.notes };
  const { files, notes, problems } = compileLoaded(loaded, options, { asStream: true });
  if (problems.length > 0) return { problems, notes: loaded.notes };
  if (files.length === 0)
    throw new UsageError([`the inputs hold nothing for the ${target} target`, ...notes].join("\n"));
  const text = files.map(({ read }) => new TextDecoder().decode(read()));
  return { text: text.join(""), notes: [...loaded.notes, ...notes] };
}

// Which targets a build is for, and into which folders each goes.

import { appendTo } from "@adl/util";
import { UsageError } from "../files/errors.ts";
import { absolutePath } from "../files/paths.ts";
import { filePathsAmong, type Workspace } from "../projects/workspace.ts";

export interface DestinationRequest {
  /** The default is the configuration's `targets`, or else the first host's. */
  readonly target?: string | readonly string[] | undefined;
  /** The default is a target's folders in the configuration, or else `build/adl/<target>`. */
  readonly out?: string | undefined;
}

/** The targets of each output folder, by its absolute path. */
export function destinationsOf(
  workspace: Workspace,
  paths: readonly string[],
  { target = [], out }: DestinationRequest,
): Map<string, string[]> {
  if (out === "") throw new UsageError("-o needs a folder; for the working directory, write -o .");
  const asked = [target].flat();
  const configured =
    asked.length > 0 && out !== undefined ? new Map<string, string[]>() : configuredFolders(workspace, paths);
  const [first = ""] = workspace.options.registry.targets.keys();
  const targets = asked.length > 0 ? asked : configured.size > 0 ? configured.keys() : [first];
  const destinations = new Map<string, string[]>();
  for (const name of new Set(targets)) {
    const folders = (out === undefined && configured.get(name)) || [workspace.resolve(out ?? `build/adl/${name}`)];
    for (const folder of new Set(folders)) appendTo(destinations, folder, name);
  }
  return destinations;
}

function configuredFolders(workspace: Workspace, paths: readonly string[]): Map<string, string[]> {
  const starts = filePathsAmong(paths).map((path) => workspace.resolve(path));
  const all = new Set((starts.length > 0 ? starts : [workspace.cwd]).map((start) => workspace.settingsOf(start)));
  const listing = [...all].find(({ config }) => config.targets);
  if (!listing) return new Map();
  if (all.size > 1)
    throw new UsageError(
      "the paths do not share the configuration that lists targets; build each project on its own, or give --target and -o",
    );
  const from = listing.folder ?? workspace.cwd;
  return new Map(
    Object.entries(listing.config.targets ?? {}).flatMap(([name, folders]) =>
      folders ? [[name, [folders].flat().map((folder) => absolutePath(from, folder))] as const] : [],
    ),
  );
}

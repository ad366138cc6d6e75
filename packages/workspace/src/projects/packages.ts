// Other people's sources in a project: npm packages and git submodules. They are read and shipped, and never changed.

import { folderOf, isWithin, packageAround } from "@adl/model";
import { getOrCompute } from "@adl/util";
import type { Workspace } from "./workspace.ts";

/** A submodule is for a command that is run inside it, or is given a path in it, to change. */
export function vendoredTest(workspace: Workspace, given: readonly string[]): (path: string) => boolean {
  const { cwd, fileSystem } = workspace;
  const starts = [cwd, ...given.map((path) => workspace.resolve(path))];
  const known = new Map<string, boolean>();
  const isInSubmodule = (folder: string): boolean =>
    getOrCompute(
      known,
      folder,
      () =>
        !starts.some((start) => isWithin(folder, start)) &&
        folder !== "" &&
        (fileSystem.stat(`${folder}/.git`)?.type === "file" || isInSubmodule(folderOf(folder))),
    );
  return (path) => packageAround(cwd, path) !== undefined || isInSubmodule(folderOf(path));
}

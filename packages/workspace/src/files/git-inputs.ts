// The files that git decides by, outside the working tree. An editor watches them to know when its answers change.

import { isFolderAt, type FileSystem } from "./file-system.ts";
import { GitError, runGit } from "./git.ts";
import { absolutePath, childOf } from "./paths.ts";

const INPUTS = ["index", "info/exclude"];

/** The index and the list of local exclusions. A submodule or a second working tree keeps them elsewhere. */
export function gitInputsOf(fileSystem: FileSystem, top: string): string[] {
  const usual = childOf(top, ".git");
  if (isFolderAt(fileSystem, usual)) return INPUTS.map((name) => `${usual}/${name}`);
  try {
    const paths = runGit(top, ["rev-parse", ...INPUTS.flatMap((name) => ["--git-path", name])]).toString();
    return paths
      .trimEnd()
      .split("\n")
      .map((path) => absolutePath(top, path));
  } catch (error) {
    if (error instanceof GitError) return [];
    throw error;
  }
}

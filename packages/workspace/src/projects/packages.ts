// Other people's sources in a project: npm packages and git submodules. They are read and shipped, and never changed.

import { folderOf, isWithin } from "@adl/model";
import { ancestorsOf } from "../files/paths.ts";
import type { LoadedProject } from "./loaded-project.ts";

/** A submodule is its own project's to change: one whose root is in it. */
export function isVendored({ root, fileSystem }: LoadedProject, path: string): boolean {
  const folders = [...ancestorsOf(folderOf(path))].filter((folder) => !isWithin(folder, root));
  return folders.some((folder) => folder.endsWith("/node_modules") || fileSystem.stat(`${folder}/.git`)?.type === "file");
}

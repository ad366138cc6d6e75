import { absolutePath, nodeFileSystem, reasonOf, UsageError } from "@adl/workspace";

/** Writes a file that the user named, and the folders that it needs. */
export function saveFile(name: string, text: string): void {
  try {
    nodeFileSystem.makeFolder(absolutePath(name, ".."));
    nodeFileSystem.replaceFile(absolutePath(name), text);
  } catch (error) {
    throw new UsageError(`cannot write ${name}: ${reasonOf(error)}`);
  }
}

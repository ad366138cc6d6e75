import { importPaths, type ImportReport, type ImportRequest } from "@adl/workspace";
import { unlessBlocked, workspaceFor, type ProjectOptions } from "./service.ts";

/**
 * Does what `adl import` does. Rejects with a `CompileError` if errors keep the project from being built, and with a
 * `UsageError` if it cannot be rendered or written. Nothing is changed then.
 */
export async function importManifests(
  paths: readonly string[] = ["."],
  options: ImportRequest & ProjectOptions = {},
): Promise<ImportReport> {
  const workspace = workspaceFor(options);
  return unlessBlocked(await importPaths(workspace, paths, options), workspace);
}

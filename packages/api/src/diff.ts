import { diffPaths, type InputOptions, type PromptDiff } from "@adl/workspace";
import { unlessBlocked, workspaceFor, type ProjectOptions } from "./service.ts";

/** As the flags of `adl diff`. */
export interface DiffOptions extends ProjectOptions, InputOptions {}

/**
 * What `adl diff --format json` prints. Rejects with a `CompileError` if the working tree has a document that cannot
 * be read, and with a `UsageError` if the revision or a path is missing, or a chart does not render.
 */
export async function diff(
  base: string,
  paths: readonly string[] = ["."],
  options: DiffOptions = {},
): Promise<PromptDiff> {
  const workspace = workspaceFor(options);
  return unlessBlocked(await diffPaths(workspace, base, paths, options), workspace).diff;
}

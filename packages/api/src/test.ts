import { testSelection, type SelectionReport, type SelectionRequest } from "@adl/workspace";
import { unlessBlocked, workspaceFor, type ProjectOptions } from "./service.ts";

/** As the flags of `adl test`. Nothing is taken from the environment. */
export interface TestOptions extends ProjectOptions, SelectionRequest {}

/** What `adl test --format json` prints. Rejects as `compile` does; a request that fails is an error in the report. */
export async function test(paths: readonly string[], options: TestOptions): Promise<SelectionReport> {
  const workspace = workspaceFor(options);
  return unlessBlocked(await testSelection(workspace, paths, options), workspace).report;
}

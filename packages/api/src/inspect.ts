import { inspectPaths, type Inspection, type InspectRequest } from "@adl/workspace";
import { workspaceFor, type ProjectOptions } from "./service.ts";

export type { Inspection };

/** What `adl inspect --format json` prints. Throws as `check` does, and for an agent that is not there. */
export function inspect(paths: readonly string[] = ["."], options: ProjectOptions & InspectRequest = {}): Inspection {
  return inspectPaths(workspaceFor(options), paths, options);
}

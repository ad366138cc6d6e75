import { initProject, type InitOptions, type InitOutcome } from "@adl/workspace";
import { workspaceFor, type ProjectOptions } from "./service.ts";

/** Does what `adl init` does. Throws a `UsageError` for a bad name, or a file that is in the way. */
export function init(options: InitOptions & Pick<ProjectOptions, "cwd"> = {}): InitOutcome {
  return initProject(workspaceFor(options), options);
}

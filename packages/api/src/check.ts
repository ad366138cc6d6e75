import { isAtLeast, type Severity } from "@adl/model";
import { checkPaths, countRules, SourceMap, summarize, type LocatedDiagnostic, type Summary } from "@adl/workspace";
import { workspaceFor, type ProjectOptions } from "./service.ts";

export interface CheckOptions extends ProjectOptions {
  /** The lowest level to report. The default is `warning`. */
  readonly severity?: Severity;
}

export interface CheckResult {
  readonly diagnostics: readonly LocatedDiagnostic[];
  readonly summary: Summary;
}

/** What `adl check --format json` prints. Throws a `UsageError` for a missing path, an empty folder or a bad configuration. */
export function check(paths: readonly string[] = ["."], options: CheckOptions = {}): CheckResult {
  const { severity = "warning" } = options;
  const workspace = workspaceFor(options);
  const checked = checkPaths(workspace, paths, { severity });
  const diagnostics = checked.diagnostics.filter((found) => isAtLeast(found.severity, severity));
  const sourceMap = new SourceMap(workspace.cwd);
  return {
    diagnostics: diagnostics.map((found) => sourceMap.locate(found)),
    summary: { ...summarize(diagnostics, checked.paths.size), rules: countRules(checked) },
  };
}

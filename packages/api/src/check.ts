import { isAtLeast, type Severity } from "@adl/model";
import { checkPaths, SourceMap, summarize, Workspace, type LocatedDiagnostic, type Summary } from "@adl/workspace";

export interface ProjectOptions {
  /** What paths are relative to, both given and reported. The default is the working directory. */
  readonly cwd?: string;
  /** A configuration to use instead of the nearest adl.config.json. */
  readonly config?: string;
}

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
  const { cwd = process.cwd(), config, severity = "warning" } = options;
  const workspace = new Workspace({ cwd, configPath: config });
  const checked = checkPaths(workspace, paths, { severity });
  const diagnostics = checked.diagnostics.filter((found) => isAtLeast(found.severity, severity));
  const sourceMap = new SourceMap(workspace.cwd);
  return {
    diagnostics: diagnostics.map((found) => sourceMap.locate(found)),
    summary: summarize(diagnostics, checked.paths.size),
  };
}

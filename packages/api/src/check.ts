import { isAtLeast, type Severity } from "@adl/model";
import {
  checkPaths,
  checkRendered,
  countRules,
  SourceMap,
  summarize,
  type CheckOutcome,
  type InputOptions,
  type LocatedDiagnostic,
  type Summary,
  type Workspace,
} from "@adl/workspace";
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
  const workspace = workspaceFor(options);
  return resultOf(checkPaths(workspace, paths, { severity: options.severity }), workspace, options);
}

/** The same for what Helm renders with these values, as `adl check -f` and `--set` do. */
export async function checkChart(
  paths: readonly string[] = ["."],
  options: CheckOptions & Omit<InputOptions, "crew"> = {},
): Promise<CheckResult> {
  const workspace = workspaceFor(options);
  return resultOf(await checkRendered(workspace, paths, options), workspace, options);
}

function resultOf(checked: CheckOutcome, workspace: Workspace, { severity = "warning" }: CheckOptions): CheckResult {
  const diagnostics = checked.diagnostics.filter((found) => isAtLeast(found.severity, severity));
  const sourceMap = new SourceMap(workspace.cwd);
  return {
    diagnostics: diagnostics.map((found) => sourceMap.locate(found)),
    summary: { ...summarize(diagnostics, checked.paths.size), rules: countRules(checked) },
  };
}

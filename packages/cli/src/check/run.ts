// Runs `adl check`: the fixes and the baseline if they are asked for, then the report and the exit code.

import { isAtLeast, type Severity } from "@adl/model";
import {
  Baseline,
  checkPaths,
  checkRendered,
  countRules,
  fixPaths,
  pipedFile,
  summarize,
  UsageError,
  type CheckOutcome,
  type InputOptions,
  type Workspace,
} from "@adl/workspace";
import { printNotes } from "../build/stops.ts";
import { openWorkspace, type ConfigOption, type StdinFilenameOption } from "../inputs.ts";
import { EXIT, printAside, printPieces } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { REPORTERS } from "../reports/reporters.ts";

export interface CheckOptions extends ConfigOption, StdinFilenameOption, InputOptions {
  readonly format: keyof typeof REPORTERS;
  readonly severity: Severity;
  readonly maxWarnings?: number;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
  readonly wholeProjects?: boolean;
  readonly staged?: boolean;
}

export async function check(given: readonly string[], options: CheckOptions): Promise<void> {
  refuseOddOptions(options);
  const opened = openWorkspace(options);
  const piped = options.stdinFilename === undefined ? undefined : pipedFile(opened, options.stdinFilename, given);
  const workspace = piped?.workspace ?? opened;
  const paths = piped ? [piped.path] : given;
  const { cwd } = workspace;
  const baseline =
    options.baseline === undefined
      ? undefined
      : new Baseline(workspace, options.baseline, options.updateBaseline === true);
  const rendered =
    (options.values ?? options.set ?? options.namespace) && (await checkRendered(workspace, paths, options));
  if (rendered) printNotes(rendered.notes);
  const checked = rendered || (options.fix ? fix : checkPaths)(workspace, paths, options);
  if (options.updateBaseline) {
    baseline?.update(checked);
    printAside(`Recorded ${counted(checked.diagnostics.length, "finding")} in the baseline.\n`);
  }

  const fresh = baseline?.newAmong(checked) ?? checked.diagnostics;
  const diagnostics = fresh.filter(({ severity }) => isAtLeast(severity, options.severity));
  const summary = { ...summarize(diagnostics, checked.paths.size), rules: countRules(checked) };
  const reporter = REPORTERS[options.format];
  printPieces(reporter({ diagnostics, summary, baselined: checked.diagnostics.length - fresh.length, cwd }));

  const { maxWarnings = Infinity } = options;
  const { warnings } = summarize(fresh, 0);
  if (warnings > maxWarnings) printAside(`Found ${counted(warnings, "warning")}; --max-warnings is ${maxWarnings}.\n`);
  process.exitCode = summary.errors > 0 || warnings > maxWarnings ? EXIT.findings : EXIT.clean;
}

function refuseOddOptions(options: CheckOptions): void {
  if (options.unsafeFixes && !options.fix) throw new UsageError("--unsafe-fixes needs --fix");
  if (options.updateBaseline && options.baseline === undefined)
    throw new UsageError("--update-baseline needs --baseline FILE");
}

function fix(workspace: Workspace, paths: readonly string[], options: CheckOptions): CheckOutcome {
  const outcome = fixPaths(workspace, paths, { ...options, safety: options.unsafeFixes ? "unsafe" : "safe" });
  const { fixes, fixedFiles } = outcome;
  if (fixes > 0) printAside(`Applied ${counted(fixes, "fix", "fixes")} in ${counted(fixedFiles, "file")}.\n`);
  return outcome;
}

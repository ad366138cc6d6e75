import { isAtLeast, settleFixes, type Diagnostic, type Severity, type SourceFile } from "@adl/checker";
import { absolutePath, diagnosticsOf, selectedPaths, summarize, UsageError } from "@adl/workspace";
import { openWorkspace, selectInputs, type ConfigOption } from "../inputs.ts";
import { EXIT, printAside, printPieces } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { REPORTERS } from "../reports/report.ts";
import { rewriteAll } from "../save.ts";
import { Baseline } from "./baseline.ts";

export interface CheckOptions extends ConfigOption {
  readonly format: keyof typeof REPORTERS;
  readonly severity: Severity;
  readonly maxWarnings?: number;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
  readonly wholeProjects?: boolean;
}

interface Checked {
  readonly diagnostics: readonly Diagnostic[];
  readonly paths: ReadonlySet<string>;
}

export function check(paths: readonly string[], options: CheckOptions): void {
  refuseOddOptions(paths, options);
  const cwd = absolutePath(process.cwd());
  const baseline =
    options.baseline === undefined ? undefined : new Baseline(options.baseline, cwd, options.updateBaseline === true);
  const checked = options.fix ? checkAndFix(paths, options, cwd) : checkOnce(paths, options);
  if (options.updateBaseline) {
    baseline?.update(checked.diagnostics, checked.paths);
    printAside(`Recorded ${counted(checked.diagnostics.length, "finding")} in the baseline.\n`);
  }

  const fresh = baseline?.newAmong(checked.diagnostics) ?? checked.diagnostics;
  const diagnostics = fresh.filter(({ severity }) => isAtLeast(severity, options.severity));
  const summary = summarize(diagnostics, checked.paths.size);
  const reporter = REPORTERS[options.format];
  printPieces(reporter({ diagnostics, summary, baselined: checked.diagnostics.length - fresh.length, cwd }));

  const { maxWarnings = Infinity } = options;
  const { warnings } = summarize(fresh, 0);
  if (warnings > maxWarnings) printAside(`Found ${counted(warnings, "warning")}; --max-warnings is ${maxWarnings}.\n`);
  process.exitCode = summary.errors > 0 || warnings > maxWarnings ? EXIT.findings : EXIT.clean;
}

function refuseOddOptions(paths: readonly string[], options: CheckOptions): void {
  if (options.unsafeFixes && !options.fix) throw new UsageError("--unsafe-fixes needs --fix");
  if (options.fix && paths.includes("-")) throw new UsageError("--fix changes files, so it cannot take standard input");
  if (options.updateBaseline && options.baseline === undefined)
    throw new UsageError("--update-baseline needs --baseline FILE");
}

/** Warnings are kept even under `--severity error`, since `--max-warnings` and the baseline count them. */
function checkOnce(paths: readonly string[], options: CheckOptions, replaced: readonly SourceFile[] = []): Checked {
  const byPath = new Map(replaced.map((file) => [file.path, file]));
  const workspace = openWorkspace(options, {
    onlyReports: true,
    buffers: byPath,
  });
  const selections = selectInputs(workspace, paths, options.wholeProjects);
  return {
    diagnostics: diagnosticsOf(selections).filter(({ severity }) => severity !== "info" || options.severity === "info"),
    paths: selectedPaths(selections),
  };
}

function checkAndFix(paths: readonly string[], options: CheckOptions, cwd: string): Checked {
  let checkedPaths: ReadonlySet<string> = new Set();
  const { files, diagnostics } = settleFixes(
    (replaced) => {
      const checked = checkOnce(paths, options, replaced);
      checkedPaths = checked.paths;
      return checked.diagnostics.map((found) =>
        isAtLeast(found.severity, options.severity) ? found : { ...found, fix: undefined },
      );
    },
    options.unsafeFixes ? "unsafe" : "safe",
  );
  rewriteAll(
    files.map(({ before, after }) => ({ file: before, text: after.text })),
    cwd,
  );
  const fixes = files.reduce((sum, file) => sum + file.fixes, 0);
  if (fixes > 0) printAside(`Applied ${counted(fixes, "fix", "fixes")} in ${counted(files.length, "file")}.\n`);
  return { diagnostics, paths: checkedPaths };
}

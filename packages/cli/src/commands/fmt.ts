import { compareText, formatFile, isMalformed, redactSecrets, type Diagnostic, type FileSummary } from "@adl/checker";
import { applyEdits } from "@adl/parser";
import { encodeSource, relativePath, selectedPaths, UsageError } from "@adl/workspace";
import { Command } from "commander";
import { configOption, openWorkspace, selectInputs, type ConfigOption } from "../inputs.ts";
import { escapeControls, EXIT, print, printAside, printPieces, usesColour } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { prettyDiagnostics } from "../reports/pretty.ts";
import { rewriteAll, type Rewrite } from "../save.ts";

interface FmtOptions extends ConfigOption {
  readonly check?: boolean;
}

/** Neither is set for a file that is already formatted. */
interface Outcome {
  readonly rewrite?: Rewrite;
  readonly problem?: Diagnostic;
}

export function fmtCommand(): Command {
  return new Command("fmt")
    .description("give the whitespace in ADL one spelling")
    .argument("[paths...]", "files or folders, or - to format YAML from standard input to standard output")
    .option("--check", "change nothing, and fail if a file is not formatted")
    .addOption(configOption())
    .action(fmt);
}

function fmt(paths: string[], options: FmtOptions): void {
  const isFilter = paths.includes("-");
  if (isFilter && paths.length > 1) throw new UsageError("give either - or paths, not both");
  const outcomes = new Map<string, Outcome>();
  const inspect = (summary: FileSummary): void => void outcomes.set(summary.file.path, outcomeOf(summary));
  const workspace = openWorkspace(options, { inspect }, "Formatting");
  const { cwd } = workspace;
  const stdin = isFilter ? workspace.readStandardInput() : undefined;
  const selections = stdin ? [workspace.selectStream([stdin])] : selectInputs(workspace, paths);
  const selected = [...selectedPaths(selections)].sort(compareText).map((path) => outcomes.get(path));
  const rewrites = selected.flatMap((outcome) => outcome?.rewrite ?? []);
  const problems = selected.flatMap((outcome) => outcome?.problem ?? []);
  if (problems.length > 0) {
    printAside(
      `${prettyDiagnostics(problems, cwd, usesColour("stderr"))}Skipped ${counted(problems.length, "broken file")}.\n`,
    );
  }
  process.exitCode = problems.length > 0 || (options.check && rewrites.length > 0) ? EXIT.findings : EXIT.clean;
  if (stdin && !options.check) {
    if (stdin.unreadable === undefined) print(encodeSource(stdin, rewrites[0]?.text ?? stdin.text));
    return;
  }
  if (!options.check) rewriteAll(rewrites, cwd);
  const verb = options.check ? "Would format" : "Formatted";
  printPieces(rewrites.map(({ file }) => `${verb} ${escapeControls(relativePath(cwd, file.path))}\n`));
  print(
    `${counted(selected.length - problems.length - rewrites.length, "file")} already formatted, ${rewrites.length} ${options.check ? "not" : "changed"}.\n`,
  );
}

function outcomeOf(summary: FileSummary): Outcome {
  const { file, findings } = summary;
  const broken = findings.find(isMalformed);
  // These findings come before configuration and redaction, and YAML's messages may quote the file.
  if (broken) return { problem: { ...broken, severity: "error", message: redactSecrets(broken.message) } };
  const edits = formatFile(summary);
  return edits.length > 0 ? { rewrite: { file, text: applyEdits(file.text, edits) } } : {};
}

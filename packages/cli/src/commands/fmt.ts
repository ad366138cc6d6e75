import { compareText, formatFile, isMalformed, redactSecrets, type Diagnostic, type FileSummary } from "@adl/checker";
import { applyEdits } from "@adl/parser";
import { encodeSource, relativePath, UsageError, type Selection } from "@adl/workspace";
import { Command } from "commander";
import { configOption, openWorkspace, selectInputs, type ConfigOption } from "../inputs.ts";
import { escapeControls, EXIT, print, printAside, printPieces, progressMeter, usesColour } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { prettyDiagnostics } from "../reports/pretty.ts";
import { rewriteAll, type Rewrite } from "../save.ts";

interface FmtOptions extends ConfigOption {
  readonly check?: boolean;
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
  const workspace = openWorkspace(options);
  const { cwd } = workspace;
  const stdin = isFilter ? workspace.readStandardInput() : undefined;
  const { rewrites, problems, total } = formatAll(
    stdin ? [workspace.selectStream([stdin])] : selectInputs(workspace, paths),
  );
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
    `${counted(total - rewrites.length, "file")} already formatted, ${rewrites.length} ${options.check ? "not" : "changed"}.\n`,
  );
}

/** `total` counts the files that could be formatted. */
function formatAll(selections: readonly Selection[]): { rewrites: Rewrite[]; problems: Diagnostic[]; total: number } {
  const projects = new Map(selections.flatMap(({ project, paths }) => paths.map((path) => [path, project] as const)));
  const progress = progressMeter("Formatting");
  const rewrites: Rewrite[] = [];
  const problems: Diagnostic[] = [];
  for (const [index, path] of [...projects.keys()].sort(compareText).entries()) {
    const summary = projects.get(path)?.syntaxOf(path) as FileSummary;
    const { file, findings } = summary;
    const broken = findings.find(isMalformed);
    // These findings come before configuration and redaction, and YAML's messages may quote the file.
    if (broken) problems.push({ ...broken, severity: "error", message: redactSecrets(broken.message) });
    const edits = formatFile(summary);
    if (edits.length > 0) rewrites.push({ file, text: applyEdits(file.text, edits) });
    progress?.(index + 1, projects.size);
  }
  return { rewrites, problems, total: projects.size - problems.length };
}

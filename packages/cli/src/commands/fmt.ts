import { encodeSource, formatPaths, formatStream, pipedFile, relativePath, UsageError } from "@adl/workspace";
import { Command } from "commander";
import {
  configOption,
  openWorkspace,
  stdinFilenameOption,
  type ConfigOption,
  type StdinFilenameOption,
} from "../inputs.ts";
import { escapeControls, EXIT, print, printAside, printPieces, usesColour } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { prettyDiagnostics } from "../reports/pretty.ts";

interface FmtOptions extends ConfigOption, StdinFilenameOption {
  readonly check?: boolean;
}

export function fmtCommand(): Command {
  return new Command("fmt")
    .description("give the whitespace in ADL one spelling")
    .argument("[paths...]", "files or folders, or - to format YAML from standard input to standard output")
    .option("--check", "change nothing, and fail if a file is not formatted")
    .addOption(stdinFilenameOption())
    .addOption(configOption())
    .action(fmt);
}

function fmt(paths: string[], options: FmtOptions): void {
  const isFilter = paths.includes("-");
  if (isFilter && paths.length > 1) throw new UsageError("give either - or paths, not both");
  const workspace = openWorkspace(options);
  const { cwd } = workspace;
  const piped = options.stdinFilename === undefined ? undefined : pipedFile(workspace, options.stdinFilename, paths);
  const stdin = isFilter && !piped ? workspace.readStandardInput() : undefined;
  const { rewrites, problems, unchanged } = stdin
    ? formatStream(workspace, stdin)
    : formatPaths(piped?.workspace ?? workspace, piped ? [piped.path] : paths);
  if (problems.length > 0) {
    printAside(
      `${prettyDiagnostics(problems, cwd, usesColour("stderr"))}Skipped ${counted(problems.length, "broken file")}.\n`,
    );
  }
  process.exitCode = problems.length > 0 || (options.check && rewrites.length > 0) ? EXIT.findings : EXIT.clean;
  if (piped && !options.check) {
    const [rewrite] = rewrites;
    print(rewrite ? encodeSource(rewrite.file, rewrite.text) : piped.bytes);
    return;
  }
  if (stdin && !options.check) {
    if (stdin.unreadable === undefined) print(encodeSource(stdin, rewrites[0]?.text ?? stdin.text));
    return;
  }
  if (!options.check) workspace.rewrite(rewrites);
  const verb = options.check ? "Would format" : "Formatted";
  printPieces(rewrites.map(({ file }) => `${verb} ${escapeControls(relativePath(cwd, file.path))}\n`));
  print(`${counted(unchanged, "file")} already formatted, ${rewrites.length} ${options.check ? "not" : "changed"}.\n`);
}

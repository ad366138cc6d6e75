import { listOf, type Problem } from "@adl/model";
import {
  absolutePath,
  blockersOf,
  CHART_FILE,
  childOf,
  compileLoaded,
  isChart,
  reasonOf,
  relativePath,
  rendersCharts,
  statOf,
  UsageError,
  type TargetOptions,
} from "@adl/workspace";
import type { ConfigOption } from "../inputs.ts";
import { EXIT, printAside, printError, printPieces, shownText, usesColour } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { prettyProblems } from "../reports/pretty.ts";
import { applyBuild } from "./apply.ts";
import { loadInputs, stopsAt } from "./load.ts";
import { planBuild, type Output, type Plan } from "./plan.ts";
import { OutputRecord, type Entry } from "./record.ts";

export interface BuildCommandOptions extends TargetOptions, ConfigOption {
  readonly out?: string;
  readonly check?: boolean;
}

const NOT_WRITTEN = "nothing was written";

export async function build(paths: readonly string[], options: BuildCommandOptions): Promise<void> {
  const { target } = options;
  if (options.out === "") throw new UsageError("-o needs a folder; for the working directory, write -o .");
  const loaded = await loadInputs(paths, options, rendersCharts(target));
  const { cwd, crews } = loaded;
  if (loaded.inputs.every((input) => input.paths.length === 0 && !input.unrendered)) {
    printLines(["Nothing to build: these files hold no skill, module or agent."]);
    return;
  }
  const folder = absolutePath(cwd, options.out ?? `build/adl/${target}`);
  const shown = relativePath(cwd, folder);
  if (statOf(folder)?.isDirectory() === false) throw new UsageError(`cannot build into ${shown}: it is not a folder`);
  // With a damaged record the earlier output is taken for input, so that comes before any error that it causes.
  const record = OutputRecord.read(folder, shown);
  if (stopsAt(blockersOf(loaded, target), cwd, NOT_WRITTEN)) return;
  const intoChart = isChart(folder) && !record.has(CHART_FILE);
  const { files, notes, problems } = compileLoaded(loaded, options, intoChart);
  const names = new Set(crews.map(({ name }) => name));
  const hasDefaultCrew = crews.some(({ name, view }) => name === view.environment.config.crew);
  const output: Output = {
    folder,
    shown,
    target,
    crews: names,
    hasDefaultCrew,
    files,
    keepsAgents: options.agent !== undefined,
  };
  if (problems.length > 0) reportProblems(problems, cwd);
  else if (files.length === 0 && planBuild(output).removals.length === 0)
    throw new UsageError([`the inputs hold nothing for the ${target} target`, ...notes].join("\n"));
  else if (options.check) reportDifferences(output, planBuild(output));
  else await write(output, notes);
}

async function write(output: Output, notes: readonly string[]): Promise<void> {
  const { folder, shown, target, crews, files } = output;
  const { writes, removals, after } = await applyBuild(output).catch((error: unknown) => {
    throw error instanceof UsageError ? error : new UsageError(`cannot build into ${shown}: ${reasonOf(error)}`);
  });
  const counts = [
    `${writes.length} written`,
    `${files.length - writes.length} unchanged`,
    `${removals.length} removed`,
  ];
  const isLeft = ([path, entry]: [string, Entry]): boolean =>
    entry.target === target &&
    entry.crews.some((crew) => !crews.has(crew)) &&
    statOf(childOf(folder, path)) !== undefined;
  const recorded = new Set([...after].filter(isLeft).flatMap(([, entry]) => entry.crews));
  const others = [...recorded].filter((crew) => !crews.has(crew)).map((crew) => crew || "no crew");
  const earlier = others.length > 0 ? [`The folder still holds what was built earlier for: ${listOf(others)}`] : [];
  printLines([
    `Built ${counted(files.length, "file")} for ${target} in ${shown} (${counts.join(", ")}).`,
    ...[...notes, ...earlier].map((note) => `  note: ${note}`),
  ]);
}

function printLines(lines: readonly string[]): void {
  printPieces(lines.map((line) => `${shownText(line)}\n`));
}

function reportProblems(problems: readonly Problem[], cwd: string): void {
  const placed = problems.flatMap(({ at, message, help }) =>
    at ? [{ file: at.file, start: at.start, end: at.end, message, help }] : [],
  );
  printAside(prettyProblems(placed, cwd, usesColour("stderr")));
  for (const { at, message, help } of problems) if (!at) printError(help ? `${message}; ${help}` : message);
  printAside(`Found ${counted(problems.length, "error")}; ${NOT_WRITTEN}.\n`);
  process.exitCode = placed.length > 0 ? EXIT.findings : EXIT.cannotRun;
}

function reportDifferences({ shown, files }: Output, { writes, removals, conflicts }: Plan): void {
  const lines = [
    ...writes.map(({ path, isNew }) => `${isNew ? "missing" : "changed"}: ${shown}/${path}`),
    ...removals.map((path) => `stale: ${shown}/${path}`),
    ...conflicts.map(({ path, reason }) => `differs: ${shown}/${path} ${reason}`),
  ];
  const summary =
    lines.length > 0
      ? "is out of date; run adl build without --check"
      : `is up to date (${counted(files.length, "file")})`;
  printLines([...lines, `${shown} ${summary}.`]);
  process.exitCode = lines.length > 0 ? EXIT.findings : EXIT.clean;
}

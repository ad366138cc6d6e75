import { redactSecrets, type Diagnostic, type Skill } from "@adl/checker";
import { compile, forTarget, resourcesOf, type Problem, type TargetName } from "@adl/compiler";
import {
  absolutePath,
  bundleBeside,
  CHART_FILE,
  isChart,
  reasonOf,
  relativePath,
  statOf,
  UsageError,
} from "@adl/workspace";
import type { CompileOptions } from "../commands/compile-options.ts";
import { escapeControls, EXIT, printAside, printError, printPieces, usesColour } from "../output.ts";
import { counted } from "../reports/paint.ts";
import { prettyProblems } from "../reports/pretty.ts";
import { applyBuild } from "./apply.ts";
import { errorsIn, load, noSuch, requireCrew, stopsAt, type Loaded } from "./load.ts";
import { planBuild, type Output, type Plan } from "./plan.ts";
import { OutputRecord } from "./record.ts";

export interface BuildCommandOptions extends CompileOptions {
  readonly target: TargetName;
  readonly out?: string;
  readonly agent?: string;
  readonly check?: boolean;
}

const NOT_WRITTEN = "nothing was written";

export async function build(paths: readonly string[], options: BuildCommandOptions): Promise<void> {
  const { target, agent } = options;
  // The helm target takes only sources, and the chart may not render until they are in it.
  const loaded = await load(paths, options, target !== "helm");
  const { cwd, crews } = loaded;
  const folder = absolutePath(cwd, options.out ?? `build/adl/${target}`);
  const shown = relativePath(cwd, folder);
  if (statOf(folder)?.isDirectory() === false) throw new UsageError(`cannot build into ${shown}: it is not a folder`);
  if (stopsAt(blockersOf(loaded, target), cwd, NOT_WRITTEN)) return;
  requireCrew(loaded, options);
  const agents = crews.flatMap((crew) => crew.agents.map(({ name }) => name));
  if (agent !== undefined && !agents.includes(agent)) throw noSuch("Kubemoot agent", agent, agents);

  const { files, notes, problems } = compile(target, crews, {
    agent,
    intoChart: isChart(folder) && !OutputRecord.read(folder, shown).has(CHART_FILE),
    bundleOf: ({ file }: Skill) =>
      bundleBeside(file.path, loaded.inputs.find(({ project }) => project.summaryOf(file.path))?.loaded),
  });
  if (problems.length > 0) return reportProblems(problems, cwd);
  const output: Output = { folder, shown, target, crews: new Set(crews.map(({ name }) => name)), files };
  if (files.length === 0 && planBuild(output).removals.length === 0) {
    throw new UsageError([`the inputs hold nothing for the ${target} target`, ...notes].join("\n"));
  }
  if (options.check) return reportDifferences(output, planBuild(output));
  const { writes, removals } = await applyBuild(output).catch((error: unknown) => {
    throw error instanceof UsageError ? error : new UsageError(`cannot build into ${shown}: ${reasonOf(error)}`);
  });
  const counts = [
    `${writes.length} written`,
    `${files.length - writes.length} unchanged`,
    `${removals.length} removed`,
  ];
  printLines([
    `Built ${counted(files.length, "file")} for ${target} in ${shown} (${counts.join(", ")}).`,
    ...notes.map((note) => `  note: ${note}`),
  ]);
}

function blockersOf(loaded: Loaded, target: TargetName): Diagnostic[] {
  const needed = loaded.crews.flatMap((crew) => resourcesOf(forTarget(target, crew)));
  const hasConfigMap = target === "kubemoot" || target === "helm";
  return errorsIn(loaded, needed).filter(({ rule }) => hasConfigMap || rule.id !== "bundle-too-large");
}

function printLines(lines: readonly string[]): void {
  printPieces(lines.map((line) => `${escapeControls(redactSecrets(line))}\n`));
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

// `adl build`: compiles the inputs for a target, and brings an output folder into line with the result.

import type { Build } from "@adl/compiler";
import { listOf } from "@adl/model";
import { reasonOf, UsageError } from "../files/errors.ts";
import { isFolderAt } from "../files/file-system.ts";
import { relativePath } from "../files/paths.ts";
import { applyOutput } from "../output/apply.ts";
import { newBuildsOf, type Compiled } from "../output/builds.ts";
import type { OutputPlace } from "../output/folder.ts";
import { ownBuildsOf } from "../output/ownership.ts";
import { planOutput, type OutputChange, type OutputPlan } from "../output/plan.ts";
import { readRecord, recordText } from "../output/record.ts";
import { unaskedSourcesOf } from "../output/rest.ts";
import { sourcesOfCrews, type CrewSources } from "../output/sources.ts";
import type { RecordedBuild } from "../projects/build-record.ts";
import { CHART_FILE, isChartFolder } from "../projects/scope.ts";
import { filePathsAmong, type Workspace } from "../projects/workspace.ts";
import { blockersOf, compileLoaded, rendersCharts, type BuildRefused, type TargetOptions } from "./compile.ts";
import { loadAnyCrews, withFiles, type Blocked, type Loaded } from "./inputs.ts";

export interface BuildRequest extends TargetOptions {
  /** The default is `build/adl/<target>`. */
  readonly out?: string;
  /** Write nothing, and give the plan. */
  readonly check?: boolean;
}

export interface BuildDone {
  /** Nothing if the paths are files that hold nothing to build. */
  readonly plan: OutputPlan | undefined;
  /** The output folder, from the working directory. */
  readonly folder: string;
  /** About how the inputs were taken. */
  readonly notes: readonly string[];
  /** What the target leaves out or chooses, and what else the folder holds. */
  readonly outputNotes: readonly string[];
}

type Stopped = Blocked | BuildRefused;

interface Prepared extends OutputChange {
  readonly outputNotes: readonly string[];
}

export async function buildProject(
  workspace: Workspace,
  paths: readonly string[],
  request: BuildRequest,
): Promise<BuildDone | Stopped> {
  const { cwd, fileSystem } = workspace;
  const { target, out = `build/adl/${target}` } = request;
  if (out === "") throw new UsageError("-o needs a folder; for the working directory, write -o .");
  const loaded = await loadAnyCrews(workspace, paths, request, rendersCharts(workspace, target));
  const folder = workspace.resolve(out);
  const place = { fileSystem, path: folder, shown: relativePath(cwd, folder) };
  if (fileSystem.stat(folder) && !isFolderAt(fileSystem, folder))
    throw new UsageError(`cannot build into ${place.shown}: it is not a folder`);
  // With a damaged record the earlier output is taken for input, so that comes before any error that it causes.
  const record = readRecord(place);
  const given = filePathsAmong(paths).map((path) => workspace.resolve(path));
  const prepared = prepareOutput(place, record, loaded, given, request);
  if (!("builds" in prepared)) return prepared;

  const done = { folder: place.shown, notes: loaded.notes, outputNotes: prepared.outputNotes };
  if (
    prepared.replaced.length === 0 &&
    prepared.builds.every(({ files, indexes }) => files.length + indexes.size === 0)
  ) {
    if (loaded.inputs.every((input) => input.paths.length === 0)) workspace.refuseFolders(paths);
    if (loaded.inputs.every((input) => input.paths.length === 0 && !input.unrendered))
      return { ...done, plan: undefined };
    throw new UsageError([`the inputs hold nothing for the ${target} target`, ...prepared.outputNotes].join("\n"));
  }
  if (request.check) return { ...done, plan: planOutput(place, record, prepared) };

  const planFor = (current: readonly RecordedBuild[]): OutputPlan => {
    if (recordText(current) === recordText(record)) return planOutput(place, record, prepared);
    const again = prepareOutput(place, current, loaded, given, request);
    if (!("builds" in again)) throw new UsageError(`another build has just changed ${place.shown}; build again`);
    return planOutput(place, current, again);
  };
  const plan = await applyOutput(place, planFor, workspace.options.progress?.("Writing")).catch((error: unknown) => {
    throw error instanceof UsageError ? error : new UsageError(`cannot build into ${place.shown}: ${reasonOf(error)}`);
  });
  return { ...done, plan, outputNotes: [...prepared.outputNotes, ...otherCrewsIn(plan, prepared, target)] };
}

/** What one target would change in a folder with this record. */
function prepareOutput(
  place: OutputPlace,
  record: readonly RecordedBuild[],
  loaded: Loaded,
  paths: readonly string[],
  request: BuildRequest,
): Prepared | Stopped {
  const { cwd, inputs, roots, notes } = loaded;
  const { target, crew, agent } = request;
  const errors = blockersOf(loaded, target);
  if (errors.length > 0) return { errors, notes };

  const asked = sourcesOfCrews(place, inputs, loaded.crews);
  const scope = { place, cwd, target, crew, paths, roots, inputs, asked };
  const own = ownBuildsOf(record, scope);
  const replaced = own.map(({ build }) => build);
  const isChart = isChartFolder(place.fileSystem, place.path);
  const isReplaced = new Set(replaced);
  const chartHashOf = (builds: readonly RecordedBuild[]): string | undefined =>
    builds.map(({ files }) => files.get(CHART_FILE)).find((hash) => isChart && hash !== undefined);
  // A chart that another build has made is shared as it is, and goes with the last build in it.
  const sharedChart = chartHashOf(record.filter((build) => build.target === target && !isReplaced.has(build)));
  const intoChart = isChart && (sharedChart !== undefined || chartHashOf(replaced) === undefined);
  const compileAll = (from: Loaded, agents: ReadonlySet<string> | undefined): Build & Compiled => {
    const isEmptied = from.crews.length === 0 && agent === undefined && (crew === undefined || replaced.length > 0);
    const build = isEmptied
      ? { files: [], notes: [], problems: [] }
      : compileLoaded(from, request, { intoChart, agents });
    return { ...build, agents, sources: from === loaded ? asked : sourcesOfCrews(place, from.inputs, from.crews) };
  };

  const narrow = compileAll(loaded, agent === undefined ? undefined : new Set([agent]));
  if (narrow.problems.length > 0) return { problems: narrow.problems, notes };
  const rest = unaskedSourcesOf(own, scope);
  const askedAgents = narrow.agents ?? loaded.crews.flatMap((model) => model.agents.map(({ name }) => name));
  let whole = narrow;
  if (rest.paths.size > 0 || (agent !== undefined && [...rest.agents].some((name) => name !== agent))) {
    const wider = withoutOthersCrews(withFiles(loaded, rest.paths, request), record, replaced, target, asked);
    const reason = `${place.shown} also holds what was built from other sources of the project, which must still build`;
    const restErrors = blockersOf(wider, target);
    if (restErrors.length > 0) return { errors: restErrors, notes: [...notes, reason] };
    whole = compileAll(wider, new Set([...askedAgents, ...rest.agents]));
    if (whole.problems.length > 0) return { problems: whole.problems, notes: [...notes, reason] };
  }
  const builds = newBuildsOf(target, narrow, whole, replaced).map((build) =>
    sharedChart === undefined || build.files.length + build.kept.size === 0
      ? build
      : { ...build, kept: new Map([...build.kept, [CHART_FILE, sharedChart]]) },
  );
  return { replaced, builds, outputNotes: narrow.notes };
}

/** A file that was added for one crew's sake may hold part of another, whose own build must stay whole. */
function withoutOthersCrews(
  loaded: Loaded,
  record: readonly RecordedBuild[],
  replaced: readonly RecordedBuild[],
  target: string,
  asked: readonly CrewSources[],
): Loaded {
  const others = new Set(record.filter((build) => build.target === target).map(({ crew }) => crew));
  for (const { crew } of [...replaced, ...asked]) others.delete(crew);
  return { ...loaded, crews: loaded.crews.filter(({ name }) => !others.has(name)) };
}

function otherCrewsIn({ after }: OutputPlan, { builds }: OutputChange, target: string): string[] {
  const crews = new Set(after.filter((build) => build.target === target).map(({ crew }) => crew));
  for (const { crew } of builds) crews.delete(crew);
  const names = [...crews].map((crew) => crew || "no crew");
  return names.length > 0 ? [`The folder still holds what was built earlier for: ${listOf(names)}`] : [];
}

// `adl build`: compiles the inputs for their targets, and brings each output folder into line with the result.

import { isDeepStrictEqual } from "node:util";
import type { Build } from "@adl/compiler";
import { folderOf, isWithin, listOf } from "@adl/model";
import { reasonOf, UsageError } from "../files/errors.ts";
import { isFolderAt } from "../files/file-system.ts";
import { relativePath } from "../files/paths.ts";
import { isAllAbsent, keepingAbsent } from "../output/absent.ts";
import { applyOutput, refuseConflicts } from "../output/apply.ts";
import { newBuildsOf, type Compiled } from "../output/builds.ts";
import type { OutputPlace } from "../output/folder.ts";
import { ownBuildsOf } from "../output/ownership.ts";
import { planOutput, type OutputChange, type OutputPlan } from "../output/plan.ts";
import { readRecord } from "../output/record.ts";
import { unaskedSourcesOf } from "../output/rest.ts";
import { sourcesOfCrews, type CrewSources } from "../output/sources.ts";
import { Spool } from "../output/spool.ts";
import type { RecordedBuild } from "../projects/build-record.ts";
import { CHART_FILE, isChartFolder } from "../projects/scope.ts";
import { filePathsAmong, type Workspace } from "../projects/workspace.ts";
import { blockersOf, compileLoaded, mirrorsAmong, needOf, type BuildRefused, type TargetOptions } from "./compile.ts";
import { destinationsOf, type DestinationRequest } from "./destinations.ts";
import { loadAnyCrews, refuseNoInput, withFiles, type Blocked, type InputOptions, type Loaded } from "./inputs.ts";
import type { Need } from "./needs.ts";

export interface BuildRequest extends Omit<TargetOptions, "target">, DestinationRequest {
  /** Write nothing, and give the plans. */
  readonly check?: boolean;
}

export interface BuiltFolder {
  /** From the working directory. */
  readonly folder: string;
  readonly targets: readonly string[];
  readonly plan: OutputPlan;
  /** What the targets leave out or choose, and what else the folder holds. */
  readonly outputNotes: readonly string[];
}

export interface BuildDone {
  /** None if the paths are files that hold nothing to build. */
  readonly folders: readonly BuiltFolder[];
  /** About how the inputs were taken. */
  readonly notes: readonly string[];
}

type Stopped = Blocked | BuildRefused;

interface Prepared extends OutputChange {
  readonly outputNotes: readonly string[];
}

/** An output folder, and what its targets would change in it. */
interface Job {
  readonly place: OutputPlace;
  readonly targets: readonly string[];
  readonly record: readonly RecordedBuild[];
  readonly changes: readonly Prepared[];
  readonly prepare: (record: readonly RecordedBuild[]) => Prepared[] | Stopped;
}

/** Nothing is written unless every target can be built, and every folder can take its output. */
export async function buildProject(
  workspace: Workspace,
  paths: readonly string[],
  request: BuildRequest,
): Promise<BuildDone | Stopped> {
  const spool = new Spool(workspace.fileSystem);
  return buildThrough(spool, workspace, paths, request).finally(() => spool.close());
}

async function buildThrough(
  { keep }: Spool,
  workspace: Workspace,
  paths: readonly string[],
  request: BuildRequest,
): Promise<BuildDone | Stopped> {
  const destinations = destinationsOf(workspace, paths, request);
  const inputs = await loadForTargets(workspace, paths, request, new Set([...destinations.values()].flat()));
  const given = filePathsAmong(paths).map((path) => workspace.resolve(path));
  const notes = [...new Set([...inputs.values()].flatMap((loaded) => loaded.notes))];
  const jobs: Job[] = [];
  for (const [folder, targets] of destinations) {
    const place = placeAt(workspace, folder);
    const own = [...inputs].filter(([target]) => targets.includes(target));
    const prepare: Job["prepare"] = (record) => {
      const changes: Prepared[] = [];
      for (const [target, loaded] of own) {
        const change = prepareOutput(place, record, loaded, given, { ...request, target, keep });
        if (!("builds" in change)) return change;
        if (isEmpty(change)) refuseEmpty(workspace, paths, loaded, target, change);
        else changes.push(change);
      }
      return changes;
    };
    // With a damaged record the earlier output is taken for input, so that comes before any error that it causes.
    const record = readRecord(place);
    const changes = prepare(record);
    if (!Array.isArray(changes)) return changes;
    if (changes.length > 0) jobs.push({ place, targets, record, changes, prepare });
  }
  const planOf = ({ place, record, changes }: Job): OutputPlan => planOutput(place, record, joined(changes));
  if (!request.check) for (const job of jobs.slice(1)) refuseConflicts(job.place, planOf(job));
  const folders: BuiltFolder[] = [];
  for (const job of jobs) {
    const plan = request.check ? planOf(job) : await write(workspace, job);
    const leftOver = request.check
      ? []
      : job.targets.flatMap((target) => otherCrewsIn(plan, joined(job.changes), target));
    const outputNotes = [...new Set([...job.changes.flatMap((change) => change.outputNotes), ...leftOver])];
    folders.push({ folder: job.place.shown, targets: job.targets, plan, outputNotes });
  }
  return { folders, notes };
}

/** Targets that need the same share one reading of the inputs. */
async function loadForTargets(
  workspace: Workspace,
  paths: readonly string[],
  options: InputOptions,
  targets: ReadonlySet<string>,
): Promise<Map<string, Loaded>> {
  const readings = new Map<Need, Loaded>();
  const inputs = new Map<string, Loaded>();
  for (const target of targets) {
    const need = needOf(workspace, target);
    // Standard input can be read only once.
    const [first] = paths.includes("-") ? readings.values() : [];
    const loaded = first ?? readings.get(need) ?? (await loadAnyCrews(workspace, paths, options, need));
    readings.set(need, loaded);
    inputs.set(target, loaded);
  }
  return inputs;
}

function placeAt({ cwd, fileSystem, repositories }: Workspace, path: string): OutputPlace {
  const shown = relativePath(cwd, path);
  if (fileSystem.stat(path) && !isFolderAt(fileSystem, path))
    throw new UsageError(`cannot build into ${shown}: it is not a folder`);
  return { fileSystem, path, shown, isNotCheckedOut: (file) => repositories.isNotCheckedOut(file) };
}

function isEmpty({ replaced, builds }: OutputChange): boolean {
  return replaced.length === 0 && builds.every(({ files, indexes }) => files.length + indexes.size === 0);
}

/** Only files that hold nothing at all, as a commit hook may name, are no mistake. */
function refuseEmpty(
  workspace: Workspace,
  paths: readonly string[],
  loaded: Loaded,
  target: string,
  change: Prepared,
): void {
  refuseNoInput(workspace, paths, loaded);
  if (loaded.inputs.some((input) => input.paths.length > 0 || input.unrendered))
    throw new UsageError([`the inputs hold nothing for the ${target} target`, ...change.outputNotes].join("\n"));
}

function joined(changes: readonly OutputChange[]): OutputChange {
  return { replaced: changes.flatMap(({ replaced }) => replaced), builds: changes.flatMap(({ builds }) => builds) };
}

async function write(workspace: Workspace, { place, record, changes, prepare }: Job): Promise<OutputPlan> {
  const planFor = (current: readonly RecordedBuild[]): OutputPlan => {
    if (isDeepStrictEqual(current, record)) return planOutput(place, record, joined(changes));
    const fresh = prepare(current);
    if (!Array.isArray(fresh)) throw new UsageError(`another build has just changed ${place.shown}; build again`);
    return planOutput(place, current, joined(fresh));
  };
  return applyOutput(place, planFor, workspace.options.progress?.("Writing")).catch((error: unknown) => {
    throw error instanceof UsageError ? error : new UsageError(`cannot build into ${place.shown}: ${reasonOf(error)}`);
  });
}

/** What one target would change in a folder with this record. */
function prepareOutput(
  place: OutputPlace,
  record: readonly RecordedBuild[],
  loaded: Loaded,
  paths: readonly string[],
  request: TargetOptions & Pick<Spool, "keep">,
): Prepared | Stopped {
  const { cwd, inputs, roots, notes } = loaded;
  const { target, crew, agent, keep } = request;
  const mirrors = mirrorsAmong(loaded, request);
  if (mirrors.length > 0) return { problems: mirrors, notes };
  const errors = blockersOf(loaded, target);
  if (errors.length > 0) return { errors, notes };

  const asked = sourcesOfCrews(place, inputs, loaded.crews);
  const scope = { place, cwd, target, crew, paths, roots, inputs, asked };
  const own = ownBuildsOf(record, scope).filter((each) => !isAllAbsent(each, scope));
  const replaced = own.map(({ build }) => build);
  const isChart = isChartFolder(place.fileSystem, place.path);
  const isReplaced = new Set(replaced);
  const chartHashOf = (builds: readonly RecordedBuild[]): string | undefined =>
    builds.map(({ files }) => files.get(CHART_FILE)).find((hash) => isChart && hash !== undefined);
  // Builds into one folder share the Chart.yaml that the first wrote. Each records it, so it is removed only with the last.
  const sharedChart = chartHashOf(record.filter((build) => build.target === target && !isReplaced.has(build)));
  const intoChart =
    isChart && (sharedChart !== undefined || chartHashOf(replaced) === undefined) ? place.path : undefined;
  const others = record.filter(
    (build) => !isReplaced.has(build) && !asked.some(({ project }) => project === build.project),
  );
  const isTaken = (path: string): boolean => others.some(({ files }) => files.has(path));
  const compileAll = (from: Loaded, agents: ReadonlySet<string> | undefined): Build & Compiled => {
    const isEmptied = from.crews.length === 0 && agent === undefined && (crew === undefined || replaced.length > 0);
    const build = isEmptied
      ? { files: [], notes: [], problems: [] }
      : compileLoaded(from, request, { intoChart, isTaken, agents, keep });
    const files = withoutHandWritten(place, from, build.files);
    return {
      ...build,
      files,
      agents,
      sources: from === loaded ? asked : sourcesOfCrews(place, from.inputs, from.crews),
    };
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
  const areApart = loaded.registry.targets.get(target)?.holdsOnlySkills === true;
  return { replaced, builds: keepingAbsent(builds, own, scope, areApart), outputNotes: narrow.notes };
}

/** A SKILL.md that already stands where the target would put it is its author's, and stays as it is with its files. */
function withoutHandWritten({ path: out }: OutputPlace, { crews }: Loaded, files: Build["files"]): Build["files"] {
  const written = crews
    .flatMap(({ skills }) => skills)
    .flatMap(({ format, file }) =>
      format === "skill-md" && isWithin(out, file.path) ? relativePath(out, file.path) : [],
    );
  if (written.length === 0) return files;
  const made = new Set(files.map(({ path }) => path));
  const inPlace = new Set(written.filter((path) => made.has(path)).map(folderOf));
  return files.filter(({ path }) => !inPlace.has(/^(?:.*?\/)??skills\/[^/]+/.exec(path)?.[0] ?? ""));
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
  for (const build of builds) if (build.target === target) crews.delete(build.crew);
  const names = [...crews].map((crew) => crew || "no crew");
  return names.length > 0 ? [`The folder still holds what was built earlier for: ${listOf(names)}`] : [];
}

import { crewsOf, type Input } from "@adl/compiler";
import {
  closeTo,
  compareText,
  extensionOf,
  isWithin,
  listOf,
  quote,
  type CrewModel,
  type Diagnostic,
  type Registry,
  type Resource,
} from "@adl/model";
import { UsageError } from "../files/errors.ts";
import type { FileSystem } from "../files/file-system.ts";
import { DEFAULT_NAMESPACE, writtenPathOf } from "../files/helm.ts";
import { absolutePath, relativePath } from "../files/paths.ts";
import { kustomizeSelection } from "../projects/kustomized.ts";
import type { LoadedProject } from "../projects/loaded-project.ts";
import { atTemplates, renderSelection, type RenderedSelection } from "../projects/rendered.ts";
import { isChartFolder } from "../projects/scope.ts";
import { withoutRepeats, type Selection } from "../projects/selection.ts";
import { filePathsAmong, type Workspace } from "../projects/workspace.ts";
import { withAgentSkillsApart } from "./agent-skills.ts";
import { blockingErrors } from "./blockers.ts";
import { withDanglingLinksJoined } from "./dangling-links.ts";
import { copyTest } from "./mirrors.ts";
import { isForTarget, isNeededFor, type Need } from "./needs.ts";

export interface InputOptions {
  readonly crew?: string;
  readonly values?: readonly string[];
  readonly set?: readonly string[];
  readonly namespace?: string;
}

export interface Loaded {
  readonly cwd: string;
  readonly fileSystem: FileSystem;
  readonly registry: Registry;
  readonly inputs: readonly (RenderedSelection & Input)[];
  /** Of every project that the paths are in or hold, even of one that has no input. */
  readonly roots: readonly string[];
  /** Only the one that `--crew` names, if it is given. */
  readonly crews: readonly CrewModel[];
  readonly allCrews: readonly CrewModel[];
  /** What the user should know about how the inputs were taken. */
  readonly notes: readonly string[];
}

/** What an operation gives when the errors in its inputs leave it no right answer. */
export interface Blocked {
  readonly errors: readonly Diagnostic[];
  readonly notes: readonly string[];
}

/** Reads what the paths select. Charts go through Helm and kustomizations through kustomize, if `need` calls for it. */
export async function loadCrews(
  workspace: Workspace,
  given: readonly string[],
  options: InputOptions,
  need: Need = "prompts",
): Promise<Loaded> {
  const loaded = await loadAnyCrews(workspace, given, options, need);
  refuseNoInput(workspace, given, loaded);
  return loaded;
}

/** The notes may say why nothing is left. */
export function refuseNoInput(workspace: Workspace, given: readonly string[], { inputs, notes }: Loaded): void {
  if (inputs.some(({ paths }) => paths.length > 0)) return;
  if (notes.length > 0) throw new UsageError(["nothing is left of the inputs", ...notes].join("\n"));
  workspace.refuseFolders(given);
}

/** The same, for a caller to which folders with nothing in them are no mistake. */
export async function loadAnyCrews(
  workspace: Workspace,
  given: readonly string[],
  options: InputOptions,
  need: Need,
): Promise<Loaded> {
  const { cwd, fileSystem } = workspace;
  const { registry } = workspace.options;
  const renders = need !== "sources";
  const values = valuesFilesOf(workspace, options);
  const read: (RenderedSelection & Input)[] = [];
  const starts = filePathsAmong(given).map((path) => workspace.resolve(path));
  const found = workspace.with({ keepsDocuments: true }).select(given);
  const buildable = buildableAmong(found, need === "comparison");
  const unused = isForTarget(need) && buildable.length > 1 ? buildable.filter(isUnusedChart) : [];
  for (const selection of buildable.filter((each) => !unused.includes(each))) {
    const charted = renders
      ? await renderSelection(workspace.with({ keepsDocuments: true }), selection, { ...options, values })
      : selection;
    const request = {
      given: starts,
      isNeeded: (resource: Resource) => isNeededFor(need, resource, registry),
      needsCrews: need !== "skills",
      takesEveryOverlay: need === "comparison",
    };
    const namespace = options.namespace ?? selection.project.environment.config.helm?.namespace;
    const standInNamespace = charted !== selection && namespace === undefined ? DEFAULT_NAMESPACE : undefined;
    const takesScenarios = need === "crews with scenarios" || need === "deployment";
    for (const rendered of renders ? await kustomizeSelection(workspace, charted, request) : [charted])
      read.push({
        ...rendered,
        namespace,
        standInNamespace,
        takesScenarios,
        areCopies: copyTest(rendered, need === "comparison"),
      });
  }
  const { inputs, leftOut } = withAgentSkillsApart(read, starts, need, options);
  const hasValues = (options.values ?? options.set) !== undefined;
  const hasUnusedValues =
    renders && hasValues && !inputs.some(({ unrendered, kustomized }) => unrendered && !kustomized);
  const notes = hasUnusedValues ? ["there is no chart to render, so -f and --set have no effect"] : [];
  notes.push(...inputs.flatMap((input) => input.notes ?? []));
  if (leftOut.length > 0)
    notes.push(`a coding agent's own skills are built only if their folder is given as a path: ${listOf(leftOut)}`);
  const charts = unused.map(({ project }) => relativePath(cwd, project.environment.root));
  if (charts.length > 0)
    notes.push(`these charts hold nothing that a target converts, and are left out: ${listOf(charts)}`);
  const { crews, allCrews } = crewsIn(inputs, options);
  for (const { name, namespace, view } of isForTarget(need) && need !== "skills" ? crews : []) {
    if (options.namespace === undefined || namespace === options.namespace) continue;
    const fact = `${name ? `the crew ${name}` : "what has no crew"} is written for the namespace ${namespace ?? ""}`;
    // To Helm, -n is only the release's namespace, and a chart may put its resources elsewhere.
    const input = inputs.find(({ project }) => project.view === view);
    if (input?.unrendered && !input.kustomized) notes.push(`${fact}, whatever -n says`);
    else
      throw new UsageError(`${fact}, and -n asks for ${options.namespace}; leave out -n, or narrow the path or --crew`);
  }
  const roots = found.flatMap(({ loaded }) => loaded?.root ?? []);
  return { cwd, fileSystem, registry, inputs, roots, crews, allCrews, notes };
}

/** By their absolute paths. */
export function valuesFilesOf({ cwd, fileSystem }: Workspace, { values = [] }: InputOptions): string[] {
  const missing = values.find((file) => !fileSystem.stat(absolutePath(cwd, file)));
  if (missing !== undefined) throw new UsageError(`${missing}: no such values file`);
  return values.map((file) => absolutePath(cwd, file));
}

/** It need not render for the skills beside it to be built. */
function isUnusedChart({ project, loaded }: Selection): boolean {
  if (!loaded || !isChartFolder(loaded.fileSystem, loaded.root)) return false;
  const isUnused = (resource: Resource): boolean =>
    resource.kind === "unknown"
      ? !/\b(?:Skill|PromptModule)\b/.test(resource.file.text) && extensionOf(resource.file.path) !== ".adl"
      : (resource.kind === "agent" && !resource.joinsCrew) ||
        resource.kind === "config-map" ||
        resource.kind === "other";
  return project.resources.some(({ kind }) => kind !== "unknown") && project.resources.every(isUnused);
}

function crewsIn(inputs: Loaded["inputs"], { crew }: InputOptions): Pick<Loaded, "crews" | "allCrews"> {
  const allCrews = inputs.flatMap((input) => crewsOf(input, crew));
  return { allCrews, crews: allCrews.filter(({ name }) => name === (crew ?? name)) };
}

/** With more files of the same projects, named as they are before any rendering. */
export function withFiles(loaded: Loaded, written: ReadonlySet<string>, options: InputOptions): Loaded {
  const inputs = loaded.inputs.map((input) => {
    const { project } = input;
    const added = [...project.paths()].filter((path) => {
      const file = project.summaryOf(path)?.file;
      return file !== undefined && written.has(writtenPathOf(file)) && project.checks(path);
    });
    return { ...input, paths: [...new Set([...input.paths, ...added])].sort(compareText) };
  });
  return { ...loaded, inputs, ...crewsIn(inputs, options) };
}

/** As if only this folder had been given. */
export function withinFolder(loaded: Loaded, folder: string, options: InputOptions): Loaded {
  const inputs = loaded.inputs.map((input) => ({
    ...input,
    paths: input.paths.filter((path) => isWithin(folder, path)),
  }));
  return { ...loaded, inputs, ...crewsIn(inputs, options) };
}

export function withEveryFile(loaded: Loaded, options: InputOptions): Loaded {
  const files = loaded.inputs.flatMap(({ project }) => project.resources.map(({ file }) => writtenPathOf(file)));
  return withFiles(loaded, new Set(files), options);
}

function buildableAmong(selections: Selection[], keepsEmpty: boolean): Selection[] {
  const found = withoutRepeats(selections);
  // A chart may list the folder around it under `sources`, or link to it, and is then the one that builds those files.
  const sourcesOfOthers = new Set(found.flatMap(foreignFilesOf));
  const isBuiltByAnother = ({ loaded, paths }: Selection): boolean =>
    loaded?.sourceFolders.length === 0 &&
    (paths.length > 0 || !keepsEmpty) &&
    paths.every((path) => sourcesOfOthers.has(loaded.discovery.links.realPathOf(path)) && isOwnFile(loaded, path));
  // That also passes over a chart that holds only an earlier build's output, unless it is all there is.
  const own = found.filter((selection) => !isBuiltByAnother(selection));
  return own.some(({ loaded }) => loaded) ? own : found;
}

/** The real paths of the selected files that lie outside their project. */
function foreignFilesOf({ loaded, paths }: Selection): string[] {
  return loaded
    ? paths.filter((path) => !isOwnFile(loaded, path)).map((path) => loaded.discovery.links.realPathOf(path))
    : [];
}

function isOwnFile({ realRoot, discovery }: LoadedProject, path: string): boolean {
  return isWithin(realRoot, discovery.links.realPathOf(path));
}

/** The errors in what is needed, each once. */
export function errorsIn({ inputs }: Loaded, needed: readonly Resource[], onlySkills = false): Diagnostic[] {
  const errors = inputs.flatMap((input) => {
    const own = needed.filter(({ file }) => input.project.summaryOf(file.path)?.file === file);
    return atTemplates(input, blockingErrors(input, own, onlySkills));
  });
  const distinct = new Map(errors.map((error) => [`${error.file.path}:${error.start}:${error.message}`, error]));
  return withDanglingLinksJoined([...distinct.values()]);
}

export function noSuch(kind: string, name: string, known: readonly string[]): UsageError {
  const names = [...new Set(known)];
  const meant = closeTo(name, names);
  const advice = meant
    ? `did you mean ${quote(meant)}?`
    : names.length > 0
      ? `the inputs have ${listOf(names)}`
      : "the inputs have none";
  return new UsageError(`there is no ${kind} ${quote(name)}; ${advice}`);
}

export function requireCrew({ crews, allCrews }: Loaded, { crew }: InputOptions): void {
  const names = allCrews.map(({ name }) => name).filter((name) => name !== "");
  if (crew !== undefined && crews.length === 0) throw noSuch("crew", crew, names);
}

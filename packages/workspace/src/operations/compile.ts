// The steps of a build that come before anything is written.
import { compile, forTarget, resourcesOf, type Build } from "@adl/compiler";
import {
  listOf,
  quote,
  settingsOf,
  type BuildOptions,
  type Bundle,
  type CrewModel,
  type Diagnostic,
  type Problem,
  type Registry,
  type Resource,
  type Skill,
  type Target,
} from "@adl/model";
import { sha256 } from "../files/digest.ts";
import { UsageError } from "../files/errors.ts";
import { relativePath } from "../files/paths.ts";
import { bundleIn } from "../projects/bundled-files.ts";
import type { Workspace } from "../projects/workspace.ts";
import {
  errorsIn,
  loadCrews,
  noSuch,
  requireCrew,
  withinFolder,
  type Blocked,
  type InputOptions,
  type Loaded,
} from "./inputs.ts";
import { mirrorProblems } from "./mirrors.ts";
import { needOfTarget, type Need } from "./needs.ts";

export interface TargetOptions extends InputOptions {
  readonly target: string;
  readonly agent?: string;
  /** Each note lists all that it is about, however long that makes it. */
  readonly allNotes?: boolean;
}

/** The target cannot hold the inputs. */
export interface BuildRefused {
  readonly problems: readonly Problem[];
  readonly notes: readonly string[];
}

/** The files that a build into an empty folder would write. Without a target, the first host's is taken. */
export async function compilePaths(
  workspace: Workspace,
  paths: readonly string[],
  request: Partial<TargetOptions>,
): Promise<Blocked | ((Pick<Build, "files" | "notes"> | BuildRefused) & Pick<Loaded, "allCrews">)> {
  const [first = ""] = workspace.options.registry.targets.keys();
  const options = { ...request, target: request.target ?? first };
  const loaded = await loadCrews(workspace, paths, options, needOf(workspace, options.target));
  const mirrors = mirrorsAmong(loaded, options);
  if (mirrors.length > 0) return { allCrews: loaded.allCrews, problems: mirrors, notes: loaded.notes };
  const errors = blockersOf(loaded, options.target);
  if (errors.length > 0) return { errors, notes: loaded.notes };
  const { files, notes, problems } = compileLoaded(loaded, options);
  return { allCrews: loaded.allCrews, notes, ...(problems.length > 0 ? { problems } : { files }) };
}

function targetNamed({ targets }: Registry, name: string): Target {
  const target = targets.get(name);
  if (!target) throw new UsageError(`there is no target ${quote(name)}`);
  return target;
}

export function needOf({ options }: Workspace, target: string): Need {
  return needOfTarget(targetNamed(options.registry, target));
}

/** They come before any error, which may be in a copy that is not to be built. */
export function mirrorsAmong(loaded: Loaded, options: TargetOptions): Problem[] {
  const { cwd, crews, registry } = loaded;
  const target = targetNamed(registry, options.target);
  const commandFor = (folder: string): string | undefined => {
    const needsName = target.needsCrew && options.crew === undefined && crews.every(({ name }) => name === "");
    const crew = needsName ? "my-crew" : options.crew;
    const narrow = withinFolder(loaded, folder, { ...options, ...(crew && { crew }) });
    const trial = { target: target.name };
    if (blockersOf(narrow, target.name).length > 0 || compileLoaded(narrow, trial).problems.length > 0)
      return undefined;
    const path = relativePath(cwd, folder);
    return `adl build ${/^[\w./-]+$/.test(path) ? path : `'${path}'`} --target ${target.name}${crew ? ` --crew ${crew}` : ""}`;
  };
  const kept = crews.map((crew) => forTarget(target, crew));
  return mirrorProblems(cwd, kept, (skill) => bundleOf(loaded, skill), commandFor);
}

export function blockersOf(loaded: Loaded, name: string): Diagnostic[] {
  const target = targetNamed(loaded.registry, name);
  const usedOf = (crew: CrewModel): readonly Resource[] =>
    target.holdsOnlySkills ? crew.skills : resourcesOf({ ...crew, hosted: [] });
  const isWritten = ({ format }: Resource): boolean => !target.skipsRendering || format !== "manifest";
  // A Skill that lacks its label may be meant for the crew that is built.
  const unlabelled = loaded.allCrews.flatMap((crew) => (crew.name === "" ? forTarget(target, crew).skills : []));
  const needed = [...loaded.crews.flatMap((crew) => usedOf(forTarget(target, crew))), ...unlabelled].filter(isWritten);
  return errorsIn(loaded, needed, target.holdsOnlySkills).filter(({ rule }) => rule.stops?.includes(name) ?? true);
}

/** `folder` says what the output folder adds to the options. */
export function compileLoaded(
  loaded: Loaded,
  options: TargetOptions,
  folder: Pick<BuildOptions, "intoChart" | "isTaken" | "agents" | "asStream" | "keep"> = {},
): Build {
  const { target, agent, allNotes } = options;
  requireCrew(loaded, options);
  const agents = loaded.crews.flatMap((crew) => crew.agents.map(({ name }) => name));
  if (agent !== undefined && !agents.includes(agent)) throw noSuch("crew agent", agent, agents);
  const build = compile(targetNamed(loaded.registry, target), loaded.crews, {
    digest: sha256,
    allNotes,
    agents: agent === undefined ? undefined : new Set([agent]),
    ...folder,
    bundleOf: (skill) => bundleOf(loaded, skill),
  });
  return { ...build, notes: [...build.notes, ...staleExcludes(loaded, target)] };
}

export function bundleOf({ inputs }: Loaded, skill: Skill): Bundle {
  return bundleIn(
    inputs.find(({ project }) => project.summaryOf(skill.file.path)),
    skill,
  );
}

/** A skill that was renamed has slipped out from under its exclude, and is now published. */
function staleExcludes({ inputs }: Loaded, target: string): string[] {
  const listed = new Set(inputs.flatMap(({ project }) => settingsOf(project.environment.config, target).exclude ?? []));
  for (const { project } of inputs)
    for (const { kind, name } of project.resources) if (kind === "skill") listed.delete(name);
  return listed.size > 0
    ? [`${target}.exclude lists skills that the project does not have: ${listOf([...listed])}`]
    : [];
}

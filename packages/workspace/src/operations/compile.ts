// The steps of a build that come before anything is written.
import { compile, forTarget, resourcesOf, type Build } from "@adl/compiler";
import { REGISTRY } from "@adl/hosts";
import { listOf, quote, settingsOf, type BuildOptions, type Diagnostic, type Skill, type Target } from "@adl/model";
import { sha256 } from "../digest.ts";
import { UsageError } from "../files/errors.ts";
import { bundleBeside } from "../projects/bundled-files.ts";
import { errorsIn, noSuch, requireCrew, type InputOptions, type Loaded } from "./inputs.ts";

export interface TargetOptions extends InputOptions {
  readonly target: string;
  readonly agent?: string;
}

export function targetNamed(name: string): Target {
  const target = REGISTRY.targets.get(name);
  if (!target) throw new UsageError(`there is no target ${quote(name)}`);
  return target;
}

export function rendersCharts(target: string): boolean {
  return !targetNamed(target).skipsRendering;
}

export function blockersOf(loaded: Loaded, name: string): Diagnostic[] {
  const target = targetNamed(name);
  // A Skill that lacks its label may be meant for the crew that is built.
  const unlabelled = loaded.allCrews.flatMap((crew) => (crew.name === "" ? forTarget(target, crew).skills : []));
  const needed = [...loaded.crews.flatMap((crew) => resourcesOf(forTarget(target, crew))), ...unlabelled];
  return errorsIn(loaded, needed).filter(({ rule }) => rule.stops?.includes(name) ?? true);
}

/** `folder` says what the output folder adds to the options. */
export function compileLoaded(
  loaded: Loaded,
  options: TargetOptions,
  folder: Pick<BuildOptions, "intoChart" | "agents"> = {},
): Build {
  const { target, agent } = options;
  requireCrew(loaded, options);
  const agents = loaded.crews.flatMap((crew) => crew.agents.map(({ name }) => name));
  if (agent !== undefined && !agents.includes(agent)) throw noSuch("Kubemoot agent", agent, agents);
  const build = compile(targetNamed(target), loaded.crews, {
    digest: sha256,
    agents: agent === undefined ? undefined : new Set([agent]),
    ...folder,
    bundleOf: ({ file }: Skill) =>
      bundleBeside(
        loaded.fileSystem,
        file.path,
        loaded.inputs.find(({ project }) => project.summaryOf(file.path))?.loaded,
      ),
  });
  return { ...build, notes: [...build.notes, ...staleExcludes(loaded, target)] };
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

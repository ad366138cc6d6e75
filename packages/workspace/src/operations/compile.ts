// The steps of a build that come before anything is written.
import { compile, forTarget, resourcesOf, type Build } from "@adl/compiler";
import { REGISTRY } from "@adl/hosts";
import { quote, type Diagnostic, type Skill, type Target } from "@adl/model";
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

export function compileLoaded(loaded: Loaded, options: TargetOptions, intoChart = false): Build {
  const { target, agent } = options;
  requireCrew(loaded, options);
  const agents = loaded.crews.flatMap((crew) => crew.agents.map(({ name }) => name));
  if (agent !== undefined && !agents.includes(agent)) throw noSuch("Kubemoot agent", agent, agents);
  return compile(targetNamed(target), loaded.crews, {
    digest: sha256,
    agent,
    intoChart,
    bundleOf: ({ file }: Skill) =>
      bundleBeside(
        loaded.fileSystem,
        file.path,
        loaded.inputs.find(({ project }) => project.summaryOf(file.path))?.loaded,
      ),
  });
}

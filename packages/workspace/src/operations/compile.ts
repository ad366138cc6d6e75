// The steps of a build that come before anything is written.
import type { Diagnostic, Skill } from "@adl/checker";
import { compile, forTarget, resourcesOf, type Build, type TargetName } from "@adl/compiler";
import { bundleBeside } from "../projects/bundled-files.ts";
import { errorsIn, noSuch, requireCrew, type InputOptions, type Loaded } from "./inputs.ts";

export interface TargetOptions extends InputOptions {
  readonly target: TargetName;
  readonly agent?: string;
}

/** The helm target takes only sources, and the chart may not render until they are in it. */
export function rendersCharts(target: TargetName): boolean {
  return target !== "helm";
}

export function blockersOf(loaded: Loaded, target: TargetName): Diagnostic[] {
  // A Skill that lacks its label may be meant for the crew that is built.
  const unlabelled = loaded.allCrews.flatMap((crew) => (crew.name === "" ? forTarget(target, crew).skills : []));
  const needed = [...loaded.crews.flatMap((crew) => resourcesOf(forTarget(target, crew))), ...unlabelled];
  const hasConfigMap = target === "kubemoot" || target === "helm";
  return errorsIn(loaded, needed).filter(({ rule }) => hasConfigMap || rule.id !== "bundle-too-large");
}

export function compileLoaded(loaded: Loaded, options: TargetOptions, intoChart = false): Build {
  const { target, agent } = options;
  requireCrew(loaded, options);
  const agents = loaded.crews.flatMap((crew) => crew.agents.map(({ name }) => name));
  if (agent !== undefined && !agents.includes(agent)) throw noSuch("Kubemoot agent", agent, agents);
  return compile(target, loaded.crews, {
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

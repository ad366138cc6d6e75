// The skills under .claude/, .agents/ and the like are for the coding agent of whoever works on the project. They are
// part of a crew, or of a build of other sources, only if they name the crew themselves or the user names their folder.

import type { Input } from "@adl/compiler";
import { codingAgentFolderOf, isWithin, joinPath, type Resource } from "@adl/model";
import { isForTarget, isNeededFor, type Need } from "./needs.ts";
import type { RenderedSelection } from "../projects/rendered.ts";

/** `given` are the command's paths, absolute. `leftOut` has the names of the skills that a build does not take. */
export function withAgentSkillsApart<Read extends RenderedSelection & Input>(
  inputs: readonly Read[],
  given: readonly string[],
  need: Need,
  options: { readonly crew?: string },
): { inputs: Read[]; leftOut: string[] } {
  const isApart = ({ project }: Read, { kind, format, crew, file }: Resource): boolean => {
    const folder = codingAgentFolderOf(project.environment, file.path);
    const isSkill = format !== "manifest" && (kind === "skill" || kind === "unknown");
    return (
      isSkill && !crew && folder !== undefined && !given.some((path) => isWithin(folder, path) && need !== "comparison")
    );
  };
  const hasOthers = inputs.some((input) => {
    const { resources, environment } = input.project;
    const selected = new Set(input.paths);
    return resources.some(
      (each) => selected.has(each.file.path) && !isApart(input, each) && isNeededFor(need, each, environment.registry),
    );
  });
  if (!hasOthers && options.crew !== undefined) return { inputs: [...inputs], leftOut: [] };
  const isForCodingAgent = need === "skills" || need === "workspace";
  const staysOut = ({ project: { environment } }: Read, { format, file }: Resource): boolean => {
    // A SKILL.adl is no use to a coding agent until it has been built for one.
    if (!isForTarget(need) || (format === "source" && isForCodingAgent)) return false;
    const { config, configFolder = environment.root } = environment;
    const outputs = Object.values(config.targets ?? {}).flatMap((folders) => folders ?? []);
    const isAmongOutput = outputs.some(
      (folder) => joinPath(configFolder, folder) === codingAgentFolderOf(environment, file.path),
    );
    return hasOthers || isAmongOutput || (config.crew !== undefined && !isForCodingAgent);
  };
  const leftOut = new Set<string>();
  const kept = inputs.map((input) => {
    const apart = input.project.resources.filter((resource) => isApart(input, resource));
    const names = new Map(apart.filter((each) => staysOut(input, each)).map(({ file, name }) => [file.path, name]));
    for (const path of input.paths) if (names.has(path)) leftOut.add(names.get(path) ?? "");
    const paths = input.paths.filter((path) => !names.has(path));
    return { ...input, paths, standingApart: new Set(apart.map(({ file }) => file.path)) };
  });
  return { inputs: kept, leftOut: [...leftOut] };
}

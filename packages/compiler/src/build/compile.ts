import {
  codingAgentFolderOf,
  compareByOrder,
  compareText,
  locationOf,
  quote,
  type BuildOptions,
  type CrewModel,
  type Emitter,
  type Problem,
  type Resource,
  type Skill,
  type Target,
} from "@adl/model";
import { withoutExcluded } from "../prompts/agent-prompt.ts";
import { BuildEmitter, type OutputFile } from "./emitter.ts";
import { exactCrews } from "./exact.ts";
import { withPluginNames } from "./plugin-names.ts";
import { SecretGate } from "./secret-gate.ts";

export interface Build {
  /** In the order of their paths. They must not be written if there are problems. */
  readonly files: readonly OutputFile[];
  /** What the target does not carry, and what it chose. */
  readonly notes: readonly string[];
  readonly problems: readonly Problem[];
}

/** The crew without the skills that the configuration keeps from a target. */
export function forTarget(target: Target, crew: CrewModel): CrewModel {
  return { ...crew, skills: withoutExcluded(crew.view, target.name, crew.skills) };
}

export function compile(target: Target, crews: readonly CrewModel[], options: BuildOptions): Build {
  const gate = new SecretGate(crews);
  const out = new BuildEmitter(options, gate);
  const kept = crews.map((crew) => {
    const skills = new Set(forTarget(target, crew).skills);
    const onRenamed = (name: string): void =>
      out.note("Several plugins have skills of one name, so these start with their plugin's", name);
    const rest = { ...crew, skills: withPluginNames([...skills], onRenamed) };
    for (const skill of crew.skills) if (!skills.has(skill)) out.note(`Left out by ${target.name}.exclude`, skill.name);
    for (const { name } of crew.hosted) out.note("Agents that are written for one host are not converted", name);
    // What a chart's templates make is not known yet, and may have one name in several branches.
    const isEmitted = ({ format }: Resource): boolean => !target.skipsRendering || format !== "manifest";
    for (const members of [rest.skills, rest.agents, rest.modules]) refuseNamesakes(members.filter(isEmitted), out);
    if (!target.keepsRestrictions) for (const skill of rest.skills) refuseRestrictions(skill, target, out);
    return rest;
  });
  const exact = exactCrews(target, target.needsCrew ? kept : joinLoose(kept), out);
  if (exact && out.problems.length === 0) target.emit(exact, out);
  const files = [...out.files.values()].sort((a, b) => compareText(a.path, b.path));
  return {
    files,
    notes: out.notes,
    problems: [...out.problems, ...gate.problems(kept, (skill) => out.bundleOf(skill))],
  };
}

function refuseRestrictions({ name, file, restrictions = [] }: Skill, target: Target, out: Emitter): void {
  for (const key of restrictions) {
    const message = `the ${target.name} target has no place for ${key.text}, and without it ${quote(name)} would be less restricted`;
    out.fail(
      locationOf(file, key),
      message,
      `remove the field, or list the skill under ${target.name}.exclude in adl.config.json`,
    );
  }
}

/** A project that no file marks may hold overlays whose names never meet, until they are built together. */
function refuseNamesakes(resources: readonly Resource[], out: Emitter): void {
  const names = new Set<string>();
  for (const resource of resources) {
    if (names.has(resource.name)) {
      const message = `this build has another ${resource.kind} called ${quote(resource.name)}`;
      const isBesideSource =
        resource.format === "skill-md" &&
        resources.some(({ file }) => file.path === resource.file.path.replace(/md$/, "adl"));
      const help = isBesideSource
        ? "if a build wrote this from the SKILL.adl beside it, delete it"
        : "rename one, or give a path that holds only one";
      out.fail(resource, message, help);
    }
    names.add(resource.name);
  }
}

/** A skill that names no crew goes with the only crew there is, unless it is a coding agent's own. */
function joinLoose(crews: readonly CrewModel[]): readonly CrewModel[] {
  const [loose, named, ...others] = crews.toSorted((a, b) => compareText(a.name, b.name));
  if (loose?.name !== "" || !named?.name || others.length > 0 || loose.agents.length > 0) return crews;
  const names = new Set(named.skills.map(({ name }) => name));
  if (loose.skills.some(({ name }) => names.has(name))) return crews;
  const apart = loose.skills.filter(({ file }) => codingAgentFolderOf(loose.view.environment, file.path));
  const skills = [...named.skills, ...loose.skills.filter((skill) => !apart.includes(skill))].sort(compareByOrder);
  const hosted = [...named.hosted, ...loose.hosted];
  return [{ ...named, skills, hosted }, ...(apart.length > 0 ? [{ ...loose, skills: apart, hosted: [] }] : [])];
}

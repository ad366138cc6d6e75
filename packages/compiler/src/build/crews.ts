import {
  compareByOrder,
  compareText,
  modulesOf,
  resolveName,
  type CrewModel,
  type Module,
  type ProjectView,
  type Resource,
  type Skill,
} from "@adl/model";
import { hasHole } from "@adl/parser";
import { appendTo } from "@adl/util";
import { ModuleOwners } from "./module-owners.ts";

/** A project and those of its files that are to be built. */
export interface Input {
  readonly project: { readonly view: ProjectView; readonly resources: readonly Resource[] };
  readonly paths: readonly string[];
  /** The namespace that the user gave. */
  readonly namespace?: string | undefined;
  /** The namespace that Helm was told to use because the user gave none. It is not emitted. */
  readonly standInNamespace?: string | undefined;
  /** Whether two skills with the same SKILL.md are one. The default is that they are. */
  readonly areCopies?: (a: Skill, b: Skill) => boolean;
  /** Skills that a coding agent loads from its own folder. They join only a crew that they name themselves. */
  readonly standingApart?: ReadonlySet<string>;
  readonly takesScenarios?: boolean;
}

/** `defaultCrew` is the crew of the sources that get none from their front matter or the configuration. */
export function crewsOf(input: Input, defaultCrew = ""): CrewModel[] {
  const { view, resources } = input.project;
  const paths = new Set(input.paths);
  const selected = resources.filter(({ file }) => paths.has(file.path));
  const crewOf = (resource: Resource): string => {
    if (resource.kind === "crew") return resource.name;
    if (resource.kind === "agent" && !resource.joinsCrew) return "";
    if (input.standingApart?.has(resource.file.path)) return resource.crew?.text ?? "";
    return resource.crew?.text ?? (resource.format === "manifest" ? "" : (view.environment.config.crew ?? defaultCrew));
  };
  const byCrew = new Map<string, Resource[]>();
  for (const resource of selected) if (isMember(resource)) appendTo(byCrew, crewOf(resource), resource);
  const owners = new ModuleOwners(view, resources.filter(isMember), crewOf);
  const loaded = new Set(selected.flatMap((resource) => (resource.kind === "agent" ? modulesOf(view, resource) : [])));
  const modulesByCrew = new Map<string, Module[]>();
  for (const module of selected.filter((resource) => resource.kind === "module")) {
    const crews = owners.of(module);
    const built = crews.filter((crew) => byCrew.has(crew));
    for (const crew of built.length > 0 || loaded.has(module) ? built : crews) appendTo(modulesByCrew, crew, module);
  }
  const othersByCrew = new Map<string, Resource[]>();
  for (const other of selected.filter(({ kind }) => kind === "other")) {
    const label = other.crew?.text;
    const crews = label === undefined || hasHole(label) ? owners.nearestTo(other) : [label];
    for (const crew of crews) appendTo(othersByCrew, crew, other);
  }
  const scenariosByCrew = new Map<string, Resource[]>();
  for (const scenario of input.takesScenarios ? resources.filter(isScenarioFile) : [])
    for (const crew of owners.nearestTo(scenario)) appendTo(scenariosByCrew, crew, scenario);
  // They are deployed as one, so a part of them would take the place of the whole.
  for (const [crew, scenarios] of scenariosByCrew)
    if (crew === "" || !scenarios.some(({ file }) => paths.has(file.path))) scenariosByCrew.delete(crew);
  const unread = selected.filter(mayBeText);

  const namespaceOf = (resource: Resource): string | undefined =>
    resource.namespace === input.standInNamespace ? undefined : resource.namespace;
  return [...new Set([...byCrew.keys(), ...modulesByCrew.keys(), ...scenariosByCrew.keys()])]
    .sort(compareText)
    .flatMap((name) => {
      const modules = modulesByCrew.get(name) ?? [];
      const members = byCrew.get(name) ?? modules;
      const placed = members.length > 0 ? members : resources.filter((each) => isMember(each) && crewOf(each) === name);
      const written = placed.map(namespaceOf);
      return namespacesAmong(written, input.namespace).map((namespace) => {
        const isHere = (resource: Resource): boolean =>
          namespace === undefined || (namespaceOf(resource) ?? namespace) === namespace;
        const here = members.filter(isHere);
        // A server may have a namespace of its own, but one in another of the crew's belongs to that deployment.
        const isShared = (other: Resource): boolean => !written.includes(namespaceOf(other));
        return {
          name,
          namespace,
          namespaceOf: (resource: Resource) => namespaceOf(resource) ?? namespace,
          surroundings: [...here.filter(({ kind }) => kind === "crew"), ...unread],
          others: (othersByCrew.get(name) ?? []).filter((other) => isHere(other) || isShared(other)),
          scenarios: scenariosByCrew.get(name) ?? [],
          ...contentsOf(input, here, modules.filter(isHere)),
        };
      });
    });
}

function mayBeText(resource: Resource): boolean {
  if (resource.kind !== "unknown" || resource.isRemote) return false;
  return resource.mayBe === undefined || resource.mayBe === "skill" || resource.mayBe === "module";
}

function isScenarioFile(resource: Resource): boolean {
  return resource.kind === "unknown"
    ? resource.mayBe === "scenario"
    : resource.kind === "scenario" && resource.format === "source";
}

function isMember({ kind }: Resource): boolean {
  return kind === "skill" || kind === "agent" || kind === "crew";
}

/** A crew that is written for several namespaces is several crews, of which the given namespace picks one. */
function namespacesAmong(written: readonly (string | undefined)[], given: string | undefined): (string | undefined)[] {
  const namespaces = [...new Set(written)].filter((namespace) => namespace !== undefined).sort(compareText);
  return namespaces.length === 0 || (given !== undefined && namespaces.includes(given)) ? [given] : namespaces;
}

function contentsOf(
  { project: { view }, areCopies = () => true }: Input,
  members: readonly Resource[],
  modules: readonly Module[],
): Omit<CrewModel, "name" | "namespace" | "namespaceOf" | "surroundings" | "others" | "scenarios"> {
  const byName = (a: Resource, b: Resource): number => compareText(a.name, b.name);
  const allAgents = members.filter((member) => member.kind === "agent").sort(byName);
  const agents = allAgents.filter(({ joinsCrew }) => joinsCrew);
  const loaded = new Set(agents.flatMap((agent) => modulesOf(view, agent)));
  const loadedNames = new Set([...loaded].map((module) => module.name));
  const isVisible = (module: Module): boolean =>
    !loadedNames.has(module.name) && resolveName(view, "module", module.name, members[0] ?? module).includes(module);
  return {
    description: members.find((member) => member.kind === "crew")?.description,
    view,
    skills: withoutMirrors(
      members.filter((member) => member.kind === "skill"),
      areCopies,
    ).sort(compareByOrder),
    agents,
    modules: [...loaded, ...modules.filter(isVisible)].sort(compareByOrder),
    hosted: allAgents.filter(({ joinsCrew }) => !joinsCrew),
  };
}

/** The same SKILL.md is often kept in the folders of several hosts. */
function withoutMirrors(skills: readonly Skill[], areCopies: (a: Skill, b: Skill) => boolean): Skill[] {
  const firsts = new Map<string, Skill>();
  return skills.filter((skill) => {
    const first = firsts.get(skill.name);
    if (!first) firsts.set(skill.name, skill);
    return !first || skill.format !== "skill-md" || first.file.text !== skill.file.text || !areCopies(first, skill);
  });
}

/** The crew's own skills, agents and modules. */
export function resourcesOf({ skills, agents, modules, hosted }: CrewModel): Resource[] {
  return [...skills, ...agents, ...modules, ...hosted];
}

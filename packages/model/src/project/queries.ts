import { countLeading, hasHole, mayEqual, type Branch } from "@adl/parser";
import { appendTo } from "@adl/util";
import { compareText, type Located } from "../findings/source.ts";
import { sharedDepth } from "../paths/paths.ts";
import type { Body } from "./body.ts";
import {
  DEFAULT_ORDER,
  type Agent,
  type Module,
  type Resource,
  type ResourceKind,
  type ResourceOf,
  type Skill,
} from "./resources.ts";
import { defineIndex, type Index, type ProjectView } from "./view.ts";

export function identityOf({ name, namespace, crew, branch, format }: Resource): string {
  return [name, namespace, crew?.text, branch?.condition, format].join("\0");
}

const PLACES = new Set(["file", "start", "end", "extent", "body", "document"]);

function withoutPlaces(key: string, value: unknown): unknown {
  return PLACES.has(key) ? undefined : key === "branch" ? (value as Branch | undefined)?.condition : value;
}

/** All that rules read from an agent or a module of another file. */
export function signatureOf(resource: Resource): string {
  if (resource.kind === "agent") return JSON.stringify(resource, withoutPlaces);
  if (resource.kind !== "module") return identityOf(resource);
  const { file, extent, order, body } = resource;
  // The text as written has the conditions of a template, which the body has not.
  const texts = [body.content.text, file.text.slice(extent.start, extent.end)];
  return [identityOf(resource), order, ...texts, ...body.includes.map(({ target }) => target)].join("\0");
}

const byKindAndName: Index<Resource> = {
  keys: ({ kind, name }) =>
    kind === "skill" || kind === "scenario" || kind === "questions" || kind === "unknown" ? [] : [`${kind}/${name}`],
  signature: (resource) =>
    resource.kind === "config-map"
      ? JSON.stringify([
          identityOf(resource),
          resource.hasOpenData,
          [...resource.data].map(([key, { text }]) => [key, text]),
        ])
      : signatureOf(resource),
};

const byKind: Index<Resource> = { keys: ({ kind }) => [kind], signature: identityOf };

/** Resources whose names Helm decides, or that cannot be read, by the kind that they may be. */
const uncertain: Index<Resource> = {
  keys: (resource) =>
    resource.kind === "unknown" ? [resource.mayBe ?? "*"] : hasHole(resource.name) ? [resource.kind] : [],
  signature: (resource) => `${identityOf(resource)}${resource.kind === "unknown" && resource.isRemote ? "remote" : ""}`,
};

const agentsByRef = defineIndex(["agent"], (agent) => agent.promptRefs.map(({ text }) => text), signatureOf);

/** Under `""`: agents whose crew Helm decides. */
const agentsByCrew = defineIndex(
  ["agent"],
  ({ crew }) => (crew ? [hasHole(crew.text) ? "" : crew.text] : []),
  signatureOf,
);

export const sourcesByPath = defineIndex(["skill", "module", "fragment"], ({ format, file }) =>
  format === "source" ? [file.path] : [],
);

/** By the path of the file that they include. */
export const includers = defineIndex(
  ["skill", "module", "fragment"],
  ({ body }) => body.includes.flatMap(({ target }) => target ?? []),
  () => "",
);

/** Under `kind/name` of the source, under `as kind/name` of the manifest if a stub renames it, and all under `""`. */
export const copies = defineIndex(["unknown"], ({ copy, name }) =>
  copy ? ["", `${copy.kind}/${copy.name}`, ...(name === copy.name ? [] : [`as ${copy.kind}/${name}`])] : [],
);

export function allOfKind<Kind extends ResourceKind>(project: ProjectView, kind: Kind): readonly ResourceOf<Kind>[] {
  return project.lookup(byKind, kind) as readonly ResourceOf<Kind>[];
}

/** A resource with no namespace, or one that Helm decides, matches any. */
export function shareNamespace(
  { namespace: a }: Pick<Resource, "namespace">,
  { namespace: b }: Pick<Resource, "namespace">,
): boolean {
  return a === undefined || b === undefined || a === b || hasHole(a) || hasHole(b);
}

export function allNamed<Kind extends ResourceKind>(
  project: ProjectView,
  kind: Kind,
  name: string,
): readonly ResourceOf<Kind>[] {
  const [stub] = hasHole(name) ? project.lookup(copies, `as ${kind}/${name}`) : [];
  return project.lookup(byKindAndName, `${kind}/${stub?.copy?.name ?? name}`) as readonly ResourceOf<Kind>[];
}

/** What a name means from where `from` stands: the nearest definitions. Several are duplicates, or in different branches. */
export function resolveName<Kind extends ResourceKind>(
  project: ProjectView,
  kind: Kind,
  name: string,
  from: Pick<Resource, "file" | "namespace">,
): readonly ResourceOf<Kind>[] {
  return resolveAmong(project, allNamed(project, kind, name), from);
}

/** Those of the resources with one name that it means from where `from` stands. */
export function resolveAmong<Member extends Resource>(
  project: ProjectView,
  named: readonly Member[],
  from: Pick<Resource, "file" | "namespace">,
): readonly Member[] {
  const isVisible = (candidate: Resource): boolean => shareNamespace(candidate, from);
  const { isMarked, overlays } = project.environment;
  if (named.length < 2) return named.filter(isVisible);
  const roots = overlays.of(from.file.path)?.roots ?? [];
  const builtTogether =
    roots.length > 0
      ? named.filter(
          (candidate) =>
            isVisible(candidate) && overlays.of(candidate.file.path)?.roots.some((root) => roots.includes(root)),
        )
      : [];
  if (builtTogether.length > 0) return nearestTo(from.file.path, builtTogether, isVisible);
  return isMarked ? named.filter(isVisible) : nearestTo(from.file.path, named, isVisible);
}

/** Resources are sorted by path, so those that share the most folders with a path stand around its own place. */
function nearestTo<Member extends Resource>(
  path: string,
  sorted: readonly Member[],
  isVisible: (member: Member) => boolean,
): Member[] {
  const depthAt = (at: number): number => (sorted[at] ? sharedDepth(sorted[at].file.path, path) : -1);
  let end = countLeading(sorted, ({ file }) => file.path < path);
  let start = end;
  while (end - start < sorted.length) {
    const depth = Math.max(depthAt(start - 1), depthAt(end));
    while (depthAt(start - 1) === depth) start--;
    while (depthAt(end) === depth) end++;
    const visible = sorted.slice(start, end).filter(isVisible);
    if (visible.length > 0) return visible;
  }
  return [];
}

export function uncertainOfKind(project: ProjectView, kind: ResourceKind): Resource[] {
  return [...project.lookup(uncertain, kind), ...project.lookup(uncertain, "*")];
}

/** Whether a name that resolves to nothing may still exist on the cluster. */
export function mayExist(project: ProjectView, kind: ResourceKind, name: string, isNearMiss = false): boolean {
  if (hasHole(name) || project.environment.config.external?.includes(name)) return true;
  return uncertainOfKind(project, kind).some(
    (other) => mayEqual(other.name, name) && !(isNearMiss && other.kind === "unknown" && other.isRemote),
  );
}

/** The operator's order for modules and skills: by `order`, then by name. */
export function compareByOrder(a: Skill | Module, b: Skill | Module): number {
  return (a.order ?? DEFAULT_ORDER) - (b.order ?? DEFAULT_ORDER) || compareText(a.name, b.name);
}

/** The modules of an agent's system prompt, in order. As in the operator, a missing one is skipped and a repeat is kept. */
export function modulesOf(project: ProjectView, agent: Agent): Module[] {
  return agent.promptRefs
    .flatMap(({ text }) => resolveName(project, "module", text, agent)[0] ?? [])
    .sort(compareByOrder);
}

export function agentsLoading(project: ProjectView, module: Module): readonly Agent[] {
  const loaders = project.memo(`loaders:${module.name}`, () => {
    const byModule = new Map<Module, Agent[]>();
    const renamed = project.lookup(copies, `module/${module.name}`).flatMap(({ name }) => (hasHole(name) ? name : []));
    const named = allNamed(project, "module", module.name);
    for (const name of [module.name, ...renamed])
      for (const agent of project.lookup(agentsByRef, name))
        for (const loaded of resolveAmong(project, named, agent)) appendTo(byModule, loaded, agent);
    return byModule;
  });
  return loaders.get(module) ?? [];
}

/** The agents that are known to be in a skill's crew. */
export function agentsOfCrew(project: ProjectView, skill: Skill): readonly Agent[] {
  const { crew, namespace } = skill;
  if (!crew || hasHole(crew.text)) return [];
  const agents = project.lookup(agentsByCrew, crew.text);
  if (agents.length === 0 || namespace === undefined) return agents;
  return project.memo(`crew-agents:${crew.text}/${namespace}`, () =>
    project.lookup(agentsByCrew, crew.text).filter((agent) => shareNamespace(agent, skill)),
  );
}

/** Whether the project may have agents in a crew beyond those that `agentsOfCrew` gives. */
export function mayHaveOtherAgents(project: ProjectView): boolean {
  return project.memo("other-agents", () => {
    const isUnread = uncertainOfKind(project, "agent").some(({ kind }) => kind === "unknown");
    return isUnread || project.lookup(agentsByCrew, "").length > 0;
  });
}

/** The `promptRefs` whose text is not among the inputs. */
export function absentModules(project: ProjectView, agent: Agent): Located[] {
  return agent.promptRefs.filter(({ text }) => resolveName(project, "module", text, agent).length === 0);
}

type WithBody = ResourceOf<"skill" | "module" | "fragment" | "agent">;

const bodiesByPath = defineIndex(["skill", "module", "fragment", "agent"], ({ file, body }) =>
  body ? [file.path] : [],
);

export const agentsByPromptFile = defineIndex(
  ["agent"],
  ({ promptFile }) => (promptFile === undefined ? [] : [promptFile]),
  () => "",
);

/** What the file that holds an agent's prompt has been read as. */
export function promptFileOf(project: ProjectView, { promptFile }: Agent): WithBody | undefined {
  return promptFile === undefined ? undefined : project.lookup(bodiesByPath, promptFile)[0];
}

/** The prompt that is written in the agent, or in a file of its own. */
export function ownBodyOf(project: ProjectView, agent: Agent): Body | undefined {
  return (promptFileOf(project, agent) ?? agent).body;
}

/** The texts of an agent's prompt that have been read as prompts, in order. */
export function promptBodiesOf(project: ProjectView, agent: Agent): Body[] {
  const own = ownBodyOf(project, agent);
  return [...modulesOf(project, agent).map(({ body }) => body), ...(own ? [own] : [])];
}

/** The agent and every resource that its prompt may be made from. */
export function promptSourcesOf(project: ProjectView, agent: Agent): Resource[] {
  return [
    agent,
    ...[promptFileOf(project, agent) ?? []].flat(),
    ...agent.promptRefs.flatMap(({ text }) => resolveName(project, "module", text, agent)),
    ...agent.configMaps.flatMap((name) => resolveName(project, "config-map", name, agent)),
  ];
}

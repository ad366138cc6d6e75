// `adl new agent`: a manifest beside the crew's other agents, deployed as they are, and the module that it loads.

import { STARTER_FOLDERS, starterNameProblem } from "@adl/hosts";
import { CREW_LABEL, folderOf, isWithin, listOf, quote, type Resource } from "@adl/model";
import { hasHole, sliceOf } from "@adl/parser";
import { UsageError } from "../files/errors.ts";
import { relativePath } from "../files/paths.ts";
import { isChartFolder } from "../projects/scope.ts";
import type { Workspace } from "../projects/workspace.ts";
import { crewNamesIn } from "./crew-names.ts";
import { createAll, crewOfFolder, type InitOutcome } from "./init.ts";

export interface NewAgentOptions {
  readonly crew?: string;
  /** The folder of the manifest. */
  readonly output?: string;
}

/** Never overwrites. */
export function newAgent(workspace: Workspace, name: string, options: NewAgentOptions): InitOutcome {
  const { cwd, fileSystem } = workspace;
  const module = `${name}-role`;
  const problem = /^\d/.test(name)
    ? "an agent's name must start with a letter, since it names a Service"
    : starterNameProblem(module);
  if (problem !== undefined) throw new UsageError(problem);
  const loaded = workspace.select([]).find((each) => each.loaded && isWithin(each.loaded.root, cwd))?.loaded;
  const { config } = loaded?.settings ?? {};
  const home = loaded?.isMarked ? loaded.root : cwd;
  const resources = loaded?.project.resources.filter(({ file }) => isWithin(home, file.path)) ?? [];
  const named = loaded ? crewNamesIn(loaded, [], new Set(resources.map(({ file }) => file.path))) : [];
  const crew = options.crew ?? config?.crew ?? (named.length > 1 ? undefined : (named[0] ?? crewOfFolder(home)));
  if (crew === undefined)
    throw new UsageError(`the crews here are ${listOf(named.map(quote), "and", 4)}; choose one with --crew`);
  const taken = resources.find(
    (each) => (each.kind === "agent" && each.name === name) || (each.kind === "module" && each.name === module),
  );
  if (taken)
    throw new UsageError(
      `${relativePath(cwd, taken.file.path)} already has the ${taken.kind} ${quote(taken.name)}, so nothing was written`,
    );

  const isChart = isChartFolder(fileSystem, home);
  const isOfCrew = (label = ""): boolean =>
    label === crew || (hasHole(label) && (named[0] ?? options.crew ?? crew) === crew);
  const neighbour = resources.find((each) => each.kind === "agent" && each.joinsCrew && isOfCrew(each.crew?.text));
  const usual = neighbour ? folderOf(neighbour.file.path) : `${home}/${isChart ? "templates" : "manifests"}`;
  const folder = options.output === undefined ? usual : workspace.resolve(options.output);
  const metadata = metadataLike(folder.includes("/templates") || !isChart ? neighbour : undefined, crew);
  const starter = [...workspace.options.registry.targets.values()]
    .find((target) => target.starterAgent)
    ?.starterAgent?.(name, metadata);
  if (!starter) throw new UsageError("no host here has agents to start");
  const { created } = createAll(workspace, [
    [relativePath(cwd, `${folder}/agent-${name}.yaml`), starter.manifest],
    [relativePath(cwd, `${home}/${STARTER_FOLDERS.module}/${module}.adl`), starter.module],
  ]);
  const chart = relativePath(cwd, home);
  const build =
    config?.targets?.helm === undefined ? `adl build ${chart} --target helm -o ${chart}` : `adl build ${chart}`;
  const isListed =
    neighbour !== undefined && loaded?.project.environment.overlays.of(neighbour.file.path) !== undefined;
  const notes = [
    ...(isChart ? [`run ${build} to add the module to the chart`] : []),
    ...(isListed ? ["add the manifest to the kustomization that lists the other agents"] : []),
  ];
  return { created, notes };
}

/** The namespace, the chart's labels and the crew, as another agent's manifest has them. */
function metadataLike(neighbour: Resource | undefined, crew: string): string[] {
  const written = neighbour ? sliceOf(neighbour.file.text, neighbour.extent).replace(/^spec:[^]*/m, "") : "";
  // A line that needs its template's variables or dot would mean something else in another file.
  const lineWith = (pattern: RegExp): string | undefined =>
    written
      .split(/\r?\n/)
      .map((line) => line.trim())
      .find((line) => pattern.test(line) && !/\$\w|[ (]\.[a-z]/.test(line));
  const namespace = lineWith(/^namespace: /);
  const labels = lineWith(/^\{\{- include "[^"]*labels" [.$] \| nindent \d+ \}\}$/i)?.replace(
    /nindent \d+/,
    "nindent 4",
  );
  const label = lineWith(/^kubemoot\.ai\/crew: /) ?? `${CREW_LABEL}: ${JSON.stringify(crew)}`;
  return [...(namespace ? [namespace] : []), "labels:", ...(labels ? [`  ${labels}`] : []), `  ${label}`];
}

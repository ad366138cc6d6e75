// Puts what `kustomize build` makes in place of the manifests that it is made from.

import { analyzeFile, Project } from "@adl/checker";
import { bodiesOf } from "@adl/compiler";
import { isKustomization } from "@adl/hosts";
import {
  compareText,
  CREW_LABEL,
  findIgnoreComments,
  folderOf,
  isWithin,
  listOf,
  promptSourcesOf,
  type FileSummary,
  type ProjectView,
  type Resource,
  type SourceFile,
} from "@adl/model";
import { parseYamlDocument, scalarAt } from "@adl/parser";
import { appendTo } from "@adl/util";
import { UsageError } from "../files/errors.ts";
import { renderedFrom, writtenPathOf } from "../files/helm.ts";
import { ancestorsOf, relativePath } from "../files/paths.ts";
import { kustomizationsOf, outermostAmong, type Kustomization } from "./kustomizations.ts";
import type { LoadedProject } from "./loaded-project.ts";
import { holdsDeployedText, type RenderedSelection } from "./rendered.ts";
import type { Workspace } from "./workspace.ts";

export interface KustomizeRequest {
  /** The command's paths, absolute. */
  readonly given: readonly string[];
  /** A kustomization that holds nothing which the command needs is not run. */
  readonly isNeeded: (resource: Resource) => boolean;
  readonly needsCrews: boolean;
  /** For a comparison: each overlay that the paths bear on is run, and gives a selection of its own. */
  readonly takesEveryOverlay: boolean;
}

/** A selection that has no need of kustomize comes back as it is. */
export async function kustomizeSelection(
  workspace: Workspace,
  selection: RenderedSelection,
  request: KustomizeRequest,
): Promise<RenderedSelection[]> {
  const { loaded } = selection;
  if (!loaded || selection.unrendered || loaded.discovery.kustomizations.size === 0) return [selection];
  const { cwd } = workspace;
  const neededIn = ({ resources }: Kustomization): string[] =>
    [...resources].filter((path) => resourcesAt(loaded, path).some(request.isNeeded));
  const tops = topsFor(loaded, selection.paths, request);
  if (tops.length === 0) {
    const folders = new Set([...loaded.discovery.kustomizations].map(folderOf));
    const isUnlisted = (path: string): boolean =>
      folders.has(folderOf(path)) &&
      resourcesAt(loaded, path).some((each) => each.format === "manifest" && request.isNeeded(each));
    const shown = selection.paths.filter(isUnlisted).map((path) => relativePath(cwd, path));
    const note = `taken as they are, though the kustomization beside them does not deploy them: ${listOf(shown)}`;
    return [shown.length > 0 ? { ...selection, notes: [...(selection.notes ?? []), note] } : selection];
  }

  // Overlays of one base are deployed apart, so no build is right for them together.
  const sharedBy = (own: Kustomization, other: Kustomization): string | undefined =>
    own === other ? undefined : neededIn(own).find((path) => other.resources.has(path));
  const rivals = tops.filter((own) => tops.some((other) => sharedBy(own, other)));
  const [first] = rivals;
  if (first && !request.takesEveryOverlay) {
    const folders = listOf(rivals.map(({ path }) => relativePath(cwd, folderOf(path))));
    const [shared = ""] = rivals.flatMap((other) => sharedBy(first, other) ?? []);
    throw new UsageError(
      `the kustomizations in ${folders} deploy the same files, such as ${relativePath(cwd, shared)}; give one of them as the path`,
    );
  }
  const made = new Map<Kustomization, SourceFile[]>();
  for (const top of tops)
    made.set(top, filesIn(await workspace.kustomize(folderOf(top.path), cwd, [...top.inputs]), top, loaded));
  const common = tops.filter((top) => !rivals.includes(top));
  return (first ? rivals : [undefined]).map((rival) => {
    const own = [...made].filter(([top]) => top === rival || common.includes(top));
    const overlays = new Map(
      own.flatMap(([top, files]) => {
        const overlay = { name: relativePath(cwd, folderOf(top.path)), hasRivals: top === rival };
        return files.map((file) => [file, overlay] as const);
      }),
    );
    return { ...withOutput(selection, new Map(own), request.given, cwd), overlays };
  });
}

/** A kustomization may list a file that discovery has passed over, or that lies outside the project. */
function resourcesAt(loaded: LoadedProject, path: string): readonly Resource[] {
  const { project } = loaded;
  const { environment } = project;
  return (project.summaryOf(path) ?? analyzeFile(environment.files.read(path), environment)).resources;
}

/** The files that an agent's prompt, or another resource's body, is made from. */
export function sourcePathsOf(view: ProjectView, resource: Resource): string[] {
  return (resource.kind === "agent" ? promptSourcesOf(view, resource) : [resource]).flatMap((each) => [
    writtenPathOf(each.file),
    ...("body" in each && each.body ? bodiesOf(view, each.body) : []).map(({ file }) => writtenPathOf(file)),
  ]);
}

/** The kustomizations that the paths hold, and those that deploy whatever else the paths select. */
function topsFor(loaded: LoadedProject, paths: readonly string[], request: KustomizeRequest): Kustomization[] {
  const { project, settings } = loaded;
  const { view, environment } = project;
  const { given, isNeeded, needsCrews, takesEveryOverlay } = request;
  const isGiven = (path: string): boolean => given.some((folder) => isWithin(folder, path));
  const takesAll = takesEveryOverlay && settings.inputs.some(isGiven);
  const selected = new Set(paths);
  const members = project.resources.filter(
    (resource) =>
      isNeeded(resource) &&
      (takesAll ||
        selected.has(resource.file.path) ||
        (takesEveryOverlay && sourcePathsOf(view, resource).some(isGiven))),
  );
  const isManifest = (path: string): boolean => resourcesAt(loaded, path).some(({ format }) => format === "manifest");
  const wanted = new Set(members.flatMap((member) => sourcePathsOf(view, member)).filter(isManifest));
  // Only its own patches and labels show that a remote base is a crew.
  const showsCrew = (path: string): boolean => environment.files.read(path).text.includes(folderOf(CREW_LABEL));
  const holdsNeeded = ({ resources, inputs, hasRemote }: Kustomization): boolean =>
    [...resources].some((path) => !loaded.isIgnoredByConfig(path) && resourcesAt(loaded, path).some(isNeeded)) ||
    [...inputs].some(
      (path) => wanted.has(path) || (hasRemote && needsCrews && !resources.has(path) && showsCrew(path)),
    );
  const all = kustomizationsOf(loaded).filter(holdsNeeded);
  const outermost = outermostAmong(all);
  const named = takesEveryOverlay
    ? outermost.filter(({ inputs }) => [...inputs].some(isGiven))
    : outermostAmong(all.filter(({ path }) => isGiven(path)));
  const rest = [...wanted].filter((path) => !named.some(({ inputs }) => inputs.has(path)));
  return [...named, ...outermost.filter(({ inputs }) => rest.some((path) => inputs.has(path)))];
}

/** Kustomize's output, divided among the files that have a resource of each document's kind and name. */
function filesIn(output: string, { path: own, resources, inputs }: Kustomization, loaded: LoadedProject): SourceFile[] {
  const holders = [...inputs].filter((path) => resources.has(path) || isKustomization(path));
  const written = holders.flatMap((path) => resourcesAt(loaded, path)).sort((a, b) => b.name.length - a.name.length);
  const documents = new Map<string, string[]>();
  for (const document of output.split(/^---\r?\n/m)) {
    const { root } = parseYamlDocument(document);
    const [kind = "", name = ""] = [scalarAt(root, "kind")?.text, scalarAt(root, "metadata", "name")?.text];
    // An overlay may put a prefix and a suffix on the name.
    const source = written.find(
      (each) => (each.typeName ?? "ConfigMap").split(" ").at(-1) === kind && name.includes(each.name),
    );
    appendTo(documents, source?.file.path ?? own, (source ? ignoreCommentsOf(source) : "") + document);
  }
  return [...documents].flatMap(([path, texts]) => (loaded.isIgnoredByConfig(path) ? [] : renderedFrom(path, texts)));
}

/** Kustomize drops comments, and a finding that the author has silenced must not come back to stop a build. */
function ignoreCommentsOf({ file, extent }: Resource): string {
  return findIgnoreComments(file.text)
    .filter(({ wholeFile, start }) => wholeFile || (extent.start <= start && start < extent.end))
    .map(({ ruleIds }) => `# adl-ignore ${ruleIds.join(" ")}\n`)
    .join("");
}

function withOutput(
  { loaded, project, paths }: RenderedSelection,
  made: ReadonlyMap<Kustomization, readonly SourceFile[]>,
  given: readonly string[],
  cwd: string,
): RenderedSelection {
  const tops = [...made.keys()];
  const [inputs, folders] = [new Set(tops.flatMap((top) => [...top.inputs])), tops.flatMap((top) => [...top.folders])];
  const kustomized = new Project(project.environment);
  const asked = new Set(paths);
  const chosen: string[] = [];
  for (const [top, files] of made)
    for (const file of files) {
      kustomized.setFile(file);
      if (asked.has(writtenPathOf(file)) || given.some((path) => isWithin(path, top.path))) chosen.push(file.path);
    }
  const crewsOf = ({ resources }: Pick<FileSummary, "resources">): string[] =>
    resources.flatMap(({ crew }) => crew?.text ?? []);
  const crews = new Set(crewsOf(kustomized));
  const leftOut: string[] = [];
  for (const summary of [...project.paths()].flatMap((path) => project.summaryOf(path) ?? [])) {
    const { path } = summary.file;
    const { overlays } = project.environment;
    const isManifest = summary.resources.every(({ format }) => format === "manifest");
    if ((inputs.has(path) && isManifest) || overlays.of(path) || overlays.isPatch(path)) continue;
    const isUnlisted =
      holdsDeployedText(summary) &&
      ([...ancestorsOf(path)].some((folder) => folders.includes(folder)) ||
        (asked.has(path) && crewsOf(summary).some((crew) => crews.has(crew))));
    if (!isUnlisted) kustomized.setFile(summary.file);
    if (asked.has(path)) (isUnlisted ? leftOut : chosen).push(path);
  }
  const shown = leftOut.map((path) => relativePath(cwd, path)).sort();
  return {
    loaded,
    project: kustomized,
    paths: chosen.filter((path) => kustomized.checks(path)).sort(compareText),
    unrendered: project,
    kustomized: inputs,
    notes: shown.length > 0 ? [`left out, since no kustomization lists them: ${listOf(shown)}`] : [],
  };
}

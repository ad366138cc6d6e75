// Gives a build what `kustomize build` would make of the folders that it was given, or refuses.

import { Project } from "@adl/checker";
import { compareText, folderOf, isWithin, listOf, Overlays, type FileSummary } from "@adl/model";
import { UsageError } from "../files/errors.ts";
import { ancestorsOf, relativePath } from "../files/paths.ts";
import type { LoadedProject } from "./loaded-project.ts";
import { holdsDeployedText, type RenderedSelection } from "./rendered.ts";

/** `given` are absolute. A selection that no kustomization under them reaches comes back as it is. */
export function kustomizeSelection(
  selection: RenderedSelection,
  given: readonly string[],
  cwd: string,
): RenderedSelection {
  const { loaded, project } = selection;
  if (!loaded || selection.unrendered || loaded.discovery.kustomizations.size === 0) return selection;
  const { environment } = project;
  const { overlays, files } = environment;
  const kustomizations = [...loaded.discovery.kustomizations].sort();
  const named = kustomizations.filter((path) => given.some((folder) => isWithin(folder, path))).map(folderOf);
  const inner = new Set(named.flatMap((folder) => overlays.listedBy(folder) ?? []));
  const isOurs = (path: string): boolean => {
    const summary = project.summaryOf(path);
    return summary?.ours === "yes" && holdsDeployedText(summary);
  };
  const reaches = named.filter((folder) => !inner.has(folder)).map((top) => reachOf(overlays, top));
  const builds = reaches.filter((reach) => [...reach].some(isOurs));
  if (builds.length === 0) return selection;
  refuseRivals(
    builds.map((reach) => [...reach]),
    isOurs,
    cwd,
  );
  for (const reach of builds) refuseUnread(loaded, reach, cwd);

  const reached = new Set(builds.flatMap((reach) => [...reach]));
  const own = new Overlays(
    kustomizations.filter((path) => reached.has(folderOf(path))).map((path) => files.read(path)),
    (path) => files.read(path).text,
  );
  const summaries = [...project.paths()].flatMap((path) => project.summaryOf(path) ?? []);
  const crewsOf = ({ resources }: FileSummary): string[] => resources.flatMap(({ crew }) => crew?.text ?? []);
  const crews = new Set(summaries.filter(({ file }) => reached.has(file.path)).flatMap(crewsOf));
  const asked = new Set(selection.paths);
  const isLeftOut = (summary: FileSummary): boolean => {
    const { path } = summary.file;
    if (reached.has(path) || !holdsDeployedText(summary)) return false;
    const isBeside = [...ancestorsOf(path)].some((folder) => reached.has(folder));
    return isBeside || (asked.has(path) && crewsOf(summary).some((crew) => crews.has(crew)));
  };
  const kustomized = new Project({ ...environment, overlays: own });
  const leftOut: string[] = [];
  for (const summary of summaries) {
    const { file } = summary;
    if (!isLeftOut(summary)) {
      if (overlays.isPatch(file.path) === own.isPatch(file.path)) kustomized.setFile(file);
    } else if (asked.has(file.path)) leftOut.push(relativePath(cwd, file.path));
  }
  const paths = [...kustomized.paths()].filter(
    (path) => (asked.has(path) || reached.has(path)) && kustomized.isOurs(path),
  );
  const notes = leftOut.length > 0 ? [`left out, since no kustomization lists them: ${listOf(leftOut.sort())}`] : [];
  return { loaded, project: kustomized, paths: paths.sort(compareText), notes };
}

/** The folder itself, and then every file and folder that it lists, at any depth. */
function reachOf(overlays: Overlays, top: string): Set<string> {
  const reach = new Set([top]);
  for (const path of reach) for (const listed of overlays.listedBy(path) ?? []) reach.add(listed);
  return reach;
}

/** Overlays of one base are deployed apart, so no build is right for them together. */
function refuseRivals(builds: readonly string[][], isOurs: (path: string) => boolean, cwd: string): void {
  const tops = new Map<string, string>();
  for (const [top = "", ...listed] of builds) {
    for (const path of listed.filter(isOurs)) {
      const other = tops.get(path);
      if (other !== undefined) {
        const rivals = listOf([other, top].map((folder) => relativePath(cwd, folder)));
        throw new UsageError(
          `the kustomizations in ${rivals} each deploy ${relativePath(cwd, path)}; give one of them as the path`,
        );
      }
      tops.set(path, top);
    }
  }
}

function refuseUnread(loaded: LoadedProject, reach: ReadonlySet<string>, cwd: string): void {
  const { project, discovery } = loaded;
  const [top = ""] = reach;
  for (const path of reach) {
    const isRead =
      discovery.files.has(path) || project.environment.overlays.listedBy(path) || loaded.isIgnoredByConfig(path);
    const isLocal = project.summaryOf(path)?.file.text.includes("config.kubernetes.io/local-config");
    if (isRead && !isLocal) continue;
    const fault = isLocal ? "is marked as local configuration" : "is remote, missing, ignored or outside the project";
    throw new UsageError(
      `a kustomization lists ${relativePath(cwd, path)}, which ${fault}, ${onlyKustomizeKnows(relativePath(cwd, top))}`,
    );
  }
}

export function onlyKustomizeKnows(folder: string): string {
  return `so only kustomize knows the result; pipe in the output of "kustomize build ${folder}" and give - as the path`;
}

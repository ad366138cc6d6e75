import { compareText, fileNameOf, isWithin } from "@adl/model";
import type { LiveWorkspace, LoadedProject } from "@adl/workspace";
import { uriOf } from "../positions.ts";
import type { ProjectInfo } from "../protocol.ts";

/** The projects that a command can work on: the one around `path` alone, if there is one. */
export function projectsFor(workspace: LiveWorkspace, path: string | undefined): ProjectInfo[] {
  const holds = ({ project }: LoadedProject): boolean => [...project.paths()].some((each) => project.checks(each));
  const projects = workspace.loaded.filter((loaded) => loaded.isMarked || holds(loaded));
  const around = path === undefined ? undefined : projectAround(workspace, path);
  return (around && projects.includes(around) ? [around] : projects)
    .map(({ root }) => ({ root: uriOf(root), name: fileNameOf(root) }))
    .sort((a, b) => compareText(a.root, b.root));
}

/** The shortest end of a project's path that no other has. Nothing for a workspace's only project. */
export function placeOf({ root }: LoadedProject, all: readonly LoadedProject[]): string | undefined {
  const others = all.filter((other) => other.root !== root && !other.project.paths().next().done);
  const folders = root.split("/");
  const ends = folders.map((_, count) => folders.slice(-1 - count).join("/"));
  return others.length > 0 ? ends.find((end) => others.every((other) => !other.root.endsWith(`/${end}`))) : undefined;
}

/** Also for a file that is not ours, such as a chart's values. */
export function projectAround(workspace: LiveWorkspace, path: string): LoadedProject | undefined {
  const around = workspace.loaded.filter(({ root }) => isWithin(root, path));
  return workspace.homeOf(path) ?? around.sort((a, b) => b.root.length - a.root.length)[0];
}

import { compareText, fileNameOf, isWithin } from "@adl/model";
import type { LiveWorkspace, LoadedProject } from "@adl/workspace";
import { uriOf } from "../positions.ts";
import type { ProjectInfo } from "../protocol.ts";

/** The projects that a command can work on: the one around `path` alone, if there is one. */
export function projectsFor(workspace: LiveWorkspace, path: string | undefined): ProjectInfo[] {
  const holds = ({ project }: LoadedProject): boolean => [...project.paths()].some((each) => project.isOurs(each));
  const projects = workspace.loaded.filter((loaded) => loaded.isMarked || holds(loaded));
  const around = path === undefined ? undefined : projectAround(workspace, path);
  return (around && projects.includes(around) ? [around] : projects)
    .map(({ root }) => ({ root: uriOf(root), name: fileNameOf(root) }))
    .sort((a, b) => compareText(a.root, b.root));
}

/** Also for a file that is not ours, such as a chart's values. */
export function projectAround(workspace: LiveWorkspace, path: string): LoadedProject | undefined {
  const around = workspace.loaded.filter(({ root }) => isWithin(root, path));
  return workspace.homeOf(path) ?? around.sort((a, b) => b.root.length - a.root.length)[0];
}

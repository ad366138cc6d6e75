import { CONFIG_FILE, fileNameOf, folderOf, isWithin } from "@adl/checker";
import { ancestorsOf, childOf, statOf } from "./paths.ts";

export const CHART_FILE = "Chart.yaml";

export interface ProjectRoot {
  readonly root: string;
  readonly isMarked: boolean;
}

function has(folder: string, name: string): boolean {
  return statOf(childOf(folder, name)) !== undefined;
}

export function isChart(folder: string): boolean {
  return has(folder, CHART_FILE);
}

export function isSubchart(folder: string): boolean {
  const parent = folderOf(folder);
  return fileNameOf(parent) === "charts" && isChart(folderOf(parent));
}

function marksProject(folder: string): boolean {
  return has(folder, CONFIG_FILE) || (isChart(folder) && !isSubchart(folder));
}

function nearest(folder: string, test: (folder: string) => boolean): string | undefined {
  for (const ancestor of ancestorsOf(folder)) if (test(ancestor)) return ancestor;
  return undefined;
}

export function gitRootOf(folder: string): string | undefined {
  return nearest(folder, (ancestor) => has(ancestor, ".git"));
}

/** The project of the files in a folder. `fallbacks` are the working directory, or an editor's workspace folders. */
export function projectRootOf(folder: string, fallbacks: readonly string[]): ProjectRoot {
  const marked = nearest(folder, marksProject);
  if (marked !== undefined) return { root: marked, isMarked: true };
  const around = fallbacks.filter((fallback) => isWithin(fallback, folder)).sort((a, b) => b.length - a.length);
  return { root: gitRootOf(folder) ?? around[0] ?? folder, isMarked: false };
}

export function configPathOf(folder: string): string | undefined {
  const found = nearest(folder, (ancestor) => has(ancestor, CONFIG_FILE));
  return found === undefined ? undefined : childOf(found, CONFIG_FILE);
}

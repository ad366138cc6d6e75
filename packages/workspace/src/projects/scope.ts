import { CONFIG_FILE, fileNameOf, folderOf, isWithin, type RootFolder } from "@adl/model";
import type { FileSystem } from "../files/file-system.ts";
import { ancestorsOf, childOf } from "../files/paths.ts";

export const CHART_FILE = "Chart.yaml";
export const SKILL_FILE = "SKILL.md";

export interface ProjectRoot extends RootFolder {
  readonly isMarked: boolean;
}

function has(fileSystem: FileSystem, folder: string, name: string): boolean {
  return fileSystem.stat(childOf(folder, name)) !== undefined;
}

export function isChartFolder(fileSystem: FileSystem, folder: string): boolean {
  return has(fileSystem, folder, CHART_FILE);
}

export function isSubchart(fileSystem: FileSystem, folder: string): boolean {
  const parent = folderOf(folder);
  return fileNameOf(parent) === "charts" && isChartFolder(fileSystem, folderOf(parent));
}

function marksProject(fileSystem: FileSystem, folder: string): boolean {
  return has(fileSystem, folder, CONFIG_FILE) || (isChartFolder(fileSystem, folder) && !isSubchart(fileSystem, folder));
}

function nearest(folder: string, test: (folder: string) => boolean): string | undefined {
  for (const ancestor of ancestorsOf(folder)) if (test(ancestor)) return ancestor;
  return undefined;
}

function gitRootOf(fileSystem: FileSystem, folder: string): string | undefined {
  return nearest(folder, (ancestor) => has(fileSystem, ancestor, ".git"));
}

/**
 * Whether a folder is a repository without its `.git`, as an archive unpacks one. Taken as a part of the working
 * directory, it could not be checked without reading everything else there.
 */
export function isUnpackedRepository(holds: (name: string) => boolean): boolean {
  const hasLicence = (): boolean => ["LICENSE", "LICENSE.md", "LICENSE.txt"].some(holds);
  return holds(".github") || (holds("README.md") && hasLicence() && !holds(SKILL_FILE));
}

/** The project of the files in a folder. `fallbacks` are the working directory, or an editor's workspace folders. */
export function projectRootOf(fileSystem: FileSystem, folder: string, fallbacks: readonly string[]): ProjectRoot {
  const marked = nearest(folder, (ancestor) => marksProject(fileSystem, ancestor));
  const around = fallbacks.filter((fallback) => isWithin(fallback, folder)).sort((a, b) => b.length - a.length);
  const [fallback = folder] = around;
  const unpacked = (): string | undefined =>
    [...ancestorsOf(folder)].findLast(
      (at) => isWithin(fallback, at) && isUnpackedRepository((name) => has(fileSystem, at, name)),
    );
  const root = marked ?? gitRootOf(fileSystem, folder) ?? unpacked() ?? fallback;
  return {
    root,
    isMarked: marked !== undefined,
    isFreelyNamed: has(fileSystem, root, ".git") || isChartFolder(fileSystem, root),
  };
}

export function configPathOf(fileSystem: FileSystem, folder: string): string | undefined {
  const found = nearest(folder, (ancestor) => has(fileSystem, ancestor, CONFIG_FILE));
  return found === undefined ? undefined : childOf(found, CONFIG_FILE);
}

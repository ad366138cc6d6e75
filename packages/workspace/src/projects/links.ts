// Symbolic links give one real file several paths. A host reads a file by the path at which it finds it, so a project
// holds each path whose place says something, and only one of those that are mere aliases.

import { compareText, extensionOf, fileNameOf, folderOf, isWithin } from "@adl/model";
import { appendTo } from "@adl/util";
import { SKILL_FILE } from "./scope.ts";

/** How discovery came to a file or folder. */
export interface Route {
  readonly real: string;
  /** The links on the way, outermost first. */
  readonly links: readonly { readonly folder: string; readonly realFolder: string }[];
}

/** The paths in one project that are not their files' real ones. */
export class Links {
  private readonly routes = new Map<string, Route>();
  /** For each path that the project does not hold, the one that it holds for that file. */
  readonly aliases = new Map<string, string>();
  private readonly byRealPath = new Map<string, string[]>();
  private hasLinks = false;

  add(path: string, route: Route): void {
    if (route.real !== path) this.routes.set(path, route);
    this.hasLinks ||= route.links.length > 0;
  }

  realPathOf(path: string): string {
    return this.routes.get(path)?.real ?? path;
  }

  /** Orders the paths of one file: the real one first, then those with the fewest links. */
  distanceOf(path: string): number {
    const route = this.routes.get(path);
    return route ? route.links.length + 1 : 0;
  }

  /** Those of `twinsOf` that come before the path, by which a file's findings and output are given once. */
  twinsBefore(path: string): string[] {
    return this.twinsOf(path).filter((twin) => this.compare(twin, path) < 0);
  }

  /** The other paths at which the project holds the same file. */
  twinsOf(path: string): string[] {
    return this.byRealPath.get(this.realPathOf(path))?.filter((other) => other !== path) ?? [];
  }

  /** For an alias that the project holds after all, as when an editor opens it. */
  hold(alias: string): void {
    if (this.aliases.delete(alias)) appendTo(this.byRealPath, this.realPathOf(alias), alias);
  }

  /** Takes the aliases out of `files`. `isPlaced` says whether a host reads a file because of where it is. */
  removeAliases(files: Set<string>, isMarked: boolean, isPlaced: (path: string) => boolean): void {
    if (!this.hasLinks) return;
    const groups = new Map<string, string[]>();
    for (const path of files) appendTo(groups, this.realPathOf(path), path);
    for (const [real, paths] of groups) {
      if (paths.length === 1) continue;
      paths.sort((a, b) => this.compare(a, b));
      const kept = paths.filter(isPlaced);
      const byName = new Map(kept.toReversed().map((path) => [sourceNameOf(path), path]));
      for (const path of paths.filter((each) => !isPlaced(each))) {
        const standIn = byName.get(sourceNameOf(path));
        if (standIn === undefined) byName.set(sourceNameOf(path), path);
        if (standIn === undefined || (!isMarked && this.bringsNearer(path, standIn))) kept.push(path);
        else {
          files.delete(path);
          this.aliases.set(path, standIn);
        }
      }
      this.byRealPath.set(real, kept);
    }
  }

  private compare(a: string, b: string): number {
    return this.distanceOf(a) - this.distanceOf(b) || compareText(a, b);
  }

  /** Where nothing marks the project a name means its nearest definition, so a link from another folder matters. */
  private bringsNearer(path: string, standIn: string): boolean {
    const [link] = this.routes.get(path)?.links ?? [];
    return link !== undefined && !isWithin(link.folder, standIn);
  }
}

/** A source takes its name from its file, and a SKILL.md from its folder: under another name it is another skill. */
export function sourceNameOf(path: string): string {
  if ([SKILL_FILE, "SKILL.adl"].includes(fileNameOf(path))) return fileNameOf(folderOf(path));
  return extensionOf(path) === ".adl" ? fileNameOf(path) : "";
}

import { CONFIG_FILE, fileKindOf, fileNameOf, folderOf, isKustomization, isWithin } from "@adl/checker";
import { reasonOf } from "../files/errors.ts";
import { isFolderAt, type FileSystem, type FolderEntry } from "../files/file-system.ts";
import { childOf } from "../files/paths.ts";
import { BUILD_RECORD } from "./build-record.ts";
import type { Exclusions } from "./exclusions.ts";
import { CHART_FILE, isChartFolder, isSubchart } from "./scope.ts";

/** What a walk of a project's folders finds. */
export class Discovery {
  /** Files that may be ours, judged by their paths. */
  readonly files = new Set<string>();
  /** Templates that the helm target wrote into a chart. */
  readonly generated = new Set<string>();
  readonly kustomizations = new Set<string>();
  /** The roots of other projects inside this one's folder. */
  readonly nested = new Set<string>();
  /** Folders that could not be listed, with the reason. */
  readonly unlisted = new Map<string, string>();
  private readonly followed = new Set<string>();

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly root: string,
    private readonly isMarked: boolean,
  ) {}

  /**
   * Adds what is under a folder. A folder that is asked for by name is taken whole: if it holds a build's output, that
   * is what the user wants checked. A chart's generated templates are the exception, since their sources stand in.
   */
  walk(
    folder: string,
    outer: Exclusions,
    options: { readonly takesOutput?: boolean; readonly isStart?: boolean } = {},
  ): void {
    const entries = this.list(folder);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const marks =
      has(CONFIG_FILE) || (has(CHART_FILE) && !isSubchart(this.fileSystem, folder)) || (has(".git") && !this.isMarked);
    if (marks && !options.isStart) {
      this.nested.add(folder);
      return;
    }
    const skipsRecord =
      options.takesOutput === true && !has(CONFIG_FILE) && !has(".git") && !isChartFolder(this.fileSystem, folder);
    const exclusions = outer.enter(folder, (name) => has(name) && !(skipsRecord && name === BUILD_RECORD));
    for (const entry of entries) {
      const path = childOf(folder, entry.name);
      const isLink = entry.type === "link";
      const isFolder = isLink ? isFolderAt(this.fileSystem, path) : entry.type === "folder";
      if (isFolder) {
        if (!exclusions.ignores(path, entry.name, true) && (!isLink || this.mayFollow(path)))
          this.walk(path, exclusions);
      } else if (isLink || entry.type === "file") this.addFile(path, exclusions);
    }
  }

  addFile(path: string, exclusions: Exclusions): void {
    const isOverlay = isKustomization(path);
    if ((!isOverlay && !fileKindOf(path, this.root)) || exclusions.ignores(path, fileNameOf(path), false)) return;
    const target = exclusions.builtBy(path);
    if (isOverlay) this.kustomizations.add(path);
    else if (target === undefined) this.files.add(path);
    else if (target === "helm" && path.includes("/templates/")) this.generated.add(path);
  }

  private list(folder: string): FolderEntry[] {
    try {
      return this.fileSystem.list(folder);
    } catch (error) {
      this.unlisted.set(folder, reasonOf(error));
      return [];
    }
  }

  /** A link to a folder is followed once, unless it leads to files that the walk reaches anyway or back above itself. */
  private mayFollow(link: string): boolean {
    const target = this.fileSystem.realPath(link);
    if (target === undefined || this.followed.has(target)) return false;
    if (
      isWithin(this.fileSystem.realPath(this.root) ?? this.root, target) ||
      isWithin(target, this.fileSystem.realPath(folderOf(link)) ?? link)
    )
      return false;
    this.followed.add(target);
    return true;
  }
}

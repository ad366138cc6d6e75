import { isKustomization } from "@adl/hosts";
import { CONFIG_FILE, fileKindOf, fileNameOf, folderOf, isWithin, projectPath, type Registry } from "@adl/model";
import { getOrCompute } from "@adl/util";
import { reasonOf } from "../files/errors.ts";
import { isFolderAt, type FileSystem, type FolderEntry } from "../files/file-system.ts";
import { ancestorsOf, childOf } from "../files/paths.ts";
import { isSecondWorkingTree, type Repositories } from "../files/repository.ts";
import { BUILD_RECORD } from "./build-record.ts";
import { Exclusions } from "./exclusions.ts";
import { Links, type Route } from "./links.ts";
import { CHART_FILE, isChartFolder, isSubchart, isUnpackedRepository, type ProjectRoot } from "./scope.ts";

/** Links that lead to one another's folders give endlessly many paths to the same files. */
const MOST_VISITS_OF_A_LINK = 8;
/** In a longer listing, a search takes longer than asking the system. */
const MOST_SEARCHED = 100;

/** What a walk of a project's folders finds. */
export class Discovery {
  /** Files that may be ours, judged by their paths. */
  readonly files = new Set<string>();
  /** Templates that a build wrote into a chart. */
  readonly generated = new Set<string>();
  readonly kustomizations = new Set<string>();
  /** The roots of other projects inside this one's folder. */
  readonly nested = new Set<string>();
  /** Folders that could not be listed, with the reason. */
  readonly unlisted = new Map<string, string>();
  readonly links = new Links();
  /** Links that lead nowhere, where a skill or a folder of skills should be. */
  readonly danglingSkills = new Set<string>();
  private readonly listings = new Map<string, readonly FolderEntry[]>();
  /** By the link's own real path. */
  private readonly visits = new Map<string, number>();
  /** By the real folder that holds a link's target. */
  private readonly aroundTargets = new Map<string, Exclusions>();

  private readonly fileSystem: FileSystem;
  private readonly existing = new Map<string, boolean>();
  /** As it was during the walk, whose listings answer most questions without a call to the system. */
  readonly exists = (path: string): boolean =>
    getOrCompute(this.existing, path, () => this.isListed(path) ?? this.fileSystem.stat(path) !== undefined);

  constructor(
    private readonly repositories: Repositories,
    private readonly registry: Registry,
    private readonly scope: ProjectRoot,
  ) {
    this.fileSystem = repositories.fileSystem;
  }

  /**
   * Adds what is under a folder. A folder that is asked for by name is taken whole: if it holds a build's output, that
   * is what the user wants checked. A chart's generated templates are the exception, since their sources stand in.
   */
  walk(folder: string, outer: Exclusions, takesOutput = false): void {
    this.addFolder(folder, this.routeTo(folder), outer, { takesOutput });
  }

  /** Adds a file that is asked for by name. */
  addNamed(path: string, exclusions: Exclusions): void {
    this.addFile(path, this.routeTo(path), exclusions);
  }

  /** Whether a path leads, by a link, to what a build wrote elsewhere. */
  leadsToOutput(path: string): boolean {
    const { real, links } = this.routeTo(path);
    return links.length > 0 && this.exclusionsAround(real).enter(real).hasBuiltWithin(real);
  }

  /** `start` is set for the first folder of a walk. `linked` is what holds where the last link has led. */
  private addFolder(
    folder: string,
    route: Route,
    outer: Exclusions,
    start?: { readonly takesOutput: boolean },
    linked?: Exclusions,
  ): void {
    const entries = this.list(folder);
    const names = entries.map(({ name }) => name);
    const has = (name: string): boolean => names.includes(name);
    // Such as a coding agent keeps inside a checkout. It holds another branch's work, and not more of this one's.
    const isOtherBranch =
      has(".git") &&
      isSecondWorkingTree(this.fileSystem, folder) &&
      this.repositories.topOf(folderOf(folder)) !== undefined;
    if (isOtherBranch && !start) return;
    // A skill may carry such files into a build's output.
    const hasOwn = (name: string): boolean => has(name) && outer.builtBy(childOf(folder, name)) === undefined;
    const marks =
      hasOwn(CONFIG_FILE) ||
      (hasOwn(CHART_FILE) && !isSubchart(this.fileSystem, folder)) ||
      (!this.scope.isMarked && (has(".git") || (isUnpackedRepository(hasOwn) && this.isOutsideRepository())));
    if (marks && !start) {
      this.nested.add(folder);
      return;
    }
    const skipsRecord =
      start?.takesOutput === true && !has(CONFIG_FILE) && !has(".git") && !isChartFolder(this.fileSystem, folder);
    const exclusions = outer.enter(folder, (name) => has(name) && !(skipsRecord && name === BUILD_RECORD));
    for (const { name, type } of entries) {
      const path = childOf(folder, name);
      if (type === "link") this.addLink(path, route, exclusions);
      else {
        const inner = { real: route.real === folder ? path : childOf(route.real, name), links: route.links };
        if (type === "file" && linked?.builtBy(inner.real) === undefined) this.addFile(path, inner, exclusions);
        else if (type === "folder" && !exclusions.ignores(path, name, true))
          this.addFolder(path, inner, exclusions, undefined, linked);
      }
    }
  }

  private isOutsideRepository(): boolean {
    const { root } = this.scope;
    return (
      this.repositories.topOf(root) === undefined && !isUnpackedRepository((name) => this.exists(childOf(root, name)))
    );
  }

  /** A link is followed as a host follows it, unless it leads back above itself or to a build's output. */
  private addLink(path: string, from: Route, exclusions: Exclusions): void {
    // A file's broken link is added, to be reported as unreadable.
    const real = this.fileSystem.realPath(path) ?? path;
    const route = { real, links: [...from.links, { folder: folderOf(path), realFolder: from.real }] };
    if (!isFolderAt(this.fileSystem, path)) {
      if (real === path && /\/skills?(?:\/[^/.]+)?$/.test(path) && !exclusions.ignores(path, fileNameOf(path), false))
        this.danglingSkills.add(path);
      if (this.exclusionsAround(real).builtBy(real) === undefined) this.addFile(path, route, exclusions);
      return;
    }
    const link = childOf(from.real, fileNameOf(path));
    const visits = this.visits.get(link) ?? 0;
    const loops = visits === MOST_VISITS_OF_A_LINK || route.links.some(({ realFolder }) => isWithin(real, realFolder));
    if (loops || exclusions.ignores(path, fileNameOf(path), true)) return;
    this.visits.set(link, visits + 1);
    // A pattern matches the link only if git tracks it all the same, and git tracks nothing behind a link.
    this.addFolder(
      path,
      route,
      exclusions.through(path).admittingIgnored(path),
      undefined,
      this.exclusionsAround(real),
    );
  }

  private addFile(path: string, route: Route, exclusions: Exclusions): void {
    const isOverlay = isKustomization(path);
    if (
      (!isOverlay && !fileKindOf(this.registry, this.scope, path, this.exists)) ||
      exclusions.ignores(path, fileNameOf(path), false)
    )
      return;
    this.links.add(path, route);
    const target = exclusions.builtBy(path);
    if (isOverlay) this.kustomizations.add(path);
    if (target === undefined) this.files.add(path);
    else if (this.registry.targets.get(target)?.skipsRendering && projectPath(this.scope, path).includes("/templates/"))
      this.generated.add(path);
  }

  /** For the start of a walk. A link above the root is no part of the project. */
  private routeTo(path: string): Route {
    const realPathOf = (at: string): string => this.fileSystem.realPath(at) ?? at;
    const steps = [...ancestorsOf(path)].filter((at) => at !== this.scope.root && isWithin(this.scope.root, at));
    const folders = steps.filter((at) => this.fileSystem.lstat(at)?.type === "link").map(folderOf);
    return {
      real: realPathOf(path),
      links: folders.reverse().map((folder) => ({ folder, realFolder: realPathOf(folder) })),
    };
  }

  private exclusionsAround(target: string): Exclusions {
    const folder = folderOf(target);
    const exclusions =
      this.aroundTargets.get(folder) ??
      Exclusions.above(this.repositories, target, this.fileSystem.realPath(this.scope.root) ?? this.scope.root);
    this.aroundTargets.set(folder, exclusions);
    return exclusions;
  }

  /** Nothing where only the system knows: for a link, and for a name that it may take for another spelling of one here. */
  private isListed(path: string): boolean | undefined {
    const [entries, name] = [this.listings.get(folderOf(path)), fileNameOf(path)];
    if (!entries || entries.length > MOST_SEARCHED || !/^[\w.-]*\w$/.test(name)) return undefined;
    const entry = entries.find(
      (each) => each.name.length === name.length && each.name.toLowerCase() === name.toLowerCase(),
    );
    return entry ? (entry.name === name && entry.type !== "link") || undefined : false;
  }

  private list(folder: string): FolderEntry[] {
    try {
      const entries = this.fileSystem.list(folder);
      this.listings.set(folder, entries);
      return entries;
    } catch (error) {
      this.unlisted.set(folder, reasonOf(error));
      return [];
    }
  }
}

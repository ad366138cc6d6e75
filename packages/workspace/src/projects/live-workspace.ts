import { analyzeFile, REVIEW_FILE, toDiagnostics } from "@adl/checker";
import { isKustomization } from "@adl/hosts";
import {
  CONFIG_FILE,
  fileKindOf,
  fileNameOf,
  folderOf,
  isWithin,
  type Diagnostic,
  type Host,
  type SourceFile,
} from "@adl/model";
import { getOrCompute } from "@adl/util";
import type { FileSystem } from "../files/file-system.ts";
import { gitInputsOf } from "../files/git-inputs.ts";
import { nodeFileSystem } from "../files/node-file-system.ts";
import { BUILD_RECORD } from "./build-record.ts";
import { environmentOf, LoadedProject, readerOf, registryOf, type LoadOptions } from "./loaded-project.ts";
import { CHART_FILE, configPathOf, projectRootOf, type ProjectRoot } from "./scope.ts";
import { presented } from "./presented.ts";
import { findingKeyOf, mergeDiagnostics } from "./selection.ts";
import { loadSettings, NO_SETTINGS } from "./settings.ts";

/** Files that decide which projects there are and what they hold. */
const LAYOUT_FILES = new Set([CONFIG_FILE, REVIEW_FILE, CHART_FILE, BUILD_RECORD, ".gitignore", ".helmignore", ".git"]);
/** After a checkout that touches more files than this, loading again is quicker than following each. */
const MOST_SINGLE_CHANGES = 500;
/** A project with more files than this takes long enough to load that a user would wait. */
const MOST_FILES_AT_ONCE = 250;

/** The projects in an editor's folders, kept up to date with its buffers and with the disk. */
export class LiveWorkspace {
  private folders: readonly string[] = [];
  private readonly buffers = new Map<string, SourceFile>();
  /** By root. */
  private readonly projects = new Map<string, LoadedProject>();
  /**
   * An open file that discovery passes over is checked as `adl check FILE` would, in its own copy of the project, so
   * that looking at a build's output flags nothing in the sources.
   */
  private readonly detached = new Map<string, LoadedProject>();
  /** Roots in the folders that have yet to be loaded. */
  private readonly waiting = new Map<string, ProjectRoot>();
  /** Buffers whose project has yet to be looked for. */
  private readonly unplaced = new Set<string>();
  /** Projects whose files `firstDiagnosticsOf` has found but not read, by root. */
  private readonly discovered = new Map<string, LoadedProject>();
  private readonly changed = new Set<string>();
  /** By the top of a working tree. */
  private readonly gitInputs = new Map<string, readonly string[]>();

  private readonly options: LoadOptions;

  constructor(
    readonly fileSystem: FileSystem = nodeFileSystem,
    { hosts, warn }: { readonly hosts?: readonly Host[] } & Pick<LoadOptions, "warn"> = {},
  ) {
    this.options = {
      fileSystem,
      registry: registryOf(hosts),
      buffers: this.buffers,
      isIncremental: true,
      outlastsDamage: true,
      warn,
    };
  }

  get loaded(): readonly LoadedProject[] {
    return [...this.projects.values()];
  }

  get isLoading(): boolean {
    return this.waiting.size > 0;
  }

  setFolders(folders: readonly string[]): void {
    this.folders = folders;
    this.unload(() => true);
  }

  /** Whether a file is the user's concern: it is open, or in one of the folders. */
  covers(path: string): boolean {
    return this.buffers.has(path) || this.folders.some((folder) => isWithin(folder, path));
  }

  /** An editor's text, which stands in for the file until `closeBuffer`. */
  setBuffer(file: SourceFile): void {
    const { path } = file;
    const reshapes = this.shapesOverlay(path) && this.read(path).text !== file.text;
    if (!this.buffers.has(path) || !this.homeOf(path)) this.unplaced.add(path);
    this.buffers.set(path, file);
    if (reshapes) this.unloadAround(path);
    else this.refresh(path);
  }

  closeBuffer(path: string): void {
    const buffer = this.buffers.get(path);
    this.buffers.delete(path);
    this.unplaced.delete(path);
    this.detached.delete(path);
    this.changed.add(path);
    if (this.shapesOverlay(path) && this.read(path).text !== buffer?.text) this.unloadAround(path);
    else this.refresh(path);
    const concerns = [...this.folders, ...this.buffers.keys()];
    this.unload(({ root }) => !concerns.some((other) => isWithin(root, other) || isWithin(other, root)), false);
  }

  /** The files besides a project's own that decide what it holds. */
  inputsOf(loaded: LoadedProject): string[] {
    return [...loaded.settings.inputs, ...this.gitInputsOf(loaded)];
  }

  /** Follows files and folders that were created, changed or deleted. */
  diskChanged(paths: readonly string[]): void {
    const relevant = new Set(paths.filter((path) => this.mayBeRead(path) || this.isSettingsInput(path)));
    this.discovered.clear();
    this.gitChanged(paths);
    if (relevant.size > MOST_SINGLE_CHANGES) this.unload(() => true);
    for (const path of relevant) {
      if (LAYOUT_FILES.has(fileNameOf(path)) || this.shapesOverlay(path) || this.isSettingsInput(path)) {
        this.unloadAround(path);
        continue;
      }
      if (this.fileSystem.stat(path)?.type !== "file") this.folderChanged(path);
      this.refresh(path);
      for (const { project } of this.all()) project.pathChanged(path);
    }
  }

  /** What an open file of ours shows on its own, if its project is large and has yet to be loaded. */
  firstDiagnosticsOf(path: string): Diagnostic[] | undefined {
    const file = this.buffers.get(path);
    if (!file || !this.unplaced.has(path)) return undefined;
    const scope = this.scopeOf(path);
    if (this.projects.has(scope.root) || !fileKindOf(this.options.registry, scope, path)) return undefined;
    const loaded = this.discovered.get(scope.root) ?? this.discover(scope);
    this.discovered.set(scope.root, loaded);
    const { settings, discovery } = loaded;
    if (discovery.files.size <= MOST_FILES_AT_ONCE || !discovery.files.has(path)) return undefined;
    const environment = environmentOf(scope, settings, this.options, [...discovery.kustomizations].sort());
    const summary = analyzeFile(file, environment);
    return summary.checked === "yes" ? toDiagnostics(summary, [], environment) : undefined;
  }

  /** Loads the projects of the open files. */
  placeBuffers(): void {
    for (const path of this.unplaced) {
      this.unplaced.delete(path);
      const scope = this.scopeOf(path);
      const file = this.buffers.get(path);
      if (!file || !fileKindOf(this.options.registry, scope, path)) continue;
      const home = this.projects.get(scope.root) ?? this.load(scope);
      const { environment } = home.project;
      if (holds(home, path) || home.isIgnoredByConfig(path) || analyzeFile(file, environment).checked === "no")
        continue;
      const detached = this.discover(scope);
      detached.admit(path);
      this.detached.set(path, this.withBuffers(detached));
    }
  }

  /** Loads one more project of the folders. */
  loadNext(): void {
    const [scope] = this.waiting.values();
    if (scope) this.load(scope);
  }

  /** The project in which a file is ours; nothing for other people's files. */
  homeOf(path: string): LoadedProject | undefined {
    const homes = this.homesOf(path);
    const around = homes.filter(({ root }) => isWithin(root, path)).sort((a, b) => b.root.length - a.root.length);
    return around[0] ?? homes[0];
  }

  /** Every project in which a file is ours. Projects share files through `sources` and INCLUDE. */
  homesOf(path: string): LoadedProject[] {
    const detached = this.detached.get(path);
    return (detached ? [detached] : this.loaded).filter(({ project }) => project.checks(path));
  }

  diagnosticsOf(path: string): Diagnostic[] {
    const [first = [], ...others] = this.homesOf(path).map((loaded) => this.diagnosticsIn(loaded, path));
    return others.reduce(mergeDiagnostics, first);
  }

  /** The paths whose diagnostics may differ since the last call. */
  takeChanged(): Set<string> {
    const changed = new Set(this.changed);
    this.changed.clear();
    for (const { project } of this.all()) for (const path of project.takeChanged()) changed.add(path);
    return changed;
  }

  /** A file that is held at several paths has each finding at the first of them, and at those that are open. */
  private diagnosticsIn({ project, discovery: { links } }: LoadedProject, path: string): Diagnostic[] {
    const earlier = this.buffers.has(path) ? [] : links.twinsBefore(path);
    const shown = new Set(earlier.flatMap((twin) => project.diagnosticsOf(twin)).map(findingKeyOf));
    return presented(project, project.diagnosticsOf(path), links).filter((found) => !shown.has(findingKeyOf(found)));
  }

  private read(path: string, origin?: SourceFile["origin"]): SourceFile {
    return readerOf(this.options)(path, origin);
  }

  private all(): LoadedProject[] {
    return [...this.projects.values(), ...this.detached.values()];
  }

  private scopeOf(path: string): ProjectRoot {
    return projectRootOf(this.fileSystem, folderOf(path) || "/", this.folders);
  }

  private shapesOverlay(path: string): boolean {
    return isKustomization(path) || this.all().some(({ project }) => project.environment.overlays.isPatch(path));
  }

  private mayBeRead(path: string): boolean {
    const roots = [...this.folders, ...this.all().map(({ root }) => root)].filter((root) => isWithin(root, path));
    const inner = path.slice(Math.max(0, ...roots.map(({ length }) => length)));
    return !/\/(?:\.git|node_modules)\//.test(inner);
  }

  private isSettingsInput(path: string): boolean {
    return this.all().some(({ settings }) => settings.inputs.includes(path));
  }

  private gitInputsOf({ repositories, root }: LoadedProject): readonly string[] {
    const top = repositories.topOf(root);
    return top === undefined ? [] : getOrCompute(this.gitInputs, top, () => gitInputsOf(this.fileSystem, top));
  }

  /** Most commands of git write the index, so a project is loaded again only if other files now count, or a file's mode does. */
  private gitChanged(paths: readonly string[]): void {
    const isStale = (loaded: LoadedProject): boolean => {
      const [index = "", exclusions = ""] = this.gitInputsOf(loaded);
      return (
        paths.includes(exclusions) ||
        (paths.includes(index) && loaded.asksForModes) ||
        (paths.includes(index) && this.savedFilesOf(loaded) !== this.savedFilesOf(this.discover(loaded), loaded))
      );
    };
    const roots = this.loaded.filter(isStale).map(({ root }) => root);
    if (roots.length > 0) this.unload(({ root }) => roots.includes(root));
  }

  /** What discovery found, without what `loaded` has dropped as an alias or taken from an editor alone. */
  private savedFilesOf({ discovery }: LoadedProject, loaded?: LoadedProject): string {
    const { files, generated, kustomizations, nested } = discovery;
    const counts = (path: string): boolean =>
      !loaded?.discovery.links.aliases.has(path) &&
      (!this.buffers.has(path) || this.fileSystem.stat(path) !== undefined);
    return [...files, ...generated, ...kustomizations, ...nested].filter(counts).sort().join("\0");
  }

  private discover(scope: ProjectRoot): LoadedProject {
    // Settings come from the disk: half-typed ones would change every finding at each key.
    const config = configPathOf(this.fileSystem, scope.root);
    const settings = config === undefined ? NO_SETTINGS : loadSettings(this.options, config, folderOf(config));
    return new LoadedProject(scope, settings, this.options);
  }

  private load(scope: ProjectRoot): LoadedProject {
    this.waiting.delete(scope.root);
    const loaded = this.withBuffers(this.discovered.get(scope.root) ?? this.discover(scope));
    this.discovered.delete(scope.root);
    this.projects.set(scope.root, loaded);
    this.enqueueNested(loaded);
    return loaded;
  }

  private withBuffers(loaded: LoadedProject): LoadedProject {
    for (const [path, buffer] of this.buffers) {
      const summary = holds(loaded, path) ? loaded.project.summaryOf(path) : undefined;
      if (summary?.file !== buffer || !summary.syntax) this.refreshIn(loaded, path);
    }
    return loaded;
  }

  private enqueueNested({ discovery }: LoadedProject): void {
    for (const root of discovery.nested)
      if (this.covers(root)) this.enqueue(projectRootOf(this.fileSystem, root, [root]));
  }

  private enqueue(scope: ProjectRoot): void {
    if (!this.projects.has(scope.root)) this.waiting.set(scope.root, scope);
  }

  private unloadAround(path: string): void {
    const folder = folderOf(path);
    this.unload(
      (loaded) => isWithin(folder, loaded.root) || reaches(loaded, path) || loaded.settings.inputs.includes(path),
    );
  }

  /** Forgets projects. Those that are still wanted are loaded again, from the folders down. */
  private unload(isStale: (loaded: LoadedProject) => boolean, rescans = true): void {
    for (const projects of [this.projects, this.detached]) {
      for (const [key, loaded] of projects) {
        if (!isStale(loaded)) continue;
        projects.delete(key);
        for (const path of [...loaded.project.takeChanged(), ...loaded.project.paths()]) this.changed.add(path);
      }
    }
    if (!rescans) return;
    this.waiting.clear();
    for (const folder of this.folders) this.enqueue(projectRootOf(this.fileSystem, folder, this.folders));
    for (const loaded of this.projects.values()) this.enqueueNested(loaded);
    for (const path of this.buffers.keys()) if (!this.detached.has(path)) this.unplaced.add(path);
  }

  /** An editor reports a folder that was moved, made or deleted as one change, without the files in it. */
  private folderChanged(folder: string): void {
    const exists = this.fileSystem.stat(folder) !== undefined;
    const isAffected = (loaded: LoadedProject): boolean => {
      const { root, sourceFolders, settings, discovery } = loaded;
      if ([root, ...sourceFolders, ...settings.inputs].some((path) => isWithin(folder, path))) return true;
      if (!reaches(loaded, folder) || discovery.files.has(folder)) return false;
      if (exists) return !loaded.isExcluded(folder, true);
      const found = [discovery.files, discovery.generated, discovery.kustomizations, discovery.nested];
      return found.some((paths) => [...paths].some((path) => isWithin(folder, path)));
    };
    const affected = new Set(this.all().filter(isAffected));
    if (affected.size > 0) this.unload((loaded) => affected.has(loaded));
  }

  private refresh(path: string): void {
    for (const loaded of this.all()) {
      const borrowed = borrowedBy(loaded, path);
      this.refreshIn(loaded, path);
      this.refreshTwins(loaded, path);
      // Such a fragment belongs to the project only while some file includes it.
      const kept = borrowedBy(loaded, path);
      if (borrowed.some((target) => !kept.includes(target))) this.unload((other) => other === loaded);
    }
  }

  /** A change shows at each path that leads to the file. */
  private refreshTwins(loaded: LoadedProject, path: string): void {
    const { project, discovery } = loaded;
    for (const twin of discovery.links.twinsOf(path)) {
      if (this.buffers.has(path) && !this.buffers.has(twin)) project.setFile({ ...this.read(path), path: twin });
      else this.refreshIn(loaded, twin);
    }
  }

  private refreshIn(loaded: LoadedProject, path: string): void {
    const { project, discovery } = loaded;
    const isHeld = holds(loaded, path);
    if (
      !isHeld &&
      !(fileKindOf(this.options.registry, loaded, path) && !isKustomization(path) && reaches(loaded, path))
    )
      return;
    const isOpen = this.buffers.has(path);
    if (!isOpen && this.fileSystem.stat(path)?.type !== "file") {
      discovery.files.delete(path);
      project.removeFile(path);
      return;
    }
    if (!isHeld) {
      const isNested = [...discovery.nested].some((nested) => isWithin(nested, path));
      if (isNested || (!isOpen && discovery.links.aliases.has(path)) || loaded.isExcluded(path)) return;
      discovery.files.add(path);
      discovery.links.hold(path);
    }
    project.setFile(this.read(path, discovery.generated.has(path) ? "generated" : "file"), isOpen);
  }
}

function holds({ discovery, project }: LoadedProject, path: string): boolean {
  return discovery.files.has(path) || discovery.generated.has(path) || project.summaryOf(path) !== undefined;
}

function reaches({ root, sourceFolders }: LoadedProject, path: string): boolean {
  return isWithin(root, path) || sourceFolders.some((folder) => isWithin(folder, path));
}

/** The files that a file includes although discovery passes over them. */
function borrowedBy({ discovery, project }: LoadedProject, path: string): string[] {
  return (project.summaryOf(path)?.resources ?? [])
    .flatMap((resource) => ("body" in resource ? (resource.body?.includes ?? []) : []))
    .flatMap(({ target }) => (target === undefined || discovery.files.has(target) ? [] : target));
}

import { Project } from "@adl/checker";
import { compareText, folderOf, isWithin, type Host, type SourceFile } from "@adl/model";
import { STATEMENT_KEYWORDS } from "@adl/parser";
import { nothingFoundIn, reasonOf, UsageError } from "../files/errors.ts";
import { isFolderAt, type FileSystem } from "../files/file-system.ts";
import { renderWithHelm, type ChartRenderer } from "../files/helm.ts";
import { runKustomize, type Kustomizer } from "../files/kustomize.ts";
import { nodeFileSystem, readProcessInput } from "../files/node-file-system.ts";
import { absolutePath, childOf, relativePath } from "../files/paths.ts";
import { decodeSource } from "../files/read.ts";
import { Repositories } from "../files/repository.ts";
import { PathSpeller } from "../files/spelling.ts";
import { rewriteSource, type Rewrite } from "../files/write.ts";
import { environmentOf, LoadedProject, registryOf, type Focus, type LoadOptions } from "./loaded-project.ts";
import { configPathOf, projectRootOf, type ProjectRoot } from "./scope.ts";
import type { Selection } from "./selection.ts";
import { loadSettings, NO_SETTINGS, requireSound, type Settings } from "./settings.ts";

export interface WorkspaceOptions extends Partial<Omit<LoadOptions, "registry">> {
  readonly cwd: string;
  /** The default is the hosts that ADL comes with. */
  readonly hosts?: readonly Host[];
  /** The default is the user's Helm. */
  readonly renderChart?: ChartRenderer;
  /** The default is the user's kustomize. */
  readonly kustomize?: Kustomizer;
  /** Gives the bytes that the path `-` stands for. The default is the process's standard input. */
  readonly standardInput?: () => Uint8Array;
  /** `--config`: used for every project, in place of the nearest adl.config.json. */
  readonly configPath?: string | undefined;
  /** A path that does not exist selects nothing in its project, and is no mistake. */
  readonly takesMissingPaths?: boolean;
}

const STDIN_NAME = "<stdin>";
const CHECK_THE_PIPE = "if a command feeds it, that command may have failed";
const UNINDENTED_STATEMENT = new RegExp(`^(?:${STATEMENT_KEYWORDS.join("|")})[ (]`, "m");

/** Turns paths into projects. Each project and configuration is loaded once. */
export class Workspace {
  readonly cwd: string;
  readonly fileSystem: FileSystem;
  readonly repositories: Repositories;
  readonly renderChart: ChartRenderer;
  readonly kustomize: Kustomizer;
  readonly options: LoadOptions;
  readonly configPath: string | undefined;
  private readonly speller: PathSpeller;
  private readonly projects = new Map<string, LoadedProject>();
  private readonly settings = new Map<string, Settings>();

  constructor(private readonly given: WorkspaceOptions) {
    const { cwd, configPath, fileSystem = nodeFileSystem } = given;
    this.speller = new PathSpeller(fileSystem);
    this.cwd = this.speller.spell(absolutePath(cwd));
    this.configPath = configPath === undefined ? undefined : this.resolve(configPath);
    this.fileSystem = fileSystem;
    this.renderChart = given.renderChart ?? renderWithHelm;
    this.kustomize = given.kustomize ?? runKustomize;
    this.repositories =
      given.repositories?.fileSystem === fileSystem ? given.repositories : new Repositories(fileSystem, given);
    this.options = { ...given, fileSystem, repositories: this.repositories, registry: registryOf(given.hosts) };
  }

  /** A workspace with other options, which has loaded nothing yet. */
  with(options: Partial<WorkspaceOptions>): Workspace {
    return new Workspace({ ...this.given, repositories: this.repositories, ...options });
  }

  /** A path that the user wrote, in the form that projects know it by. */
  resolve(written: string): string {
    return this.speller.spell(absolutePath(this.cwd, written));
  }

  settingsOf(folder: string): Settings {
    const path = this.configPath ?? configPathOf(this.fileSystem, folder);
    if (path === undefined) return NO_SETTINGS;
    const settings = this.settings.get(path) ?? loadSettings(this.options, path, this.cwd);
    this.settings.set(path, settings);
    return settings;
  }

  projectAt(scope: ProjectRoot, focus?: Focus): LoadedProject {
    const loaded =
      this.projects.get(scope.root) ?? new LoadedProject(scope, this.settingsOf(scope.root), this.options, focus);
    this.projects.set(scope.root, loaded);
    return loaded;
  }

  /**
   * The projects that the paths are in or hold. No path means the working directory, and `-` is standard input. With
   * `wholeProjects`, a path selects all of its project.
   */
  select(given: readonly string[], wholeProjects = false): Selection[] {
    const selections = this.selectInProjects(filePathsAmong(given), wholeProjects);
    if (!given.includes("-")) return selections;
    const file = this.readStandardInput();
    const stream = this.selectStream([file]);
    // Such as the message of a program that failed.
    if (!file.text.includes("apiVersion") && stream.project.diagnosticsOf(file.path).length === 0)
      throw new UsageError(`standard input holds no manifests; ${CHECK_THE_PIPE}`);
    return [...selections, stream];
  }

  /** For paths that have selected nothing. That may be right for a file, as a commit hook names all that changed. */
  refuseFolders(given: readonly string[]): void {
    const folders = filePathsAmong(given).filter((path) => isFolderAt(this.fileSystem, absolutePath(this.cwd, path)));
    if (folders.length > 0) throw nothingFoundIn(folders.join(", "));
  }

  /** Gives files their new texts. One that cannot be written does not keep the others from it. */
  rewrite(rewrites: readonly Rewrite[]): void {
    const progress = this.options.progress?.("Writing");
    const failures: string[] = [];
    for (const [index, { file, text }] of rewrites.entries()) {
      try {
        rewriteSource(this.fileSystem, file, text, this.cwd);
      } catch (error) {
        failures.push(reasonOf(error));
      }
      progress?.(index + 1, rewrites.length);
    }
    if (failures.length > 0) throw new UsageError(failures.join("\n"));
  }

  private selectInProjects(given: readonly string[], wholeProjects: boolean): Selection[] {
    const asked = new Map<LoadedProject, Set<string>>();
    const ask = (loaded: LoadedProject, path: string): void => {
      requireSound(loaded.settings);
      const paths = asked.get(loaded) ?? new Set();
      if (paths.has(path)) return;
      if (this.fileSystem.stat(path)) loaded.admit(path);
      asked.set(loaded, paths.add(path));
      if (wholeProjects) paths.add(loaded.root);
      for (const root of loaded.discovery.nested) {
        if (isWithin(path, root)) ask(this.projectAt(projectRootOf(this.fileSystem, root, [root])), root);
      }
    };
    const projects = [...this.byProject(given)];
    for (const { scope, paths } of projects) {
      const takesOutput = !scope.isMarked && scope.root !== this.cwd && paths.includes(scope.root);
      // With several projects, a path in one may also hold all of another.
      const reported = this.given.onlyFindings && !wholeProjects && projects.length === 1 ? paths : [];
      const loaded = this.projectAt(scope, { takesOutput, reported });
      for (const path of paths) ask(loaded, path);
    }
    return [...asked]
      .map(([loaded, paths]) => this.selectionOf(loaded, paths))
      .sort((a, b) => compareText(a.project.environment.root, b.project.environment.root));
  }

  private byProject(given: readonly string[]): Iterable<{ scope: ProjectRoot; paths: string[] }> {
    const scopes = new Map<string, ProjectRoot>();
    const projects = new Map<string, { scope: ProjectRoot; paths: string[] }>();
    for (const written of given) {
      const path = this.resolve(written);
      const stats = this.fileSystem.stat(path);
      if (!stats && !this.given.takesMissingPaths) throw new UsageError(`${written}: no such file or folder`);
      const folder = stats?.type === "folder" ? path : folderOf(path) || "/";
      const scope = scopes.get(folder) ?? projectRootOf(this.fileSystem, folder, [this.cwd]);
      const project = projects.get(scope.root) ?? { scope, paths: [] };
      scopes.set(folder, scope);
      projects.set(scope.root, project);
      project.paths.push(path);
    }
    return projects.values();
  }

  private selectionOf(loaded: LoadedProject, asked: ReadonlySet<string>): Selection {
    const { root, discovery } = loaded;
    const isAsked = loaded.within(asked);
    for (const [folder, reason] of discovery.unlisted) {
      if (isAsked(folder))
        throw new UsageError(
          `cannot list ${relativePath(this.cwd, folder)}: ${reason}; add it to ignore in adl.config.json to go on without it`,
        );
    }
    const takesAll = asked.has(root);
    if (this.options.inspect && !takesAll)
      for (const path of discovery.files) if (!isAsked(path)) discovery.files.delete(path);
    const { project } = loaded;
    // Asked anew, since links are known only now.
    const isSelected = loaded.within(asked);
    const paths = [...project.paths()].filter((path) => (takesAll || isSelected(path)) && project.checks(path));
    return { project, loaded, paths: paths.sort(compareText) };
  }

  /** Manifests from standard input or from Helm, as a project of their own under the configuration of `folder`. */
  selectStream(files: readonly SourceFile[], folder = this.cwd): Selection {
    const settings = this.settingsOf(folder);
    requireSound(settings);
    const project = new Project(environmentOf({ root: folder, isMarked: true }, settings, this.options));
    for (const file of files) project.setFile(file);
    return {
      project,
      loaded: undefined,
      paths: [...project.paths()].filter((path) => project.checks(path)).sort(compareText),
    };
  }

  readStandardInput(): SourceFile {
    const { standardInput = readProcessInput } = this.given;
    const file = decodeSource(childOf(this.cwd, STDIN_NAME), standardInput(), "stdin");
    if (file.unreadable === undefined && file.text.trim() === "")
      throw new UsageError(`standard input is empty; ${CHECK_THE_PIPE}`);
    // As YAML it would be someone else's, and pass unread.
    if (!file.text.includes("apiVersion") && UNINDENTED_STATEMENT.test(file.text))
      throw new UsageError("standard input is read as YAML manifests, but this is ADL; give its file as a path");
    return file;
  }
}

export function filePathsAmong(given: readonly string[]): string[] {
  return given.length > 0 ? given.filter((path) => path !== "-") : ["."];
}

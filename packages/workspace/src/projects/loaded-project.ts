import { Project } from "@adl/checker";
import { createRegistry, OverlayOutline, REGISTRY } from "@adl/hosts";
import {
  fileKindOf,
  fileNameOf,
  folderOf,
  isWithin,
  packageAround,
  projectPath,
  type FileAccess,
  type Host,
  type ProjectEnvironment,
  type Registry,
  type Resource,
  type Severity,
  type SourceFile,
} from "@adl/model";
import { getOrCompute, lazily } from "@adl/util";
import { isFolderAt, type FileSystem } from "../files/file-system.ts";
import { ancestorsOf } from "../files/paths.ts";
import { danglingTargetOf, readInBatches, readSourceFile } from "../files/read.ts";
import { Repositories, type RepositoryOptions } from "../files/repository.ts";
import { Discovery } from "./discover.ts";
import { Exclusions } from "./exclusions.ts";
import { SKILL_FILE, type ProjectRoot } from "./scope.ts";
import type { Settings } from "./settings.ts";

export interface LoadOptions extends RepositoryOptions {
  readonly fileSystem: FileSystem;
  readonly registry: Registry;
  /** Of `fileSystem`, for projects that share what git has said. */
  readonly repositories?: Repositories;
  /** For an editor, which checks again after each change. */
  readonly isIncremental?: boolean;
  /** For a build; see `Environment.keepsDocuments`. */
  readonly keepsDocuments?: boolean;
  /** For a check; see `Environment.onlyFindings`. Files that cannot affect the selected ones are not read either. */
  readonly onlyFindings?: boolean;
  readonly lowestShown?: Severity;
  /** For a command that takes each file on its own; see `Environment.inspect`. Only the selected files are read. */
  readonly inspect?: ProjectEnvironment["inspect"];
  readonly deployments?: ProjectEnvironment["deployments"];
  /** Texts that stand in for files, by path: an editor's unsaved buffers, or fixes that are not yet written. */
  readonly buffers?: ReadonlyMap<string, SourceFile> | undefined;
  /** Is told each file that a reader asks for by name, such as an agent's prompt or a chart's .helmignore. */
  readonly onRead?: (path: string) => void;
  readonly onModeAsked?: () => void;
  /** Starts a meter for a stage of the work, such as `Writing`. */
  readonly progress?: ((stage: string) => ((done: number, total: number) => void) | undefined) | undefined;
}

/** What the command's paths say about how much of a project it needs. */
export interface Focus {
  /** The root was named and may be a build's output, which is then what the user wants checked. */
  readonly takesOutput?: boolean;
  /** The only paths whose findings will be asked for. */
  readonly reported?: readonly string[];
}

/** A project in a file system. Its files are found at once, and read and checked when `project` is first used. */
export class LoadedProject {
  readonly fileSystem: FileSystem;
  readonly repositories: Repositories;
  readonly root: string;
  readonly realRoot: string;
  readonly isMarked: boolean;
  readonly isFreelyNamed: boolean | undefined;
  discovery: Discovery;
  /** The folders of the configuration's `sources` that lie outside the root, or in a package. */
  readonly sourceFolders: readonly string[];
  /** A rule has asked whether a file is executable, which git's index decides. */
  asksForModes = false;
  /** Set while `discovery` has only the skills beside those that are asked about. */
  private discoverAll: (() => Discovery) | undefined;
  private readonly reported: ReadonlySet<string>;
  private loaded: Project | undefined;
  private readonly exclusionsByParent = new Map<string, Exclusions>();

  constructor(
    { root, isMarked, isFreelyNamed }: ProjectRoot,
    readonly settings: Settings,
    private readonly options: LoadOptions,
    { takesOutput = false, reported = [] }: Focus = {},
  ) {
    this.fileSystem = options.fileSystem;
    this.repositories = options.repositories ?? new Repositories(this.fileSystem, options);
    this.root = root;
    this.realRoot = this.fileSystem.realPath(root) ?? root;
    this.reported = new Set(reported);
    this.isMarked = isMarked;
    this.isFreelyNamed = isFreelyNamed;
    this.sourceFolders = settings.sources.filter((folder) => !isWithin(root, folder) || packageAround(root, folder));
    const beside = this.discoverSkillsBeside(reported);
    this.discovery = beside ?? this.discover(takesOutput);
    if (beside) this.discoverAll = lazily(() => this.discover(takesOutput));
  }

  private discover(takesOutput: boolean): Discovery {
    const discovery = new Discovery(this.repositories, this.options.registry, this);
    const { files, nested } = discovery;
    const walk = (folder: string): void =>
      discovery.walk(
        folder,
        this.configured(this.exclusionsAbove(folder).admittingIgnored(folder).admittingOutput()),
        takesOutput,
      );
    for (const folder of [this.root, ...this.sourceFolders]) walk(folder);
    for (const folder of this.settings.sources) {
      // A submodule may be a project of its own, and is then a part of this one only if it is listed.
      const around = [...nested].find((other) => isWithin(other, folder));
      if (around !== undefined && nested.delete(around)) walk(folder);
      if (around === undefined && packageAround(this.root, folder) === undefined) continue;
      // Its manifests, scenarios and examples are for its own crew.
      const isShipped = (path: string): boolean =>
        /\.adl$|\/SKILL\.md$/.test(path) && !path.includes("/fitness/", folder.length);
      for (const found of [files, nested, discovery.generated, discovery.kustomizations])
        for (const path of found) if (isWithin(folder, path) && !isShipped(path)) found.delete(path);
    }
    return discovery;
  }

  /**
   * The findings of a SKILL.md that no agent gets depend only on the skills beside it, and on whether those that it names
   * exist. Where the paths hold nothing else, the rest of the project, which may be a whole monorepo, is listed only to
   * look for such a name.
   */
  private discoverSkillsBeside(reported: readonly string[]): Discovery | undefined {
    const folders = reported.map((path) => {
      if (fileNameOf(path) === SKILL_FILE) return folderOf(folderOf(path));
      return this.fileSystem.stat(`${path}/${SKILL_FILE}`)
        ? folderOf(path)
        : isFolderAt(this.fileSystem, path)
          ? path
          : this.root;
    });
    const distinct = [...new Set(folders)];
    const isPart = (folder: string): boolean =>
      folder !== this.root &&
      isWithin(this.root, folder) &&
      !this.isExcluded(folder, true, this.exclusionsAbove(folder).ignoringTracked());
    if (distinct.length === 0 || !distinct.every(isPart)) return undefined;
    const discovery = new Discovery(this.repositories, this.options.registry, this);
    for (const folder of distinct) discovery.walk(folder, this.configured(this.exclusionsAbove(folder)));
    return discovery.files.size > 0 && [...discovery.files].every((path) => fileNameOf(path) === SKILL_FILE)
      ? discovery
      : undefined;
  }

  get project(): Project {
    this.loaded ??= this.load();
    const { discoverAll } = this;
    this.discoverAll = undefined;
    if (discoverAll && this.loaded.resources.some((resource) => this.mayReachAgents(resource))) {
      this.discovery = discoverAll();
      for (const path of this.reported) this.admit(path);
      this.loaded = this.load();
    }
    return this.loaded;
  }

  private mayReachAgents(skill: Resource): boolean {
    const { hosts } = this.options.registry;
    return skill.kind === "skill" && (skill.crew !== undefined || hosts.some(({ agents }) => agents?.mayName?.(skill)));
  }

  /** Whether the configuration's `ignore` leaves a path out, which holds even for a path that is named. */
  isIgnoredByConfig(path: string, isFolder = false): boolean {
    return this.configured(Exclusions.none(this.repositories)).ignores(path, "", isFolder);
  }

  /** Whether discovery would pass over a path, because it or a folder above it is ignored, or a build wrote it. */
  isExcluded(path: string, isFolder = false, above = this.exclusionsAbove(path)): boolean {
    const exclusions = this.configured(above.admittingIgnored(this.root));
    const folders = [...ancestorsOf(folderOf(path))].filter(
      (folder) => folder !== this.root && isWithin(this.root, folder),
    );
    if (folders.some((folder) => exclusions.ignores(folder, fileNameOf(folder), true))) return true;
    return exclusions.ignores(path, fileNameOf(path), isFolder) || exclusions.builtBy(path) !== undefined;
  }

  /** Adds a path that was asked for by name, even if discovery passed over it. Call it before `project` is used. */
  admit(path: string): void {
    if (path === this.root || this.discovery.files.has(path) || this.discovery.generated.has(path)) return;
    if (!isFolderAt(this.fileSystem, path))
      this.discovery.addNamed(path, this.configured(Exclusions.none(this.repositories)));
    else {
      const above = this.exclusionsAbove(path);
      const isOutput = above.enter(path).hasBuiltWithin(path) || this.discovery.leadsToOutput(path);
      if (isOutput || this.isExcluded(path, true, above.ignoringTracked()))
        this.discovery.walk(path, this.configured(above.admittingIgnored(path).admittingOutput()), true);
    }
  }

  /** Whether a file is within one of some paths, or stands in for a link that is. Links are known once `project` is. */
  within(paths: ReadonlySet<string>): (path: string) => boolean {
    const { root, discovery } = this;
    const isAsked = (path: string): boolean => {
      for (let at = path; at.length >= root.length && at !== ""; at = folderOf(at)) if (paths.has(at)) return true;
      return false;
    };
    const standIns = lazily(
      () => new Set([...discovery.links.aliases].flatMap(([alias, path]) => (isAsked(alias) ? path : []))),
    );
    return (path) => isAsked(path) || standIns().has(path);
  }

  exclusionsAbove(path: string): Exclusions {
    return Exclusions.above(this.repositories, path, this.settings.folder ?? this.root);
  }

  /** Thousands of skills may share a parent folder, and its build record may be as long. */
  exclusionsAboveSkill(folder: string): Exclusions {
    return getOrCompute(this.exclusionsByParent, folderOf(folder), () => this.exclusionsAbove(folder));
  }

  private configured(exclusions: Exclusions): Exclusions {
    const { config, folder } = this.settings;
    return config.ignore ? exclusions.withPatterns(folder ?? this.root, config.ignore) : exclusions;
  }

  private load(): Project {
    const { inspect, isIncremental, buffers } = this.options;
    const onProgress = this.options.progress?.(inspect ? "Formatting" : "Checking");
    const read = readerOf(this.options);
    const { files, generated, kustomizations, links } = this.discovery;
    const { discoverAll } = this;
    const unread = lazily(() => [...(discoverAll?.().files ?? [])].filter((path) => !files.has(path)));
    const isReported = this.reported.size > 0 && !this.reported.has(this.root) ? this.within(this.reported) : undefined;
    const project = new Project(
      {
        isReported,
        ...environmentOf(
          this,
          this.settings,
          { ...this.options, repositories: this.repositories, onModeAsked: () => (this.asksForModes = true) },
          [...kustomizations].sort(),
          isIncremental ? {} : { exists: this.discovery.exists, unread },
        ),
      },
      isIncremental,
    );
    const { overlays } = project.environment;
    links.removeAliases(
      files,
      this.isMarked,
      (path) => isPlaced(project.environment, path) || overlays.of(path) !== undefined,
    );
    let done = 0;
    for (const batch of readInBatches(files, read)) {
      for (const file of batch) {
        // A fragment is already there if a file before it included it.
        if (!project.summaryOf(file.path)) project.setFile(file, isIncremental && buffers?.has(file.path));
        done++;
        onProgress?.(done, files.size);
      }
    }
    for (const path of generated) project.setFile(read(path, "generated"));
    return project;
  }
}

/** Whether the folder that a file is in decides how a host reads it. */
function isPlaced(environment: ProjectEnvironment, path: string): boolean {
  const { registry } = environment;
  const folders = ["templates", ...registry.hosts.flatMap((host) => host.specialFolders ?? [])];
  const name = fileNameOf(path);
  return (
    name === SKILL_FILE ||
    fileKindOf(registry, environment, path) !== fileKindOf(registry, { root: "/" }, `/${name}`) ||
    folders.some((folder) => projectPath(environment, path).includes(`/${folder}/`))
  );
}

/** Without a list, the hosts that ADL comes with. */
export function registryOf(hosts: readonly Host[] | undefined): Registry {
  return hosts ? createRegistry(hosts) : REGISTRY;
}

export function readerOf({
  fileSystem,
  buffers,
}: LoadOptions): (path: string, origin?: SourceFile["origin"]) => SourceFile {
  return (path, origin = "file") => {
    const buffer = buffers?.get(path);
    if (!buffer) return readSourceFile(fileSystem, path, origin);
    return origin === buffer.origin ? buffer : { ...buffer, origin };
  };
}

/** Many files ask about the same few paths, such as a plugin's marker. Only a project that follows edits asks again. */
function fileAccessOf(options: LoadOptions): FileAccess {
  const { fileSystem, isIncremental, repositories = new Repositories(fileSystem, options) } = options;
  const read = readerOf(options);
  const remembered = <Result>(ask: (path: string) => Result): ((path: string) => Result) => {
    const known = new Map<string, Result>();
    return isIncremental ? ask : (path) => getOrCompute(known, path, () => ask(path));
  };
  return {
    exists: remembered((path) => fileSystem.stat(path) !== undefined),
    realPath: remembered((path) => fileSystem.realPath(path)),
    read(path) {
      options.onRead?.(path);
      return read(path);
    },
    isNotCheckedOut: (path) => repositories.isNotCheckedOut(path),
    danglingTargetOf: (path) => danglingTargetOf(fileSystem, path),
    isExecutable(path) {
      const stats = fileSystem.stat(path);
      if (stats?.type !== "file") return undefined;
      options.onModeAsked?.();
      const tracked = repositories.trackedFile(fileSystem.realPath(path) ?? path);
      if (tracked) return tracked.type === "executable";
      return process.platform === "win32" ? undefined : stats.executable;
    },
  };
}

export function environmentOf(
  { root, isMarked, isFreelyNamed }: ProjectRoot,
  settings: Settings,
  options: LoadOptions,
  kustomizations: readonly string[] = [],
  known: Partial<FileAccess> = {},
): ProjectEnvironment {
  const { registry, inspect, keepsDocuments = false, onlyFindings, lowestShown } = options;
  const read = readerOf(options);
  return {
    root,
    isMarked,
    isFreelyNamed,
    config: settings.config,
    configFolder: settings.folder,
    catalogue: settings.catalogue,
    overlays: new OverlayOutline(
      kustomizations.map((path) => read(path)),
      (path) => read(path).text,
    ),
    registry,
    files: { ...fileAccessOf(options), ...known },
    deployments: options.deployments,
    keepsDocuments,
    onlyFindings,
    lowestShown,
    inspect,
  };
}

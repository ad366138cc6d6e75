import { fileNameOf, folderOf, isWithin, Overlays, Project, type Environment, type SourceFile } from "@adl/checker";
import { Discovery } from "./discover.ts";
import { Exclusions } from "./exclusions.ts";
import { absolutePath, ancestorsOf, realPathOf, statOf } from "./paths.ts";
import type { ProjectRoot } from "./scope.ts";
import type { Settings } from "./settings.ts";

export interface LoadOptions {
  /** For an editor, which checks again after each change. */
  readonly isIncremental?: boolean;
  /** For a build; see `Environment.keepsDocuments`. */
  readonly keepsDocuments?: boolean;
  /** Replaces reading from the disk, as an editor does for its unsaved buffers. */
  readonly read: (path: string, origin?: SourceFile["origin"]) => SourceFile;
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

/** A project on disk. Its files are found at once, and read and checked when `project` is first used. */
export class LoadedProject {
  readonly root: string;
  readonly isMarked: boolean;
  readonly discovery: Discovery;
  /** The folders of the configuration's `sources` that lie outside the root. */
  readonly sourceFolders: readonly string[];
  private loaded: Project | undefined;

  constructor(
    { root, isMarked }: ProjectRoot,
    readonly settings: Settings,
    private readonly options: LoadOptions,
    takesOutput = false,
  ) {
    this.root = root;
    this.isMarked = isMarked;
    this.discovery = new Discovery(root);
    const sources = (settings.config.sources ?? []).map((folder) => absolutePath(settings.folder ?? root, folder));
    this.sourceFolders = sources.filter((folder) => !isWithin(root, folder));
    for (const folder of [root, ...this.sourceFolders]) {
      this.discovery.walk(folder, this.configured(this.exclusionsAbove(folder).admitting(folder)), {
        isStart: true,
        takesOutput,
      });
    }
  }

  get project(): Project {
    return (this.loaded ??= this.load());
  }

  /** Whether the configuration's `ignore` leaves a path out, which holds even for a path that is named. */
  isIgnoredByConfig(path: string, isFolder = false): boolean {
    return this.configured(Exclusions.none).ignores(path, "", isFolder);
  }

  /** Whether discovery would pass over a path, because it or a folder above it is ignored, or a build wrote it. */
  isExcluded(path: string, isFolder = false): boolean {
    const exclusions = this.configured(this.exclusionsAbove(path).admittingIgnored(this.root));
    const folders = [...ancestorsOf(folderOf(path))].filter(
      (folder) => folder !== this.root && isWithin(this.root, folder),
    );
    if (folders.some((folder) => exclusions.ignores(folder, fileNameOf(folder), true))) return true;
    return exclusions.ignores(path, fileNameOf(path), isFolder) || exclusions.builtBy(path) !== undefined;
  }

  /** Adds a path that was asked for by name, even if discovery passed over it. Call it before `project` is used. */
  admit(path: string): void {
    if (path === this.root || this.discovery.files.has(path) || this.discovery.generated.has(path)) return;
    if (statOf(path)?.isDirectory() !== true) this.discovery.addFile(path, this.configured(Exclusions.none));
    else if (this.isExcluded(path, true) || ![...this.discovery.files].some((file) => isWithin(path, file))) {
      this.discovery.walk(path, this.configured(this.exclusionsAbove(path).admitting(path)), {
        isStart: true,
        takesOutput: true,
      });
    }
  }

  private exclusionsAbove(path: string): Exclusions {
    return Exclusions.above(path, this.settings.folder ?? this.root);
  }

  private configured(exclusions: Exclusions): Exclusions {
    const { config, folder } = this.settings;
    return config.ignore ? exclusions.withPatterns(folder ?? this.root, config.ignore) : exclusions;
  }

  private load(): Project {
    const { read, onProgress, isIncremental } = this.options;
    const { files, generated, kustomizations } = this.discovery;
    const project = new Project(
      environmentOf(this, this.settings, this.options, [...kustomizations].sort()),
      isIncremental,
    );
    let done = 0;
    for (const path of files) {
      // A fragment is already there if a file before it included it.
      if (!project.summaryOf(path)) project.setFile(read(path));
      onProgress?.(++done, files.size);
    }
    for (const path of generated) project.setFile(read(path, "generated"));
    return project;
  }
}

export function environmentOf(
  { root, isMarked }: ProjectRoot,
  settings: Settings,
  options: LoadOptions,
  kustomizations: readonly string[] = [],
): Environment {
  const { read, keepsDocuments = false } = options;
  return {
    root,
    isMarked,
    config: settings.config,
    configFolder: settings.folder,
    catalogue: settings.catalogue,
    overlays: new Overlays(
      kustomizations.map((path) => read(path)),
      (path) => read(path).text,
    ),
    host: { realPath: realPathOf, read },
    keepsDocuments,
  };
}

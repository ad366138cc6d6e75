// One side of a comparison: the whole of each project that the paths are in, and which of its resources they bear on.

import type { MadeBy, Snapshot } from "@adl/compiler";
import { folderOf, isWithin, type Diagnostic, type ProjectView, type Resource } from "@adl/model";
import { getOrCompute } from "@adl/util";
import { resolvedPath } from "../../files/file-system.ts";
import { writtenPathOf } from "../../files/helm.ts";
import { ancestorsOf } from "../../files/paths.ts";
import { sourcePathsOf } from "../../projects/kustomized.ts";
import { atTemplates } from "../../projects/rendered.ts";
import { diagnosticsOf } from "../../projects/selection.ts";
import type { Workspace } from "../../projects/workspace.ts";
import { errorsIn, loadAnyCrews, withEveryFile, type InputOptions, type Loaded } from "../inputs.ts";
import { asWrittenIn } from "../source-lines.ts";

/** The files that git names as changed, by their real paths. */
export class Changes {
  /** Those under the command's paths. */
  readonly given: ReadonlySet<string>;
  private readonly folders: ReadonlySet<string>;

  constructor(
    readonly all: ReadonlySet<string>,
    isGiven: (path: string) => boolean,
  ) {
    this.given = new Set([...all].filter(isGiven));
    this.folders = new Set([...all].flatMap((path) => [...ancestorsOf(path)]));
  }

  areAnyIn(folder: string): boolean {
    return this.folders.has(folder);
  }
}

const WITH_OWN_TEXT = ["agent", "skill", "module", "crew", "other"];

export class Side implements Snapshot {
  readonly loaded: Loaded;
  readonly crews: Loaded["crews"];
  private readonly selected: ReadonlySet<string>;
  private readonly realPaths = new Map<string, string>();
  private readonly sharedChanges = new Map<object, Record<"settings" | "rendering", boolean>>();

  private constructor(
    readonly workspace: Workspace,
    selection: Loaded,
    options: InputOptions,
    private readonly changes: Changes,
    /** The files that readers have asked for by name. */
    readonly opened: ReadonlySet<string>,
  ) {
    this.loaded = withEveryFile(selection, options);
    this.crews = this.loaded.crews;
    this.selected = new Set(selection.inputs.flatMap(({ paths }) => paths));
  }

  static async load(
    workspace: Workspace,
    paths: readonly string[],
    options: InputOptions,
    changes: Changes,
  ): Promise<Side> {
    const opened = new Set<string>();
    const watched = workspace.with({ takesMissingPaths: true, onRead: (path) => opened.add(path) });
    return new Side(watched, await loadAnyCrews(watched, paths, options, "comparison"), options, changes, opened);
  }

  realPathOf(path: string): string {
    return getOrCompute(this.realPaths, path, () => {
      const discovery = this.loaded.inputs.find(({ loaded }) => loaded?.discovery.files.has(path))?.loaded?.discovery;
      return discovery?.links.realPathOf(path) ?? resolvedPath(this.workspace.fileSystem, path);
    });
  }

  readonly asWritten: Snapshot["asWritten"] = (project) => asWrittenIn(this.loaded.inputs, project);

  readonly overlayOf = ({ file }: Resource): MadeBy | undefined =>
    this.loaded.inputs.find(({ overlays }) => overlays?.has(file))?.overlays?.get(file);

  /** The paths hold its file, or a changed file that goes into it. */
  readonly isAsked = (view: ProjectView, resource: Resource): boolean => {
    const { path, origin } = resource.file;
    if (this.selected.has(path)) return true;
    const { given } = this.changes;
    const { settings, rendering } = this.sharedChangesOf(view);
    if (settings || (rendering && origin === "rendered")) return true;
    const folder = resource.kind === "skill" && resource.hasFolder ? this.realPathOf(folderOf(path)) : undefined;
    if (folder !== undefined && this.changes.areAnyIn(folder) && [...given].some((each) => isWithin(folder, each)))
      return true;
    return sourcePathsOf(view, resource).some((source) => given.has(this.realPathOf(source)));
  };

  /** Nothing of ours is in the projects of the paths. */
  get isEmpty(): boolean {
    return this.loaded.inputs.every(({ paths }) => paths.length === 0);
  }

  /** What a document that cannot be read defines would look removed. */
  get broken(): Diagnostic[] {
    const counts = (path: string): boolean => this.selected.has(path) || this.changes.all.has(this.realPathOf(path));
    const inputs = this.loaded.inputs.map((input) => ({ ...input, paths: input.paths.filter(counts) }));
    return errorsIn({ ...this.loaded, inputs }, []);
  }

  /** The errors and warnings in the paths, and in the files of these resources. */
  findingsIn(resources: Iterable<Resource>): Diagnostic[] {
    const files = new Set(Array.from(resources, ({ file }) => file.path));
    return this.loaded.inputs.flatMap((input) => {
      const paths = input.paths.filter((path) => this.selected.has(path) || files.has(path));
      return atTemplates(input, diagnosticsOf([{ ...input, paths }], "warning"));
    });
  }

  /** Whether the paths hold a changed file that all of a project depends on, or all that is rendered in it. */
  private sharedChangesOf(view: ProjectView): Record<"settings" | "rendering", boolean> {
    return getOrCompute(this.sharedChanges, view, () => {
      const { loaded, unrendered, kustomized } = this.loaded.inputs.find(({ project }) => project.view === view) ?? {};
      const { given } = this.changes;
      const owners = unrendered?.resources.filter(({ kind }) => WITH_OWN_TEXT.includes(kind)) ?? [];
      const ownFiles = new Set(owners.map(({ file }) => this.realPathOf(writtenPathOf(file))));
      const rendered = kustomized ? [...kustomized].map((path) => this.realPathOf(path)) : [loaded?.realRoot ?? ""];
      return {
        settings: loaded?.settings.inputs.some((path) => given.has(this.realPathOf(path))) === true,
        rendering: [...given].some((path) => !ownFiles.has(path) && rendered.some((input) => isWithin(input, path))),
      };
    });
  }
}

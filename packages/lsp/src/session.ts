import { isWithin } from "@adl/model";
import { LiveWorkspace, type Settings } from "@adl/workspace";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Connection, Diagnostic } from "vscode-languageserver/node";
import { BuildProblems } from "./build-problems.ts";
import { buildDiagnostic, settingsDiagnostics, toDiagnostic, type DiagnosticStyle } from "./diagnostics.ts";
import { OpenDocument } from "./open-document.ts";
import { openUris, pathOf, uriOf } from "./positions.ts";

const NO_DIAGNOSTICS = "[]";
const TIME_TO_OPEN_MS = 100;

/** Keeps the workspace in step with the client's documents, and the client in step with the diagnostics. */
export class Session {
  readonly workspace = new LiveWorkspace();
  readonly buildProblems = new BuildProblems((paths) => {
    for (const path of paths) this.unpublished.add(path);
    this.schedule();
  });
  /** Grows with every edit and every change on the disk. */
  revision = 0;
  private readonly open = new Map<string, OpenDocument>();
  /** Open files whose text the workspace has yet to get, and those whose diagnostics the client has yet to get. */
  private readonly edited = new Set<string>();
  private readonly unanswered = new Set<string>();
  /** What the client shows for each file that has diagnostics, as JSON. */
  private readonly shown = new Map<string, string>();
  private readonly unpublished = new Set<string>();
  private faultySettings = new Map<string, Settings>();
  private scheduled: NodeJS.Immediate | undefined;

  constructor(
    private readonly connection: Connection,
    readonly style: DiagnosticStyle,
    private readonly onSettled: () => void,
  ) {}

  get openCount(): number {
    return this.open.size;
  }

  isOpen(path: string): boolean {
    return this.open.has(path);
  }

  documentChanged(document: TextDocument): void {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    if (this.open.has(path)) this.revision++;
    openUris.set(path, document.uri);
    this.open.set(path, this.open.get(path) ?? new OpenDocument(path, document));
    this.edited.add(path);
    this.change();
  }

  documentClosed(uri: string): void {
    const path = pathOf(uri);
    if (path === undefined || !this.open.delete(path)) return;
    this.edited.delete(path);
    openUris.delete(path);
    this.change(() => this.workspace.closeBuffer(path));
  }

  /** Not every client watches files. */
  documentSaved(uri: string): void {
    this.revision++;
    this.diskChanged([uri]);
  }

  diskChanged(uris: readonly string[]): void {
    const paths = uris.flatMap((uri) => pathOf(uri) ?? []);
    for (const [path, open] of this.open) {
      // A folder that is moved or deleted is reported without its files.
      if (!paths.some((changed) => isWithin(changed, path))) continue;
      open.diskChanged();
      this.edited.add(path);
    }
    // The report of a save comes some time after the save itself, which has been counted.
    if (paths.some((path) => !this.open.has(path) && !path.includes("/.git/"))) this.revision++;
    this.change(() => this.workspace.diskChanged(paths));
    this.buildProblems.diskChanged(paths).catch((error: unknown) => this.log(error));
  }

  /** Checks the folders, unless a file is opened first: then that file's project has the first turn. */
  start(): void {
    setTimeout(() => this.schedule(), TIME_TO_OPEN_MS);
  }

  setFolders(folders: readonly string[]): void {
    this.change(() => this.workspace.setFolders(folders));
  }

  /** Checks what has changed, and resolves once the diagnostics are on their way. */
  async settle(wholeWorkspace = false): Promise<void> {
    const { workspace } = this;
    const first: Promise<void>[] = [];
    this.applyEdits();
    for (const path of this.unanswered) {
      this.guarded(() => {
        const found = workspace.firstDiagnosticsOf(path)?.map((finding) => toDiagnostic(finding, this.style));
        // After a change of the configuration, what is shown stays until the whole project can say otherwise.
        if (found && (found.length > 0 || !this.shown.has(path))) first.push(...this.send(path, found, true));
      });
    }
    if (first.length > 0) {
      await Promise.allSettled(first);
      this.applyEdits();
    }
    this.guarded(() => workspace.placeBuffers());
    while (wholeWorkspace && workspace.isLoading) this.guarded(() => workspace.loadNext());
    const sent: Promise<void>[] = [];
    this.guarded(() => {
      for (const path of workspace.takeChanged()) this.unpublished.add(path);
      this.noteSettings();
      // The file under the user's hands goes first.
      for (const path of this.unanswered) sent.push(...this.publish(path));
      for (const path of this.unpublished) {
        // A file whose project is about to be loaded again keeps its diagnostics until then, so that none flickers.
        if (!workspace.isLoading || workspace.homeOf(path)) sent.push(...this.publish(path));
      }
    });
    await Promise.allSettled(sent);
  }

  private applyEdits(): void {
    for (const path of this.edited) {
      this.guarded(() => {
        const buffer = this.open.get(path)?.buffer;
        if (buffer) this.workspace.setBuffer(buffer);
        else this.workspace.closeBuffer(path);
      });
      this.unanswered.add(path);
    }
    this.edited.clear();
  }

  private change(apply?: () => void): void {
    if (apply) this.guarded(apply);
    this.schedule();
  }

  /** There is no delay. The connection handles one message a turn, so two turns let a burst of edits be checked once. */
  private schedule(): void {
    clearImmediate(this.scheduled);
    this.scheduled = setImmediate(() => {
      this.scheduled = setImmediate(() => void this.work());
    });
  }

  private async work(): Promise<void> {
    if (this.edited.size === 0) this.guarded(() => this.workspace.loadNext());
    await this.settle();
    if (this.workspace.isLoading) this.schedule();
    else this.onSettled();
  }

  private noteSettings(): void {
    const before = this.faultySettings;
    this.faultySettings = new Map();
    for (const { settings } of this.workspace.loaded) {
      if (settings.path !== undefined && settings.problem !== undefined)
        this.faultySettings.set(settings.path, settings);
    }
    for (const path of [...before.keys(), ...this.faultySettings.keys()]) {
      if (before.get(path) !== this.faultySettings.get(path)) this.unpublished.add(path);
    }
  }

  private diagnosticsOf(path: string): Diagnostic[] {
    const settings = this.faultySettings.get(path);
    if (settings) return settingsDiagnostics(settings);
    if (!this.workspace.covers(path)) return [];
    const fromBuild = this.buildProblems.in(path, this.open.get(path)?.document.getText());
    return [
      ...this.workspace.diagnosticsOf(path).map((finding) => toDiagnostic(finding, this.style)),
      ...fromBuild.map((problem) => buildDiagnostic(problem, this.style)),
    ];
  }

  /** An edit to a file of ours is always answered. Otherwise only a difference is sent. */
  private publish(path: string): Promise<void>[] {
    this.unpublished.delete(path);
    const isOwed = this.unanswered.delete(path) && this.workspace.homeOf(path) !== undefined;
    return this.send(path, this.diagnosticsOf(path), isOwed);
  }

  private send(path: string, diagnostics: Diagnostic[], evenIfSame: boolean): Promise<void>[] {
    const json = JSON.stringify(diagnostics);
    if (!evenIfSame && json === (this.shown.get(path) ?? NO_DIAGNOSTICS)) return [];
    if (diagnostics.length > 0) this.shown.set(path, json);
    else this.shown.delete(path);
    const version = this.open.get(path)?.document.version;
    return [this.connection.sendDiagnostics({ uri: uriOf(path), version, diagnostics })];
  }

  /** A fault with one file must not end the session. */
  private guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.log(error);
    }
  }

  private log(error: unknown): void {
    this.connection.console.error(error instanceof Error ? (error.stack ?? error.message) : String(error));
  }
}

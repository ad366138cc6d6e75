import { isWithin, type Diagnostic as Finding } from "@adl/model";
import { LiveWorkspace, nodeFileSystem, type Settings } from "@adl/workspace";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { MessageType, ShowMessageNotification, type Connection, type Diagnostic } from "vscode-languageserver/node";
import { BuildProblems } from "./build-problems.ts";
import { Counterparts } from "./counterparts.ts";
import {
  buildDiagnostic,
  counterpartDiagnostics,
  settingsDiagnostics,
  toDiagnostic,
  type DiagnosticStyle,
} from "./diagnostics.ts";
import { OpenDocument } from "./open-document.ts";
import { openUris, pathOf, uriOf } from "./positions.ts";
import { Renders } from "./renders.ts";

const NO_DIAGNOSTICS = "[]";
const TIME_TO_OPEN_MS = 100;

/** Keeps the workspace in step with the client's documents, and the client in step with the diagnostics. */
export class Session {
  readonly workspace = new LiveWorkspace(nodeFileSystem, {
    warn: (message) =>
      void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message }),
  });
  readonly buildProblems = new BuildProblems((paths) => {
    for (const path of paths) this.unpublished.add(path);
    this.schedule();
  });
  readonly renders = new Renders({
    settledProjects: () => this.settle(true).then(() => this.workspace.loaded),
    isUnsaved: (matches) => [...this.open].some(([path, open]) => matches(path) && open.isUnsaved),
    onChange: () => this.schedule(),
    onError: (error) => this.log(error),
  });
  private readonly counterparts = new Counterparts();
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
    openUris.set(path, document.uri);
    this.open.set(path, this.open.get(path) ?? new OpenDocument(path, document));
    this.edited.add(path);
    this.change();
  }

  documentClosed(uri: string): void {
    const path = pathOf(uri);
    const open = this.open.get(path ?? "");
    if (path === undefined || !open) return;
    // A rendering holds the sources as they were in the editor.
    if (open.isUnsaved) this.renders.diskChanged(this.workspace.loaded, [path], true);
    this.open.delete(path);
    this.edited.delete(path);
    openUris.delete(path);
    this.change(() => this.workspace.closeBuffer(path));
  }

  diskChanged(paths: readonly string[]): void {
    const wasEdited = paths.some((path) => this.open.get(path)?.isUnsaved);
    this.renders.diskChanged(this.workspace.loaded, paths, wasEdited);
    for (const [path, open] of this.open) {
      // A folder that is moved or deleted is reported without its files.
      if (!paths.some((changed) => isWithin(changed, path))) continue;
      open.diskChanged();
      this.edited.add(path);
    }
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
      // A file whose project is about to be loaded again keeps its diagnostics until then, so that none flickers.
      const isReady = (path: string): boolean => !workspace.isLoading || workspace.homeOf(path) !== undefined;
      // The file under the user's hands goes first.
      const due = new Map(
        [...this.unanswered, ...[...this.unpublished].filter(isReady)].map((path) => [path, this.findingsOf(path)]),
      );
      for (const [path, findings] of [...due])
        for (const other of this.counterparts.update(path, findings))
          if (this.open.has(other) && !due.has(other) && isReady(other)) due.set(other, this.findingsOf(other));
      for (const [path, findings] of due) sent.push(...this.publish(path, findings));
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

  private findingsOf(path: string): Finding[] {
    return this.workspace.covers(path) ? this.workspace.diagnosticsOf(path) : [];
  }

  private diagnosticsOf(path: string, findings: readonly Finding[]): Diagnostic[] {
    const settings = this.faultySettings.get(path);
    if (settings) return settingsDiagnostics(settings);
    if (!this.workspace.covers(path)) return [];
    const fromBuild = this.buildProblems.in(path, this.open.get(path)?.document.getText());
    return [
      ...findings.map((finding) => toDiagnostic(finding, this.style)),
      ...(this.open.has(path)
        ? counterpartDiagnostics(path, this.counterparts.pointingInto(path), findings, this.style)
        : []),
      ...fromBuild.map((problem) => buildDiagnostic(problem, this.style)),
    ];
  }

  /** An edit to a file of ours is always answered. Otherwise only a difference is sent. */
  private publish(path: string, findings: readonly Finding[]): Promise<void>[] {
    this.unpublished.delete(path);
    const isOwed = this.unanswered.delete(path) && this.workspace.homeOf(path) !== undefined;
    return this.send(path, this.diagnosticsOf(path, findings), isOwed);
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

import type { FileStatus } from "@adl/lsp";
import { commands, Disposable, EventEmitter, window, workspace, type Event, type Uri } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { ask } from "./server.ts";

/** The open files that the server takes for ours. Menus and keys see their paths as the context `adl.files`. */
export class OwnFiles implements Disposable {
  private statuses = new Map<string, FileStatus>();
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: Disposable;
  private updates = 0;

  constructor(
    private readonly client: LanguageClient,
    onDidChangeProjects: Event<void>,
  ) {
    const update = (): void => void this.update();
    this.subscriptions = Disposable.from(
      this.changed,
      client.onDidChangeState(update),
      onDidChangeProjects(update),
      window.onDidChangeActiveTextEditor(() => this.changed.fire()),
    );
  }

  get paths(): string[] {
    return [...this.statuses.keys()];
  }

  /** The file in view, if it is ours. With the focus in the preview, no editor is active. */
  get current(): (FileStatus & { readonly uri: Uri }) | undefined {
    const uri = (window.activeTextEditor ?? window.visibleTextEditors[0])?.document.uri;
    const status = uri && this.statuses.get(uri.fsPath);
    return status && { ...status, uri };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async update(): Promise<void> {
    const { client } = this;
    const update = ++this.updates;
    const uris = client.isRunning()
      ? workspace.textDocuments.map(({ uri }) => uri).filter(({ scheme }) => scheme === "file")
      : [];
    const found = await Promise.all(
      uris.map(async (uri) => {
        const status = await ask(client, "adl/status", { textDocument: { uri: uri.toString() } }).catch(() => null);
        return status ? [[uri.fsPath, status] as const] : [];
      }),
    );
    if (update !== this.updates) return;
    const before = this.paths.join("\0");
    this.statuses = new Map(found.flat());
    if (this.paths.join("\0") !== before) await commands.executeCommand("setContext", "adl.files", this.paths);
    this.changed.fire();
  }
}

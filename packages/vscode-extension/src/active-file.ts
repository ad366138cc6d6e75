import type { FileStatus } from "@adl/lsp";
import { commands, Disposable, EventEmitter, languages, Uri, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { ask } from "./server.ts";

/** The file in the active editor, if the server takes it for one of ours. */
export class ActiveFile implements Disposable {
  current: (FileStatus & { readonly uri: Uri }) | undefined;
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly ownPaths = new Set<string>();
  private readonly subscriptions: Disposable;

  constructor(private readonly client: LanguageClient) {
    const update = (): void => void this.update();
    this.subscriptions = Disposable.from(
      this.changed,
      client.onDidChangeState(update),
      window.onDidChangeActiveTextEditor(update),
      workspace.onDidSaveTextDocument(update),
      languages.onDidChangeDiagnostics(update),
    );
  }

  /** The folder of its project. */
  get root(): Uri | undefined {
    return this.current && Uri.parse(this.current.root);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async update(): Promise<void> {
    const uri = window.activeTextEditor?.document.uri;
    // With the focus in the preview there is no active editor, but the file is still the subject.
    if (!uri && window.visibleTextEditors.length > 0) return;
    const status =
      uri && this.client.isRunning()
        ? await ask(this.client, "adl/status", { textDocument: { uri: uri.toString() } }).catch(() => null)
        : null;
    if (uri !== window.activeTextEditor?.document.uri) return;
    this.current = uri && status ? { ...status, uri } : undefined;
    if (uri && this.ownPaths.has(uri.fsPath) !== Boolean(status)) {
      if (!this.ownPaths.delete(uri.fsPath)) this.ownPaths.add(uri.fsPath);
      void commands.executeCommand("setContext", "adl.files", [...this.ownPaths]);
    }
    this.changed.fire();
  }
}

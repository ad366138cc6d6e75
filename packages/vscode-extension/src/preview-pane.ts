import type { Preview } from "@adl/lsp";
import {
  Disposable,
  languages,
  ProgressLocation,
  Selection,
  Uri,
  ViewColumn,
  window,
  workspace,
  type TextEditor,
  type WebviewPanel,
} from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { PAGE_COMMANDS, previewPage } from "./preview-page.ts";
import { ask } from "./server.ts";

/** The pane beside the editor that follows the cursor. */
export class PreviewPane implements Disposable {
  private panel: WebviewPanel | undefined;
  /** The last editor of a file: there is no active one while the focus is in the pane. */
  private editor: TextEditor | undefined;
  private shown: Preview | null = null;
  private showsCatalog = false;
  private requests = 0;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly client: LanguageClient,
    private readonly extensionUri: Uri,
  ) {
    // A failed request leaves the page as it is; the status item shows a server that has stopped.
    const update = (): void => void this.update().catch(() => undefined);
    this.subscriptions = Disposable.from(
      window.onDidChangeActiveTextEditor(update),
      window.onDidChangeTextEditorSelection(update),
      workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === "file" && update()),
      workspace.onDidGrantWorkspaceTrust(update),
      languages.onDidChangeDiagnostics(update),
      client.onDidChangeState(update),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.panel?.dispose();
  }

  /** `line` moves the cursor first. */
  async show({ catalog = false, line }: { catalog?: boolean; line?: number | undefined }): Promise<void> {
    this.showsCatalog = catalog;
    const editor = this.follow();
    if (editor && line !== undefined) {
      const { end } = editor.document.lineAt(line).range;
      editor.selection = new Selection(end, end);
    }
    this.open();
    await this.update();
  }

  /** Helm reads the files on the disk. */
  async render(): Promise<void> {
    this.follow();
    this.open();
    const progress = { location: ProgressLocation.Window, title: "Rendering with Helm" };
    try {
      await window.withProgress(progress, () => this.update(true));
      // A move of the cursor may have overtaken that request.
      await this.update();
    } catch (error) {
      void window.showErrorMessage(error instanceof Error ? error.message : String(error), { modal: true });
    }
  }

  async reveal(index: number): Promise<void> {
    const location = this.shown?.parts[index]?.source?.location;
    if (!location) return;
    const { uri, range } = this.client.protocol2CodeConverter.asLocation(location);
    await window.showTextDocument(uri, { selection: range, viewColumn: this.editor?.viewColumn });
  }

  private follow(): TextEditor | undefined {
    const active = window.activeTextEditor;
    if (active?.document.uri.scheme === "file") this.editor = active;
    return this.editor;
  }

  private open(): void {
    if (this.panel) {
      this.panel.reveal(undefined, true);
      return;
    }
    this.panel = window.createWebviewPanel(
      "adl.preview",
      "ADL Preview",
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableCommandUris: PAGE_COMMANDS, enableFindWidget: true, localResourceRoots: [this.extensionUri] },
    );
    this.panel.onDidDispose(() => (this.panel = undefined));
  }

  private async update(render = false): Promise<void> {
    const editor = this.follow();
    const { panel, client } = this;
    if (!panel || !client.isRunning()) return;
    const request = ++this.requests;
    const convert = client.code2ProtocolConverter;
    const cursor = editor && convert.asTextDocumentPositionParams(editor.document, editor.selection.active);
    const preview = cursor ? await ask(client, "adl/preview", { ...cursor, catalog: this.showsCatalog, render }) : null;
    if (request !== this.requests || panel !== this.panel) return;
    this.shown = preview;
    const { webview } = panel;
    webview.html = previewPage(preview, {
      origin: webview.cspSource,
      styleSheet: webview.asWebviewUri(Uri.joinPath(this.extensionUri, "preview.css")).toString(),
      showsCatalog: this.showsCatalog,
      isTrusted: workspace.isTrusted,
    });
  }
}

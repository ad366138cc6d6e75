import type { Preview } from "@adl/lsp";
import {
  Disposable,
  env,
  Selection,
  Uri,
  ViewColumn,
  window,
  workspace,
  type Event,
  type TextEditor,
  type WebviewPanel,
} from "vscode";
import type { LanguageClient, TextDocumentPositionParams } from "vscode-languageclient/node";
import { PAGE_COMMANDS, previewPage } from "./preview-page.ts";
import { ask, withCancel } from "./server.ts";

/** The pane beside the editor that follows the cursor. */
export class PreviewPane implements Disposable {
  private panel: WebviewPanel | undefined;
  /** The last editor of a file: there is no active one while the focus is in the pane. */
  private editor: TextEditor | undefined;
  private shown: Preview | null = null;
  /** What stays in the pane while the cursor is in a file with no prompt, such as a chart's values. */
  private subject: TextDocumentPositionParams | undefined;
  private showsCatalog = false;
  private requests = 0;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly client: LanguageClient,
    private readonly extensionUri: Uri,
    onDidChangeProjects: Event<void>,
  ) {
    // A failed request leaves the page as it is; the status item shows a server that has stopped.
    const update = (): void => void this.update().catch(() => undefined);
    this.subscriptions = Disposable.from(
      window.onDidChangeActiveTextEditor(update),
      window.onDidChangeTextEditorSelection(update),
      workspace.onDidGrantWorkspaceTrust(update),
      onDidChangeProjects(update),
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
    const document = this.follow()?.document;
    if (!document) {
      void window.showErrorMessage("Open a file of the chart first.");
      return;
    }
    // The values in view are the ones that the user expects to see rendered.
    if (document.isDirty) await document.save();
    const params = { textDocument: { uri: document.uri.toString() } };
    try {
      const result = await withCancel("Rendering with Helm", (token) => ask(this.client, "adl/render", params, token));
      if (result === undefined) return;
      if (result) this.subject ??= result;
      this.open();
      await this.update();
    } catch (error) {
      const [message = "", ...detail] = (error instanceof Error ? error.message : String(error)).split("\n\n");
      void window.showErrorMessage(message, { modal: detail.length > 0, detail: detail.join("\n\n") });
    }
  }

  async copy(): Promise<void> {
    if (!this.shown) return;
    await env.clipboard.writeText(this.shown.parts.map(({ text }) => text).join(""));
    window.setStatusBarMessage(`Copied the text of ${this.shown.title}`, 4000);
  }

  async reveal(index: number): Promise<void> {
    const location = this.shown?.parts[index]?.source?.location;
    if (!location) return;
    const { uri, range } = this.client.protocol2CodeConverter.asLocation(location);
    await window.showTextDocument(uri, { selection: range, viewColumn: this.editor?.viewColumn });
  }

  private follow(): TextEditor | undefined {
    const active = window.activeTextEditor ?? (this.editor ? undefined : window.visibleTextEditors[0]);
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

  private async update(): Promise<void> {
    const editor = this.follow();
    const { panel, client } = this;
    if (!panel || !client.isRunning()) return;
    const request = ++this.requests;
    const convert = client.code2ProtocolConverter;
    const previewAt = async (cursor: TextDocumentPositionParams | undefined): Promise<Preview | null> =>
      cursor ? ask(client, "adl/preview", { ...cursor, catalog: this.showsCatalog }) : null;
    const cursor = editor && convert.asTextDocumentPositionParams(editor.document, editor.selection.active);
    const own = await previewAt(cursor);
    if (own) this.subject = cursor;
    const preview = own ?? (await previewAt(this.subject));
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

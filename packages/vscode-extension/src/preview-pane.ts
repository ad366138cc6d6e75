import { isDeepStrictEqual } from "node:util";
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
  type ExtensionContext,
  type TextEditor,
  type WebviewPanel,
} from "vscode";
import type { LanguageClient, Location, TextDocumentPositionParams } from "vscode-languageclient/node";
import { PAGE_COMMANDS, previewPage } from "./preview-page.ts";
import { chooseProject } from "./projects.ts";
import { ask, withCancel } from "./server.ts";
import { markDone } from "./walkthrough.ts";

const VIEW_TYPE = "adl.preview";

/** What brings the pane back after the window is reloaded. */
interface SavedPane {
  readonly subject: TextDocumentPositionParams | undefined;
  readonly showsCatalog: boolean;
  readonly isRendered: boolean;
}

/** The pane beside the editor that follows the cursor. */
export class PreviewPane implements Disposable {
  private panel: WebviewPanel | undefined;
  /** The last editor of a file: there is no active one while the focus is in the pane. */
  private editor: TextEditor | undefined;
  private shown: Preview | null = null;
  /** What stays in the pane while the cursor is in a file with no prompt, such as a chart's values. */
  private subject: TextDocumentPositionParams | undefined;
  /** The cursor as it stood when another project was rendered. The pane follows it again once it moves. */
  private passedOver: TextDocumentPositionParams | undefined;
  private showsCatalog = false;
  private requests = 0;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly client: LanguageClient,
    private readonly context: ExtensionContext,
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
      window.registerWebviewPanelSerializer(VIEW_TYPE, { deserializeWebviewPanel: (panel) => this.restore(panel) }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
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

  /** Renders the chart of the text in the pane, wherever the cursor has gone since. */
  renderShown(): Promise<void> {
    return this.render(this.subject?.textDocument.uri);
  }

  /** `around` is the URI of a chart or of a file in it. The default is the project in view. */
  async render(around?: string): Promise<void> {
    const root = await chooseProject(this.client, around ?? this.follow()?.document.uri.toString());
    if (!root) return;
    const isInChart = (uri: string): boolean => uri.startsWith(`${root.toString()}/`);
    // Helm reads the files on the disk.
    for (const document of workspace.textDocuments)
      if (document.isDirty && isInChart(document.uri.toString())) await document.save();
    const params = { textDocument: { uri: root.toString() } };
    try {
      const result = await withCancel("Rendering with Helm", (token) => ask(this.client, "adl/render", params, token));
      if (result === undefined) return;
      if (!isInChart(this.subject?.textDocument.uri ?? "")) {
        this.subject = result ?? undefined;
        this.passedOver = this.cursor();
      }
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
    if (location) await this.openBeside(location);
  }

  /** Shows a place in any group of editors but the pane's, which would otherwise get it while it has the focus. */
  async openBeside(location: Location): Promise<void> {
    const { uri, range } = this.client.protocol2CodeConverter.asLocation(location);
    const { activeTabGroup, all } = window.tabGroups;
    const group = [activeTabGroup, ...all].find(
      ({ viewColumn }) => !this.panel?.visible || viewColumn !== this.panel.viewColumn,
    );
    await window.showTextDocument(uri, { selection: range, viewColumn: group?.viewColumn ?? ViewColumn.Beside });
  }

  private cursor(): TextDocumentPositionParams | undefined {
    const editor = this.follow();
    return (
      editor &&
      this.client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active)
    );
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
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    this.adopt(window.createWebviewPanel(VIEW_TYPE, "ADL Preview", place, { enableFindWidget: true }));
  }

  private adopt(panel: WebviewPanel): void {
    this.panel = panel;
    panel.webview.options = {
      enableScripts: true,
      enableForms: false,
      enableCommandUris: PAGE_COMMANDS,
      localResourceRoots: [this.context.extensionUri],
    };
    panel.onDidDispose(() => (this.panel = undefined));
  }

  private async restore(panel: WebviewPanel): Promise<void> {
    const saved = this.context.workspaceState.get<SavedPane>(VIEW_TYPE);
    // A pane that was hidden comes back only when it is shown, and another may have been opened by then.
    if (this.panel) return void panel.dispose();
    this.subject = saved?.subject;
    this.showsCatalog = saved?.showsCatalog === true;
    this.adopt(panel);
    await this.update();
    // If the chart no longer renders, the pane says that it is unrendered.
    if (saved?.subject && saved.isRendered && workspace.isTrusted)
      ask(this.client, "adl/render", saved.subject).catch(() => undefined);
  }

  private async update(): Promise<void> {
    const cursor = this.cursor();
    const { panel, client } = this;
    if (!panel || !client.isRunning()) return;
    const request = ++this.requests;
    const previewAt = async (cursor: TextDocumentPositionParams | undefined): Promise<Preview | null> =>
      cursor ? ask(client, "adl/preview", { ...cursor, catalog: this.showsCatalog }) : null;
    if (!isDeepStrictEqual(cursor, this.passedOver)) this.passedOver = undefined;
    const own = this.passedOver ? null : await previewAt(cursor);
    const preview = own ?? (await previewAt(this.subject));
    if (request !== this.requests || panel !== this.panel) return;
    if (own) this.subject = cursor;
    if (preview) markDone("preview");
    this.shown = preview;
    const { subject, showsCatalog, context } = this;
    const saved: SavedPane = { subject, showsCatalog, isRendered: preview?.helm === "rendered" };
    void context.workspaceState.update(VIEW_TYPE, saved);
    const { webview } = panel;
    webview.html = previewPage(preview, {
      origin: webview.cspSource,
      styleSheet: webview.asWebviewUri(Uri.joinPath(context.extensionUri, "preview.css")).toString(),
      subject:
        preview?.otherView === "prompt" ? preview.title : `${preview?.title ?? ""} ${subject?.textDocument.uri ?? ""}`,
      isTrusted: workspace.isTrusted,
    });
  }
}

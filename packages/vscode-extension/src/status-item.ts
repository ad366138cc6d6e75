import { DiagnosticSeverity, Disposable, languages, StatusBarAlignment, ThemeColor, window } from "vscode";
import { State, type LanguageClient } from "vscode-languageclient/node";
import { severityOf } from "./counterparts.ts";
import type { OwnFiles } from "./own-files.ts";

/** Shows that the active file is being checked, or that the server has stopped. */
export class StatusItem implements Disposable {
  private readonly item = window.createStatusBarItem("adl.status", StatusBarAlignment.Right, 100);
  private readonly subscriptions: Disposable;

  constructor(
    private readonly client: LanguageClient,
    private readonly files: OwnFiles,
  ) {
    this.item.name = "ADL";
    const update = (): void => this.update();
    this.subscriptions = Disposable.from(
      this.item,
      files.onDidChange(update),
      languages.onDidChangeDiagnostics(update),
      client.onDidChangeState(update),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private update(): void {
    const { item, client } = this;
    const file = this.files.current;
    const isDown = client.state !== State.Running && client.state !== State.Starting;
    item.backgroundColor = isDown ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    item.command = isDown ? "adl.restartServer" : "adl.showPreview";
    if (isDown) {
      item.text = "$(error) ADL";
      item.tooltip = "The ADL language server has stopped. Click to start it.";
    } else if (file) {
      const marked = languages
        .getDiagnostics(file.uri)
        .filter((found) => found.source === "adl" && severityOf(found) <= DiagnosticSeverity.Warning);
      // A finding with two places in this file counts once, as in Problems.
      const length = marked.filter((found) => found.severity === severityOf(found)).length || marked.length;
      item.text = length > 0 ? `$(warning) ADL ${length}` : "$(check) ADL";
      item.tooltip = `Files in this project: ${file.files}. Known tools: ${file.tools}. Click for the prompt preview.`;
    }
    if (isDown || file) item.show();
    else item.hide();
  }
}

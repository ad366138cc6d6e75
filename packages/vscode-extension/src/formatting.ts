import { languages, type Disposable } from "vscode";
import { DocumentFormattingRequest, type LanguageClient } from "vscode-languageclient/node";
import type { ActiveFile } from "./active-file.ts";

/**
 * Offers the formatter for `.adl` files and for the active file if it is ours. Offered for all YAML and JSON, it would
 * make VS Code ask which formatter to use in every other project.
 */
export class OwnFormatting implements Disposable {
  private registration: Disposable | undefined;
  private offeredFor: string | undefined;
  private readonly subscription: Disposable;

  constructor(
    private readonly client: LanguageClient,
    active: ActiveFile,
  ) {
    this.subscription = active.onDidChange(() => this.offer(active.current?.uri.fsPath));
  }

  dispose(): void {
    this.subscription.dispose();
    this.registration?.dispose();
  }

  private offer(path: string | undefined): void {
    const { client } = this;
    client.getFeature(DocumentFormattingRequest.method).clear();
    if (this.registration && path === this.offeredFor) return;
    this.offeredFor = path;
    this.registration?.dispose();
    const patterns = ["**/*.adl", ...(path === undefined ? [] : [path])];
    this.registration = languages.registerDocumentFormattingEditProvider(
      patterns.map((pattern) => ({ scheme: "file", pattern })),
      {
        async provideDocumentFormattingEdits({ uri }, { tabSize, insertSpaces }) {
          const params = { textDocument: { uri: uri.toString() }, options: { tabSize, insertSpaces } };
          const edits = await client.sendRequest(DocumentFormattingRequest.type, params);
          return client.protocol2CodeConverter.asTextEdits(edits);
        },
      },
    );
  }
}

import { languages, type Disposable } from "vscode";
import { DocumentFormattingRequest, type LanguageClient } from "vscode-languageclient/node";
import type { OwnFiles } from "./own-files.ts";

/**
 * Offers the formatter for `.adl` files and for the open files that are ours. Offered for all YAML and JSON, it would
 * make VS Code ask which formatter to use in every other project.
 */
export class OwnFormatting implements Disposable {
  private registration: Disposable | undefined;
  private offeredFor: string | undefined;
  private readonly subscription: Disposable;

  constructor(
    private readonly client: LanguageClient,
    files: OwnFiles,
  ) {
    this.subscription = files.onDidChange(() => this.offer(files.paths));
  }

  dispose(): void {
    this.subscription.dispose();
    this.registration?.dispose();
  }

  private offer(paths: readonly string[]): void {
    const { client } = this;
    client.getFeature(DocumentFormattingRequest.method).clear();
    if (this.registration && paths.join("\0") === this.offeredFor) return;
    this.offeredFor = paths.join("\0");
    this.registration?.dispose();
    const patterns = ["**/*.adl", ...paths];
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

import type { OwnCompletionParams } from "@adl/lsp";
import {
  commands,
  CompletionItem,
  CompletionTriggerKind,
  Range,
  window,
  type Position,
  type TextDocument,
} from "vscode";
import { CompletionRequest, type LanguageClient, type Middleware } from "vscode-languageclient/node";

/**
 * Tells the server whether the user asked for completions. VS Code sends the same request for Ctrl+Space as for a typed
 * letter, and a list that opens by itself over English lets Enter rewrite it.
 */
export class Completion {
  private askedAt: string | undefined;

  /** What Ctrl+Space runs in a file of ours. */
  async ask(): Promise<void> {
    const editor = window.activeTextEditor;
    this.askedAt = editor && placeOf(editor.document, editor.selection.active);
    await commands.executeCommand("editor.action.triggerSuggest");
  }

  provider(client: () => LanguageClient): NonNullable<Middleware["provideCompletionItem"]> {
    return async (document, position, context, token) => {
      const previous = new Range(position.with(undefined, Math.max(0, position.character - 1)), position);
      // Typing opens no list after a space.
      const isAfterSpace = context.triggerKind === CompletionTriggerKind.Invoke && !document.getText(previous).trim();
      const isAskedFor = isAfterSpace || this.askedAt === placeOf(document, position);
      const { code2ProtocolConverter: from, protocol2CodeConverter: to } = client();
      const params: OwnCompletionParams = { ...from.asCompletionParams(document, position, context), isAskedFor };
      const list = await client().sendRequest(CompletionRequest.type, params, token);
      const isEmpty = list !== null && "items" in list && list.items.length === 0;
      return isEmpty && !isAskedFor ? [hiddenItem(previous)] : to.asCompletionResult(list, undefined, token);
    };
  }
}

function placeOf(document: TextDocument, position: Position): string {
  return [document.uri.toString(), document.version, document.offsetAt(position)].join();
}

/** Given no item at all, VS Code offers the words of the open files. This one matches nothing, so no list opens. */
function hiddenItem(range: Range): CompletionItem {
  return Object.assign(new CompletionItem(" "), { filterText: "\0", range });
}

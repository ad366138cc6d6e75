import type { ClientCapabilities } from "vscode-languageserver/node";

/** The optional parts of the protocol that a client takes. It gets a plainer form of each that it does not. */
export interface ClientSupport {
  readonly snippets: boolean;
  readonly markdownInCompletion: boolean;
  readonly markdownInHover: boolean;
  readonly symbolTree: boolean;
  readonly codeActionLiterals: boolean;
  readonly prepareRename: boolean;
  readonly relatedInformation: boolean;
  readonly ruleLinks: boolean;
  /** It can rename a file or folder as part of an edit. */
  readonly movesFiles: boolean;
  /** It can ask the user about single edits of a rename. */
  readonly confirmsEdits: boolean;
}

export function supportOf({ textDocument, workspace }: ClientCapabilities): ClientSupport {
  const item = textDocument?.completion?.completionItem;
  const edit = workspace?.workspaceEdit;
  return {
    snippets: item?.snippetSupport === true,
    markdownInCompletion: item?.documentationFormat?.includes("markdown") === true,
    markdownInHover: textDocument?.hover?.contentFormat?.includes("markdown") === true,
    symbolTree: textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport === true,
    codeActionLiterals: textDocument?.codeAction?.codeActionLiteralSupport !== undefined,
    prepareRename: textDocument?.rename?.prepareSupport === true,
    relatedInformation: textDocument?.publishDiagnostics?.relatedInformation === true,
    ruleLinks: textDocument?.publishDiagnostics?.codeDescriptionSupport === true,
    movesFiles: edit?.resourceOperations?.includes("rename") === true,
    confirmsEdits: edit?.documentChanges === true && edit.changeAnnotationSupport !== undefined,
  };
}

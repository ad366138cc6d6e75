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
  /** It can show a message with answers to choose from. */
  readonly asksQuestions: boolean;
  /** It can create a file as part of an edit. */
  readonly createsFiles: boolean;
  /** It can show an action greyed out, with the reason. */
  readonly disabledActions: boolean;
}

export function supportOf({ textDocument, workspace, window }: ClientCapabilities): ClientSupport {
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
    asksQuestions: window?.showMessage !== undefined,
    createsFiles: edit?.resourceOperations?.includes("create") === true,
    disabledActions: textDocument?.codeAction?.disabledSupport === true,
  };
}

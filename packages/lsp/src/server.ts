import { absolutePath, isFolderAt, nodeFileSystem } from "@adl/workspace";
import { TextDocument } from "vscode-languageserver-textdocument";
import {
  createConnection,
  FileChangeType,
  TextDocuments,
  TextDocumentSyncKind,
  type Connection,
  type FileEvent,
  type InitializeParams,
  type InitializeResult,
} from "vscode-languageserver/node";
import { supportOf } from "./client-support.ts";
import { handleRequests } from "./handlers.ts";
import { NewFolders } from "./new-folders.ts";
import { pathOf } from "./positions.ts";
import type { InitializationOptions } from "./protocol.ts";
import { Session } from "./session.ts";
import { Watchers } from "./watching.ts";

export interface ServerOptions {
  readonly version: string;
  /** The folder that has `<rule>.md` for each rule. */
  readonly rulePages: string;
}

/** Speaks the Language Server Protocol on standard input and output, until the client ends the process. */
export function startServer(options: ServerOptions): void {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((params) => initialize(connection, params, options));
  connection.listen();
}

function initialize(connection: Connection, params: InitializeParams, options: ServerOptions): InitializeResult {
  const { workspace: support } = params.capabilities;
  const { reportsChanges, buildCommand } = (params.initializationOptions ?? {}) as InitializationOptions;
  const watchers = new Watchers(connection, support?.didChangeWatchedFiles);
  const style = {
    rulePages: absolutePath(options.rulePages),
    support: supportOf(params.capabilities),
    buildsItself: buildCommand !== undefined,
  };
  let folders = foldersOf(params);
  const session: Session = new Session(connection, style, () => {
    watchers.watchOutside(folders, session.workspace);
    // An agent's tokens depend on modules in other files.
    if (support?.codeLens?.refreshSupport && session.openCount > 0)
      connection.sendRequest("workspace/codeLens/refresh").catch(() => undefined);
    if (reportsChanges) void connection.sendNotification("adl/didChange");
  });
  session.workspace.setFolders(folders);

  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) => session.documentChanged(document));
  documents.onDidClose(({ document }) => session.documentClosed(document.uri));
  // Not every client watches files.
  documents.onDidSave(({ document }) => session.diskChanged(pathsOf([document])));
  documents.listen(connection);
  const newFolders = new NewFolders((paths) => session.diskChanged(paths));
  connection.onDidChangeWatchedFiles(({ changes }) => {
    const paths = pathsOf(changes.filter(isNews));
    newFolders.follow(paths);
    session.diskChanged(paths);
  });

  connection.onInitialized(() => {
    watchers.watchFolders();
    session.start();
    if (!support?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const gone = pathsOf(removed);
      folders = [...folders.filter((folder) => !gone.includes(folder)), ...pathsOf(added)];
      session.setFolders(folders);
    });
  });

  return {
    serverInfo: { name: "adl", version: options.version },
    capabilities: {
      ...handleRequests(connection, session, params),
      textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
      workspace: {
        workspaceFolders: { supported: true, changeNotifications: true },
        fileOperations: { willRename: { filters: [{ scheme: "file", pattern: { glob: "**/*" } }] } },
      },
    },
  };
}

/** Some systems report a folder as changed whenever a file in it is, which they report too. */
function isNews({ uri, type }: FileEvent): boolean {
  return type !== FileChangeType.Changed || !isFolderAt(nodeFileSystem, pathOf(uri) ?? "");
}

function pathsOf(folders: readonly { readonly uri: string }[]): string[] {
  return folders.flatMap(({ uri }) => pathOf(uri) ?? []);
}

function foldersOf(params: InitializeParams): string[] {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- clients without workspace folders send only this
  const { workspaceFolders, rootUri } = params;
  return pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
}

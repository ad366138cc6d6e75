import { spawn } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { ADL, adl, folderWith, writeFiles, type Files } from "../../../test/support/adl.ts";

export const CAPABILITIES = {
  workspace: {
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ["create", "rename"] },
  },
  textDocument: {
    completion: { completionItem: { snippetSupport: true, documentationFormat: ["markdown"] } },
    hover: { contentFormat: ["markdown"] },
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } }, disabledSupport: true },
    rename: { prepareSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
};
const SEVERITIES = ["", "error", "warning", "info"];

/** Marks the cursor in a test's text. */
export const CURSOR = "‸";

/** An editor's side of the built `adl lsp`. Paths are relative to `folder`. */
export class LanguageClient {
  readonly published = new Map<string, unknown[]>();
  readonly registrations = [];
  readonly process;
  readonly connection;
  capabilities;
  private readonly documents = new Map<string, TextDocument>();
  private readonly logged: string[] = [];

  private constructor(
    readonly folder: string,
    env,
  ) {
    this.process = spawn(process.execPath, [ADL, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"], env });
    const { stdin, stdout } = this.process;
    this.connection = createMessageConnection(new StreamMessageReader(stdout), new StreamMessageWriter(stdin));
    this.connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
      this.published.set(this.pathOf(uri), diagnostics);
    });
    this.connection.onNotification("window/logMessage", ({ message }) => void this.logged.push(message));
    this.connection.onRequest("client/registerCapability", ({ registrations }) => {
      this.registrations.push(...registrations);
    });
    this.connection.listen();
    onTestFinished(() => this.stop());
  }

  static async start(
    where: string | Files,
    { roots = ["."], capabilities = CAPABILITIES, env = process.env, options = {} } = {},
  ) {
    const client = new LanguageClient(typeof where === "string" ? where : folderWith(where), env);
    const workspaceFolders = roots.map((name) => ({ name, uri: client.uriOf(name) }));
    const params = {
      processId: process.pid,
      rootUri: null,
      workspaceFolders,
      capabilities,
      initializationOptions: options,
    };
    client.capabilities = (await client.connection.sendRequest("initialize", params)).capabilities;
    await client.connection.sendNotification("initialized", {});
    return client;
  }

  stop() {
    this.connection.dispose();
    this.process.kill();
    expect(this.logged).toEqual([]);
  }

  uriOf(path: string) {
    return pathToFileURL(join(this.folder, path)).href;
  }

  pathOf(uri: string) {
    return relative(this.folder, fileURLToPath(uri)).replaceAll("\\", "/");
  }

  textOf(path: string) {
    return this.documents.get(path)?.getText() ?? readFileSync(join(this.folder, path), "utf8");
  }

  private documentOf(path: string) {
    return this.documents.get(path) ?? TextDocument.create(this.uriOf(path), "", 0, this.textOf(path));
  }

  /** Opens a file, or replaces its buffer. Gives the parameters of a request at the text's cursor. */
  async open(path: string, marked = this.textOf(path)) {
    const text = marked.replace(CURSOR, "");
    const uri = this.uriOf(path);
    if (this.documents.has(path)) await this.edit(path, 0, this.textOf(path).length, text);
    else {
      this.documents.set(path, TextDocument.create(uri, "", 1, text));
      const textDocument = { uri, languageId: path.split(".").at(-1), version: 1, text };
      await this.connection.sendNotification("textDocument/didOpen", { textDocument });
    }
    return { textDocument: { uri }, position: this.documentOf(path).positionAt(Math.max(0, marked.indexOf(CURSOR))) };
  }

  /** The parameters of a request at the cursor in `marked`, which is a piece of the file. */
  async at(path: string, marked: string) {
    const piece = marked.replace(CURSOR, "");
    expect(this.textOf(path)).toContain(piece);
    return this.open(
      path,
      this.textOf(path).replace(piece, () => marked),
    );
  }

  async edit(path: string, start: number, end: number, text: string) {
    const document = this.documentOf(path);
    const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
    TextDocument.update(document, contentChanges, document.version + 1);
    const textDocument = { uri: document.uri, version: document.version };
    await this.connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
  }

  async close(path: string) {
    this.documents.delete(path);
    await this.connection.sendNotification("textDocument/didClose", { textDocument: { uri: this.uriOf(path) } });
  }

  async write(files: Files) {
    writeFiles(this.folder, files);
    for (const path of Object.keys(files)) await this.report(path, 2);
  }

  async remove(path: string) {
    rmSync(join(this.folder, path), { recursive: true, force: true });
    await this.report(path, 3);
  }

  report(path: string, type: number) {
    const changes = [{ uri: this.uriOf(path), type }];
    return this.connection.sendNotification("workspace/didChangeWatchedFiles", { changes });
  }

  request(method: string, params: object) {
    return this.connection.sendRequest(
      /^(?:adl|workspace|codeLens)\//.test(method) ? method : `textDocument/${method}`,
      params,
    );
  }

  /** Every diagnostic but the hints, once the server has caught up, in the shape of `adl check --format json`. */
  async diagnostics() {
    await this.request("workspace/symbol", { query: "\0" });
    return [...this.published.keys()].sort().flatMap((file) =>
      this.published
        .get(file)
        .filter(({ severity }) => severity < 4)
        .map(({ code, severity, message, range: { start, end } }) => ({
          file,
          rule: code,
          severity: SEVERITIES[severity],
          message,
          span: [start.line + 1, start.character + 1, end.line + 1, end.character + 1],
        })),
    );
  }

  /** The errors and warnings, as `file:line rule`. */
  async problems() {
    const found = (await this.diagnostics()).filter(({ severity }) => severity !== "info");
    return found.map(({ file, span, rule }) => `${file}:${span[0]} ${rule}`);
  }

  /** The text of a file after these edits. */
  applied(path: string, edits) {
    return TextDocument.applyEdits(this.documentOf(path), edits);
  }

  /** Makes a workspace edit on the disk and in the buffers. */
  async save({ changes = {}, documentChanges = [] }) {
    const edited = Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
    for (const { kind, uri, oldUri, newUri, textDocument, edits } of [...edited, ...documentChanges]) {
      const path = this.pathOf(uri ?? newUri ?? textDocument.uri);
      const text = kind === "create" ? "" : kind ? this.textOf(this.pathOf(oldUri)) : this.applied(path, edits);
      if (oldUri) await Promise.all([this.close(this.pathOf(oldUri)), this.remove(this.pathOf(oldUri))]);
      if (this.documents.has(path)) await this.open(path, text);
      await this.write({ [path]: text });
    }
  }

  /** A location as `file:line text`. */
  describe({ uri, range }) {
    const path = this.pathOf(uri);
    return `${path}:${range.start.line + 1} ${this.documentOf(path).getText(range)}`.trim();
  }
}

/** What `adl check` finds, in the shape of `LanguageClient.diagnostics`. */
export function checked(folder: string, ...paths: string[]) {
  const { stdout } = adl(folder, ["check", "--format", "json", "--severity", "info", ...paths]);
  return JSON.parse(stdout).diagnostics.map(({ file, rule, severity, message, line, column, endLine, endColumn }) => ({
    file,
    rule,
    severity,
    message,
    span: [line, column, endLine, endColumn],
  }));
}

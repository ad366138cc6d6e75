// Drives a language server over standard input and output, and times it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const ADL_SERVER = [here("../dist/adl.cjs"), "lsp", "--stdio"];
export const YAML_SERVER = [here("../node_modules/yaml-language-server/bin/yaml-language-server"), "--stdio"];
/** Node's flags for a server whose `heapMiB` will be asked for. */
export const WITH_HEAP_PROBE = ["--expose-gc", "--require", here("heap-probe.cjs")];

const YAML_SETTINGS = {
  validate: true,
  schemaStore: { enable: false },
  kubernetesCRDStore: { enable: false },
  schemas: {},
};

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** Starts a server on a folder, opens one file, and resolves at that file's first diagnostics. */
export async function openInServer(args, folder, path) {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const child = spawn(process.execPath, args, { env, stdio: ["pipe", "pipe", "inherit", "ipc"] });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const uri = pathToFileURL(join(folder, path)).href;
  const text = readFileSync(join(folder, path), "utf8");
  let version = 1;
  let onDiagnostics;
  const diagnosticsAfter = (method, params) =>
    new Promise((resolve) => {
      onDiagnostics = resolve;
      connection.sendNotification(method, params);
    });
  connection.onNotification("textDocument/publishDiagnostics", (params) => {
    if (params.uri === uri && (params.version ?? version) === version) onDiagnostics?.(params.diagnostics);
  });
  connection.onRequest((method, params) =>
    method === "workspace/configuration"
      ? params.items.map(({ section }) => (section === "yaml" ? YAML_SETTINGS : {}))
      : null,
  );
  connection.listen();

  const rootUri = pathToFileURL(folder).href;
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri,
    workspaceFolders: [{ name: "bench", uri: rootUri }],
    capabilities: { workspace: { configuration: true } },
  });
  connection.sendNotification("initialized", {});
  await diagnosticsAfter("textDocument/didOpen", { textDocument: { uri, languageId: "yaml", version, text } });

  return {
    uri,
    /** Where `marker` first ends in the text as it was opened. */
    positionAfter(marker) {
      const lines = text.slice(0, text.indexOf(marker) + marker.length).split("\n");
      return { line: lines.length - 1, character: lines.at(-1).length };
    },
    /** Replaces `length` characters, and resolves at the diagnostics for the result. */
    edit(start, length, inserted) {
      const range = { start, end: { ...start, character: start.character + length } };
      const params = { textDocument: { uri, version: ++version }, contentChanges: [{ range, text: inserted }] };
      return diagnosticsAfter("textDocument/didChange", params);
    },
    request: (method, params) => connection.sendRequest(method, params),
    /** adl answers this once it has checked all of the open file's project. */
    caughtUp: () => connection.sendRequest("adl/status", { textDocument: { uri } }),
    async heapMiB() {
      child.send("heap");
      return (await once(child, "message"))[0] / 2 ** 20;
    },
    async stop() {
      connection.dispose();
      child.kill();
      await once(child, "exit");
    },
  };
}

// V8's code cache holds only the functions that have run, so each is saved after real work.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-jsonrpc/node";
import { dist, root } from "./bundle.js";

const RUN_AND_SAVE = `const adl = require(process.argv[1]);
  process.on("exit", () => { adl.saveCaches(); process.exitCode = 0; });
  adl.main(process.argv.slice(2));`;

const adl = (...args) => [process.execPath, ["-e", RUN_AND_SAVE, join(dist, "adl.cjs"), ...args]];

export async function saveCodeCaches() {
  execFileSync(...adl("check", "examples", "--severity", "info"), { cwd: root, stdio: "ignore" });

  const server = spawn(...adl("lsp"), { stdio: ["pipe", "pipe", "inherit"], timeout: 60_000 });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const rootUri = pathToFileURL(join(root, "examples/on-call")).href;
  connection.onNotification("textDocument/publishDiagnostics", () => server.stdin.end());
  connection.listen();
  await connection.sendRequest("initialize", { processId: null, rootUri, capabilities: {} });
  await connection.sendNotification("initialized", {});
  const textDocument = { uri: `${rootUri}/unsaved.adl`, languageId: "adl", version: 1, text: "ALWAYS be brief\n" };
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  await once(server, "exit");
}

// V8's code cache holds only the functions that have run, so each is saved after real work.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-jsonrpc/node";
import { dist, root } from "./bundle.js";

const RUN_AND_SAVE = `const adl = require(process.argv[1]);
  process.on("exit", () => { adl.saveCaches(); process.exitCode = 0; });
  adl.main(process.argv.slice(2));`;

const adl = (...args) => [process.execPath, ["-e", RUN_AND_SAVE, join(dist, "adl.cjs"), ...args]];

/** The example crew has no prose and no other host. These rules' examples have what a library of skills does. */
const LIBRARY_RULES = [
  "broken-link",
  "host-substitution",
  "unportable-frontmatter",
  "overlapping-descriptions",
  "no-tools",
  "unapproved-tool",
];
const LIBRARY_FILES = {
  ".gitignore": "*.log\nbuild/\n",
  "build/notes.yaml": "",
  ".kiro/agents/reader.json": '{ "prompt": "Use your tools.", "resources": ["skill://.kiro/skills/**/SKILL.md"] }',
  ".kiro/skills/notes/SKILL.md": [
    "---\nname: notes\ndescription: Write release notes. Use when a version is tagged.\nmetadata:\n  tags: [a]\n---",
    "# Notes\n\n1. **Read** `references/style.md`, and [the log](log.md).\n   - Link to _each_ [change](https://a.example/3f9c2e7a1b).",
    "| a | b |\n|---|---|\n\n> Be brief.\n\n```sh\ngit log\n```\n\n- NEVER push to main\n- ALWAYS push a tag, unless it is signed",
  ].join("\n\n"),
};

function writeLibrary(folder, rules) {
  const examples = LIBRARY_RULES.map((id) => [id, rules.get(id).bad]);
  for (const [name, files] of [...examples, ["", LIBRARY_FILES]]) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name, path)), { recursive: true });
      writeFileSync(join(folder, name, path), text);
    }
  }
}

export async function saveCodeCaches({ rules }) {
  const library = mkdtempSync(join(tmpdir(), "adl-build-"));
  writeLibrary(library, rules);
  execFileSync(...adl("check", "examples", library), { cwd: root, stdio: "ignore" });
  rmSync(library, { recursive: true });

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

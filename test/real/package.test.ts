import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "../support/adl.ts";
import { source } from "../support/samples.ts";
import { run } from "../support/git.ts";
import { freshClone } from "./install.ts";

const TYPED_USE = `import { check, compile, format, parse, type Statement } from "adl-toolchain";
const first: Statement | undefined = parse("NEVER guess").statements[0];
const errors: number = check(["skills"]).summary.errors;
const { files } = await compile(["skills"], { target: "agent-skills" });
// @ts-expect-error -- the declarations are real, so a wrong level does not compile
export const wrong = () => check([], { severity: "loud" });
console.log(first?.kind, errors, files.length > 0, format("NEVER  guess"));
`;

async function lspGreeting(adl: string, cwd: string) {
  const server = spawn(adl, ["lsp", "--stdio"], { cwd, stdio: ["pipe", "pipe", "inherit"] });
  const request = JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "initialize",
    params: { processId: null, rootUri: null, capabilities: {} },
  });
  server.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
  let reply = "";
  server.stdout.on("data", (data) => (reply += data).includes('"capabilities"') && server.stdin.end());
  await once(server, "close");
  return reply;
}

test.each([
  ["a tarball", (clone: string) => join(clone, run(clone, "npm", ["pack", "--silent"]).trim().split("\n").at(-1))],
  ["a git URL", (clone: string) => `git+file://${clone}`],
])("installed from %s, the package has its commands, its API and its notices", async (_, specifierOf) => {
  const folder = folderWith({
    "package.json": "{}",
    "skills/pods.adl": source("ALWAYS read the events"),
    "use.mts": TYPED_USE,
  });
  run(folder, "npm", ["install", "--no-audit", "--no-fund", specifierOf(freshClone().folder)]);
  const adl = join(folder, "node_modules/.bin/adl");
  const read = (path: string) => readFileSync(join(folder, path), "utf8");

  expect(run(folder, adl, ["check"])).toBe("1 rule, all read.\nChecked 1 file: no problems.\n");
  run(folder, adl, ["build", "--crew", "ops", "-o", "out"]);
  expect(read("out/ops/skills/pods.txt")).toContain("ALWAYS read the events");
  expect(run(folder, adl, ["stats", "--crew", "ops"])).toContain("pods");
  expect(await lspGreeting(adl, folder)).toContain('"hoverProvider"');
  const everything = join(ROOT, "node_modules/.bin/mcp-server-everything");
  expect(run(folder, adl, ["tools", "-o", "tools.json", "--", everything, "stdio"])).toMatch(/^Saved \d+ tools/);

  run(folder, join(ROOT, "node_modules/.bin/tsc"), [
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "use.mts",
  ]);
  expect(run(folder, process.execPath, ["use.mjs"])).toBe("clause 0 true NEVER guess\n\n");

  expect(read("node_modules/adl-toolchain/LICENSE")).toContain("Apache License");
  expect(read("node_modules/adl-toolchain/grammar/adl.config.schema.json")).toContain("missing-then");
  const notices = read("node_modules/adl-toolchain/dist/THIRD-PARTY-NOTICES.txt");
  for (const library of [
    "chevrotain",
    "gpt-tokenizer",
    "@modelcontextprotocol/client",
    "openai",
    "vscode-languageserver",
  ])
    expect(notices).toMatch(new RegExp(`^${library} \\d`, "m"));
});

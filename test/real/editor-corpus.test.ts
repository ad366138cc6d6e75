import { cpSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../support/adl.ts";
import { checked, LanguageClient } from "../../packages/lsp/test/language-client.ts";
import { CORPUS } from "./programs.ts";

const WHOLE_FILE = "documentSymbol foldingRange semanticTokens/full formatting codeLens".split(" ");
const AT_CURSOR = "completion hover signatureHelp definition references codeAction adl/preview".split(" ");

test.skipIf(!CORPUS)("on real crews the server agrees with adl check, and answers everywhere", async () => {
  const folder = folderWith();
  cpSync(CORPUS, folder, { recursive: true });
  const client = await LanguageClient.start(folder);
  const expected = checked(folder);
  expect(await client.diagnostics()).toEqual(expected);

  let answers = 0;
  for (const path of readdirSync(folder, { recursive: true }).filter((name) => /\.(?:adl|yaml|md)$/.test(name))) {
    const { textDocument } = await client.open(path);
    if (!(await client.request("adl/status", { textDocument }))) continue;
    await Promise.all(WHOLE_FILE.map((method) => client.request(method, { textDocument })));
    const lines = client.textOf(path).split("\n");
    for (let line = 0; line < lines.length; line += 7) {
      const position = { line, character: (line * 13) % (lines[line].length + 1) };
      const params = { textDocument, position, range: { start: position, end: position }, context: {} };
      answers += (await Promise.all(AT_CURSOR.map((method) => client.request(method, params)))).filter(Boolean).length;
    }
  }
  expect(answers).toBeGreaterThan(1000);
  expect(await client.diagnostics()).toEqual(expected);
});

// Mutated projects in the built language server.
import { expect, test } from "vitest";
import { LanguageClient } from "../../packages/lsp/test/language-client.ts";
import { folderWith } from "../support/adl.ts";
import { inputsFrom, SEEDS } from "./seeded.ts";

const INPUTS = inputsFrom(SEEDS, 100);
const REQUESTS = `completion hover signatureHelp definition references documentSymbol foldingRange semanticTokens/full
  formatting codeAction codeLens prepareRename rename adl/preview adl/status`.split(/\s+/);
const NEW_NAMES = ["other", "OTHER", "", "a b", "../a", "WHEN", "__proto__"];
/** The code with which the server refuses a request, such as a rename to a bad name. */
const REQUEST_FAILED = -32803;
const PLACES_PER_FILE = 4;

test(
  "every request is answered anywhere in a mutated file",
  async () => {
    const files = INPUTS.flatMap(({ original }, at) =>
      Object.entries({ "adl.config.json": "{}", ...original }).map(([path, text]) => [`p${at}/${path}`, text]),
    );
    const client = await LanguageClient.start(folderWith(Object.fromEntries(files)));
    const answered = new Set<string>();
    const ask = async (method: string, params: object, label: string) => {
      const result = await client.request(method, params).catch(({ code, message }) => {
        expect(code, `${method}: ${message}, in ${label}`).toBe(REQUEST_FAILED);
      });
      if (result) answered.add(method);
      return result;
    };

    for (const [at, { path, text, random, label }] of INPUTS.entries()) {
      const { textDocument } = await client.open(`p${at}/${path}`, text);
      const lines = text.split(/\r\n?|\n/);
      for (let left = PLACES_PER_FILE; left > 0; left--) {
        const line = random.below(lines.length);
        const position = { line, character: random.below(lines[line].length + 1) };
        const range = { start: { line: 0, character: 0 }, end: position };
        const params = { textDocument, position, range, context: {}, newName: random.pick(NEW_NAMES) };
        await Promise.all(REQUESTS.map((method) => ask(method, params, `${JSON.stringify(position)} of ${label}`)));
      }
      for (const lens of (await ask("codeLens", { textDocument }, label)) ?? [])
        if (!lens.command) await ask("codeLens/resolve", lens, label);
      const moves = [{ oldUri: textDocument.uri, newUri: client.uriOf(`p${at}/moved/other.adl`) }];
      await ask("workspace/willRenameFiles", { files: moves }, label);
    }
    const rows = await ask("adl/crewRows", {}, "the crews");
    for (const { id, hasChildren } of rows) if (hasChildren) await ask("adl/crewRows", { parent: id }, id);

    expect(REQUESTS.filter((method) => !answered.has(method) && method !== "signatureHelp")).toEqual([]);
    client.stop();
  },
  INPUTS.length * 1000,
);

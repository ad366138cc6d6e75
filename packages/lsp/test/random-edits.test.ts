import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/adl.ts";
import { runsOf } from "../../../test/support/runs.ts";
import { CREW, SKILL, SOURCE } from "./editor-crew.ts";
import { LanguageClient } from "./language-client.ts";

const SEED = Number(process.env.ADL_SEED ?? 20);
const RUNS = runsOf(8);

const FILES = {
  ...CREW,
  "templates/copy.yaml": CREW[SKILL].replace("name: crash-loop", "name: copy"),
  "skills/b.adl": CREW[SOURCE],
};
const PATHS = Object.keys(FILES).filter((path) => path.includes("/"));
const LINES = PATHS.flatMap((path) => FILES[path].split(/(?<=\n)/));
const PIECES = [
  "",
  "",
  "x",
  " ",
  "\n",
  "\r\n",
  ":",
  '"',
  "(",
  "{{",
  "😀",
  "---\n",
  "ALWAYS change the cluster\n",
  "# adl-ignore x\n",
];
const REQUESTS = `completion hover signatureHelp definition references documentSymbol foldingRange semanticTokens/full
  formatting codeAction adl/preview`.split(/\s+/);

const step = fc.record({
  action: fc.constantFrom("type", "type", "line", "line", "line", "revert", "save", "close", "delete", "restore"),
  path: fc.constantFrom(...PATHS),
  at: fc.noBias(fc.nat(10_000)),
  removes: fc.nat(4),
  piece: fc.constantFrom(...PIECES),
  line: fc.constantFrom(...LINES),
});

test(
  "after random edits the diagnostics are those of a fresh start, and no request fails on the way",
  async () => {
    let findings = 0;
    const property = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), async (steps) => {
      const client = await LanguageClient.start(FILES);
      const disk = new Map(Object.entries(FILES));
      const open = new Set<string>();
      // An open file that is deleted stays only while it differs from what it was.
      const unmodified = new Map<string, string>();
      const deleted = new Set<string>();
      for (const { action, path, at, removes, piece, line } of steps) {
        if (action === "delete") {
          disk.delete(path);
          deleted.add(path);
          await client.remove(path);
        } else if (action === "restore" || (action === "save" && open.has(path))) {
          disk.set(path, action === "save" ? client.textOf(path) : FILES[path]);
          await client.write({ [path]: disk.get(path) });
          await client.diagnostics();
          unmodified.set(path, disk.get(path));
          deleted.delete(path);
        } else if (action === "close") {
          if (open.delete(path)) await client.close(path);
        } else {
          if (!open.has(path)) {
            await client.diagnostics();
            unmodified.set(path, disk.get(path) ?? FILES[path]);
            deleted.delete(path);
          }
          if (!open.has(path) || action === "revert") await client.open(path, disk.get(path) ?? FILES[path]);
          open.add(path);
          // An editor never cuts a character or a line end in two.
          const units = client.textOf(path).match(action === "line" ? /[^\n]*\n?/g : /\r\n|[^]|$/gu);
          const first = at % units.length;
          const [start, end] = [first, first + (removes % (action === "line" ? 2 : 5))].map(
            (count) => units.slice(0, count).join("").length,
          );
          if (action !== "revert") await client.edit(path, start, end, action === "line" ? line : piece);
          const position = { line: at % 20, character: at % 23 };
          const params = {
            textDocument: { uri: client.uriOf(path) },
            position,
            range: { start: position, end: position },
            context: {},
          };
          await Promise.all(REQUESTS.map((method) => client.request(method, params)));
        }
      }
      const fresh = await LanguageClient.start(folderWith(Object.fromEntries(disk)));
      const isGone = (path) =>
        deleted.has(path) && unmodified.get(path) === client.textOf(path).replaceAll("\r\n", "\n");
      for (const path of open) if (!isGone(path)) await fresh.open(path, client.textOf(path));
      const expected = await fresh.diagnostics();
      expect(await client.diagnostics()).toEqual(expected);
      findings += expected.length;
      for (const each of [client, fresh]) each.stop();
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    expect(findings).toBeGreaterThan(RUNS);
  },
  RUNS * 15_000,
);

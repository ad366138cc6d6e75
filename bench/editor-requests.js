// Times every request of `adl lsp` on large inputs of several shapes. The first argument scales them (0.1 is a
// tenth the size), and the second picks the shapes that have it in their name.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ADL_SERVER, openInServer, percentile, timed } from "./editor-client.js";
import { FORMATS, generateSkills, writeFile } from "./skills.js";

const scale = Number(process.argv[2] ?? 1);
const repeat = (count, make) => Array.from({ length: count * scale }, (_, number) => make(number));
const manifest = (kind, name, spec) =>
  `apiVersion: kubemoot.ai/v1alpha1\nkind: ${kind}\nmetadata:\n  name: ${name}\n  labels: { kubemoot.ai/crew: ops }\nspec:\n${spec}`;

function manySkills(folder, change = (skill) => skill) {
  const skills = generateSkills(10_000 * scale).map(change);
  FORMATS.manifests(folder, skills);
  return [`${skills[0].crew}/${skills[0].name}.yaml`, "  name: "];
}

/** Each writes a workspace, and gives the file to open and the text that the cursor stands after. */
const SHAPES = {
  "10,000 files": manySkills,
  "10,000 in a crew": (folder) => manySkills(folder, (skill) => ({ ...skill, crew: "ops" })),
  "10,000 alike": (folder) =>
    manySkills(folder, (skill, number) => ({ ...skill, description: `Diagnose a pod that is stuck, case ${number}.` })),
  "2,000 in a file": (folder) => {
    FORMATS["one-file"](folder, generateSkills(2000 * scale));
    return ["skills.yaml", "DEFINE COMPONENT "];
  },
  "2,000 agents": (folder) => {
    const content = "  content: |\n    NEVER guess\n    ALWAYS cite a source\n";
    const names = Array.from({ length: 20 }, (_, number) => `shared-${number}`);
    const modules = names.map((name) => manifest("PromptModule", name, content.replace(/guess|source/g, `$& ${name}`)));
    writeFile(join(folder, "modules.yaml"), modules.join("---\n"));
    const spec = `  description: Knows things.\n  discussChannels: [a]\n  promptRefs: [${names}]\n`;
    repeat(2000, (number) =>
      writeFile(join(folder, `agents/${number}.yaml`), manifest("Agent", `agent-${number}`, spec)),
    );
    return ["modules.yaml", "  name: "];
  },
  "20,000 findings": (folder) => {
    const lines = repeat(20_000, (number) => `NEVR pass MAX_SIZE in case ${number}\n`);
    writeFile(join(folder, "a.adl"), `---\ndescription: Sizes.\n---\nDEFINE CONST MAX_SIZE AS 1\n${lines.join("")}`);
    return ["a.adl", "NEVR pass "];
  },
  "5 MB line": (folder) => {
    const line = repeat(200_000, () => 'get_it(a="b") MAX_SIZE ("').join("");
    writeFile(
      join(folder, "a.adl"),
      `---\ndescription: Sizes.\n---\nDEFINE CONST MAX_SIZE AS 1\nALWAYS pass MAX_SIZE ${line}\n`,
    );
    return ["a.adl", "ALWAYS pass "];
  },
};

const REQUESTS = `completion hover signatureHelp definition references rename documentSymbol foldingRange
  semanticTokens/full formatting codeAction codeLens`.split(/\s+/);

const only = process.argv[3];
const table = {};
for (const [shape, write] of Object.entries(SHAPES).filter(([name]) => name.includes(only ?? ""))) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "adl-bench-")));
  const [path, marker] = write(folder);
  const note = (what, time) => ((table[what] ??= {})[shape] = Math.round(time));
  const median = async (what, action) =>
    note(what, percentile([await timed(action), await timed(action), await timed(action)], 0.5));
  let server;
  note("start", await timed(async () => (server = await openInServer(ADL_SERVER, folder, path))));
  await server.caughtUp();
  const position = server.positionAfter(marker);
  const context = { diagnostics: [], triggerKind: 2 };
  const params = {
    textDocument: { uri: server.uri },
    position,
    range: { start: position, end: position },
    context,
    newName: "other",
  };
  for (const method of REQUESTS) await median(method, () => server.request(`textDocument/${method}`, params));
  await median("fix all", () =>
    server.request("textDocument/codeAction", { ...params, context: { only: ["source.fixAll"] } }),
  );
  await median("workspace/symbol", () => server.request("workspace/symbol", { query: "rare" }));
  await median("preview", () => server.request("adl/preview", params));
  await median("catalog", () => server.request("adl/preview", { ...params, catalog: true }));
  await median("status", () => server.request("adl/status", params));
  await median("edit there", () => server.edit(position, 0, "x"));
  const lastPlace = server.positionAfter(path.endsWith(".adl") ? "Sizes" : "    NEVER ");
  await median("edit elsewhere", () => server.edit(lastPlace, 0, "x"));
  await server.stop();
  rmSync(folder, { recursive: true });
}
console.log("Milliseconds, median of three:");
console.table(table);

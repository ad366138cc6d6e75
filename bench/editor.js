// Times `adl lsp` beside yaml-language-server on the same manifests, and watches its memory over many edits.
// In a large project adl first reports what the open file shows on its own, so the time to every file is given too.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { ADL_SERVER, openInServer, percentile, timed, WITH_HEAP_PROBE, YAML_SERVER } from "./editor-client.js";
import { FORMATS, generateSkills } from "./skills.js";

const STARTS = 9;
/** yaml-language-server waits 200 ms after each edit, so it gets fewer. */
const EDITS = { adl: 600, yaml: 60 };
const MEMORY_EDITS = 10_000;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "adl-bench-")));
process.on("exit", () => rmSync(scratch, { recursive: true }));

function workspaceOf(count) {
  const skills = generateSkills(count);
  const folder = join(scratch, String(count));
  // The file that is opened has a mistake to find.
  skills[0].body += "WHEN the check fails say so\n";
  FORMATS.manifests(folder, skills);
  const [flawed, clean] = [skills[0], skills[1]].map((skill) => skill && `${skill.crew}/${skill.name}.yaml`);
  return { folder, flawed, clean };
}

/** Types and deletes a word in turn in a rule, the description and the name, and gives the time of each key. */
async function typeInto(server, count) {
  const places = ["    WHEN ", 'description: "', "  name: "].map((marker) => server.positionAfter(marker));
  const times = [];
  for (let key = 0; key < count; key++) {
    const place = places[Math.floor(key / 10) % places.length];
    const letter = String.fromCharCode(97 + ((key * key) % 23));
    times.push(await timed(() => (key % 10 < 5 ? server.edit(place, 0, letter) : server.edit(place, 1, ""))));
  }
  return times;
}

async function measure(count) {
  const { folder, flawed, clean } = workspaceOf(count);
  const servers = { adl: ADL_SERVER, yaml: YAML_SERVER };
  const starts = { adl: [], yaml: [], whole: [], clean: [] };
  const edits = {};
  for (let run = 0; run < STARTS; run++) {
    for (const [name, args] of Object.entries(servers)) {
      let server;
      starts[name].push(await timed(async () => (server = await openInServer(args, folder, flawed))));
      if (name === "adl") starts.whole.push(starts.adl.at(-1) + (await timed(server.caughtUp)));
      if (run === 0) edits[name] = percentile(await typeInto(server, EDITS[name]), 0.95);
      await server.stop();
    }
    if (clean) {
      let server;
      starts.clean.push(await timed(async () => (server = await openInServer(ADL_SERVER, folder, clean))));
      await server.stop();
    }
  }
  const row = (what, adl, yaml) =>
    console.log(`| ${count} | ${what} | ${adl.toFixed(1)} ms | ${yaml.toFixed(1)} ms | ${(adl / yaml).toFixed(3)} |`);
  row("start to first diagnostics, median", percentile(starts.adl, 0.5), percentile(starts.yaml, 0.5));
  if (clean) row("the same for a clean file (adl only)", percentile(starts.clean, 0.5), percentile(starts.yaml, 0.5));
  row("start to every file checked (adl only), median", percentile(starts.whole, 0.5), percentile(starts.yaml, 0.5));
  row("edit to diagnostics, 95th percentile", edits.adl, edits.yaml);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log("| Skills | Measure | adl lsp | yaml-language-server | Ratio |\n| --- | --- | --- | --- | --- |");
for (const count of [1, 1000, 10_000]) await measure(count);

const { folder, flawed } = workspaceOf(1000);
const server = await openInServer([...WITH_HEAP_PROBE, ...ADL_SERVER], folder, flawed);
await server.caughtUp();
console.log("\n| Edits, among 1,000 skills | Live heap |\n| --- | --- |");
for (let done = 0; done <= MEMORY_EDITS; done += MEMORY_EDITS / 5) {
  if (done > 0) await typeInto(server, MEMORY_EDITS / 5);
  console.log(`| ${done} | ${(await server.heapMiB()).toFixed(1)} MiB |`);
}
await server.stop();

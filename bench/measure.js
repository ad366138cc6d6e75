import { spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
export const ADL = join(here, "../dist/adl.cjs");
export const SKILL_CHECK = join(here, "../node_modules/.bin/skill-check");
export const READ_ONLY = join(here, "read-only.cjs");

// With this variable set, Node reads a file of certificates at every start.
const env = { ...process.env };
delete env.NODE_EXTRA_CA_CERTS;

/** Runs a Node program as a whole process, with its output going to a file. */
function runOnce({ args, cwd, before }, scratch, extra = []) {
  before?.();
  const output = openSync(join(scratch, "output"), "w");
  const started = performance.now();
  const run = spawnSync(process.execPath, [...extra, ...args], {
    cwd,
    env: { ...env, PEAK_FILE: join(scratch, "peak") },
    stdio: ["ignore", output, "pipe"],
    maxBuffer: 2 ** 30,
  });
  const milliseconds = performance.now() - started;
  closeSync(output);
  if (run.status !== 0 && run.status !== 1)
    throw new Error(`${args.join(" ")} failed: ${String(run.stderr).slice(0, 500)}`);
  return milliseconds;
}

/** The median time and the peak memory of each command. They take turns, so that a busy moment hits all alike. */
export function measure(commands, rounds, scratch) {
  // This run also warms the file cache, and is not timed.
  const peaks = commands.map((command) => {
    runOnce(command, scratch, ["--require", join(here, "peak.cjs")]);
    return Number(readFileSync(join(scratch, "peak"), "utf8")) / 1024;
  });
  const times = commands.map(() => []);
  for (let round = 0; round < rounds; round++)
    commands.forEach((command, at) => times[at].push(runOnce(command, scratch)));
  return times.map((own, at) => ({ ms: own.sort((a, b) => a - b)[own.length >> 1], mib: peaks[at] }));
}

export function printTable(title, head, rows) {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n${title}\n\n${lines.join("\n")}`);
}

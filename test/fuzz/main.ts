import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { fuzz, type Failure } from "./fuzzer.ts";
import { writeProject } from "./scratch.ts";
import { seedsIn } from "./seeds.ts";
import { TRIALS } from "./trials.ts";
import { startWatchdog } from "./watchdog.ts";

const SLOW_MS = 2000;
const HANG_SECONDS = 60;
const PROGRESS_EVERY = 10_000;
const USAGE = `usage: npm run fuzz -- [RUNS [SEED [FIRST]]] [--only ${Object.keys(TRIALS).join("|")}]`;

/** Gives the exit code. */
export async function main(root: string, args: string[]): Promise<number> {
  const { positionals, values } = parseArgs({ args, allowPositionals: true, options: { only: { type: "string" } } });
  const [runs = 1_000_000, seed = 1, first = 0] = positionals.map(Number);
  const { only } = values;
  if (![runs, seed, first].every(Number.isInteger) || (only !== undefined && !Object.hasOwn(TRIALS, only))) {
    console.error(USAGE);
    return 2;
  }

  const replay = (number: number | string) => `npm run fuzz -- 1 ${seed} ${number}${only ? ` --only ${only}` : ""}`;
  const watch = startWatchdog(HANG_SECONDS, `input # hangs; to replay it: ${replay("#")}`);
  const started = performance.now();
  let problems = 0;
  const progress = (done: number) => {
    const seconds = (performance.now() - started) / 1000;
    return `${done} inputs from seed ${seed} in ${Math.round(seconds)} s, ${Math.round(done / seconds)} a second: ${problems} problems`;
  };
  const onInput = (number: number) => {
    watch(number);
    if (number > first && (number - first) % PROGRESS_EVERY === 0) console.log(progress(number - first));
  };
  const onFailure = ({ number, input, trial, problem }: Failure) => {
    problems++;
    // A number gives the same input only while the seed projects stay as they are.
    const folder = `build/fuzz/${seed}-${number}`;
    rmSync(`${root}/${folder}`, { recursive: true, force: true });
    writeProject(`${root}/${folder}`, input.files);
    console.log(`\n${trial}: ${problem.split("\n").slice(0, 6).join("\n")}`);
    console.log(
      `  ${input.path}: ${JSON.stringify(input.text)}\n  saved in ${folder}; to replay it: ${replay(number)}\n`,
    );
  };

  console.log(`Putting ${runs} inputs from seed ${seed} through dist/api.cjs`);
  const completed = await fuzz({
    root,
    seeds: seedsIn(root),
    runs,
    seed,
    first,
    only,
    slowMs: SLOW_MS,
    onInput,
    onFailure,
  });
  const counts = Object.entries(completed).map(([trial, count]) => `${trial} ${count}`);
  console.log(`Ran to the end: ${counts.join(", ")}\n${progress(runs)}`);
  return problems > 0 ? 1 : 0;
}

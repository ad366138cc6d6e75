// Puts mutated projects through the built API, dist/api.cjs.
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Files } from "../../packages/checker/test/harness.ts";
import { inputOf, type Input } from "./inputs.ts";
import { startModelServer } from "./model-server.ts";
import { Scratch } from "./scratch.ts";
import { TRIALS, type Bench } from "./trials.ts";

export interface FuzzOptions {
  /** The checkout. */
  readonly root: string;
  /** The projects to start from. */
  readonly seeds: readonly Files[];
  readonly runs: number;
  readonly seed: number;
  /** The number of the first input. */
  readonly first?: number;
  /** Makes this trial on every input, and no other. */
  readonly only?: string;
  /** A trial that takes more processor time than this fails. */
  readonly slowMs?: number;
  readonly onInput?: (number: number) => void;
  /** Is called once for each kind of problem. */
  readonly onFailure: (failure: Failure) => void;
}

export interface Failure {
  readonly number: number;
  readonly input: Input;
  readonly trial: string;
  readonly problem: string;
}

/** Gives how often each trial ran to its end, which a refusal of the input keeps it from. */
export async function fuzz(options: FuzzOptions): Promise<Record<string, number>> {
  const { root, seeds, runs, seed, first = 0, only, slowMs = Infinity, onInput, onFailure } = options;
  const api: Bench["api"] = createRequire(join(root, "package.json"))("./dist/api.cjs");
  const completed = Object.fromEntries(Object.keys(TRIALS).map((trial) => [trial, 0]));
  const known = new Set<string>();
  const [scratch, model] = [new Scratch(), await startModelServer()];

  const attempt = async (trial: string, input: Input, number: number) => {
    const started = process.cpuUsage();
    try {
      await TRIALS[trial].run({ ...input, api, cwd: scratch.folderWith(input), scratch, model });
      completed[trial]++;
    } catch (error) {
      if (!(error instanceof api.UsageError || error instanceof api.CompileError)) report(trial, input, number, error);
    }
    if (process.cpuUsage(started).user / 1000 > slowMs)
      report(trial, input, number, `${trial} of ${input.path} takes more than ${slowMs} ms`);
  };
  const report = (trial: string, input: Input, number: number, error: unknown) => {
    const problem = error instanceof Error ? error.stack : String(error);
    const kind = problem.split("\n", error instanceof Error && error.name !== "AssertionError" ? 2 : 1).join();
    if (!known.has(kind)) onFailure({ number, input, trial, problem });
    known.add(kind);
  };

  try {
    for (let number = first; number < first + runs; number++) {
      onInput?.(number);
      const input = inputOf(seeds, seed, number);
      for (const [trial, { oneIn, suits }] of Object.entries(TRIALS)) {
        const isDue = only === undefined ? input.random.below(oneIn) === 0 : trial === only;
        if (isDue && (suits?.(input) ?? true)) await attempt(trial, input, number);
      }
    }
  } finally {
    model.stop();
    scratch.remove();
  }
  return completed;
}

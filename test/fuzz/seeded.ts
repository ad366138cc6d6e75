// The fuzzer's inputs, for the tests of what the API does not offer. ADL_SEED and ADL_RUNS choose others, or more.
import { ROOT } from "../support/adl.ts";
import { runsOf } from "../support/runs.ts";
import { inputOf } from "./inputs.ts";
import { seedsIn } from "./seeds.ts";

export const SEED = Number(process.env.ADL_SEED ?? 1);
export const SEEDS = seedsIn(ROOT);

export function inputsFrom(seeds: typeof SEEDS, count: number) {
  return Array.from({ length: runsOf(count) }, (_, number) => {
    const input = inputOf(seeds, SEED, number);
    return { ...input, label: `input ${number} of seed ${SEED}, ${input.path}: ${JSON.stringify(input.text)}` };
  });
}

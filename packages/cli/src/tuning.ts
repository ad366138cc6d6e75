import { createRequire } from "node:module";

/** Below this a run is over before V8 optimises anything. */
const MANY_FILES = 200;

/** Heuristics of V8 that suit a long-lived program and not a run of a second. Both may be changed while it runs. */
const FLAGS = [
  // With the default budget, optimised code is ready only late in the run.
  "--max-inlined-bytecode-size-cumulative=100",
  // A few tree nodes outlive their file, and V8 would then put all of their kind where garbage is costly to collect.
  "--no-allocation-site-pretenuring",
];

export function tuneForFiles(count: number): void {
  if (count < MANY_FILES) return;
  // Loading this module would be a noticeable part of a small check.
  const v8 = createRequire(process.execPath)("node:v8") as typeof import("node:v8");
  for (const flag of FLAGS) v8.setFlagsFromString(flag);
}

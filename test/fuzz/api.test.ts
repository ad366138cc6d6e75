import { expect, test } from "vitest";
import { folderWith, findings, ROOT } from "../support/adl.ts";
import { runsOf } from "../support/runs.ts";
import { fuzz, type FuzzOptions } from "./fuzzer.ts";
import { SEED, SEEDS } from "./seeded.ts";
import { TRIALS } from "./trials.ts";
import { WHOLE_PROJECTS } from "./whole-projects.ts";

async function expectSound(options: Pick<FuzzOptions, "seeds" | "runs" | "only">) {
  const failures = [];
  const completed = await fuzz({
    root: ROOT,
    seed: SEED,
    ...options,
    onFailure: ({ input: { path, text }, ...rest }) => failures.push({ ...rest, path, text }),
  });
  expect(failures).toEqual([]);
  return completed;
}

test.each(Object.entries(WHOLE_PROJECTS))("the fuzzer's project %s starts with no findings", (_, files) => {
  expect(findings(folderWith(files))).toEqual([]);
});

test("mutated projects break nothing in the built API", async () => {
  const runs = runsOf(4000);
  expect((await expectSound({ seeds: SEEDS, runs })).check).toBeGreaterThan(0.75 * runs);
});

test.each(Object.keys(TRIALS))("the trial %s gets to its end with some inputs", async (only) => {
  expect((await expectSound({ seeds: Object.values(WHOLE_PROJECTS), runs: 30, only }))[only]).toBeGreaterThan(0);
});

import { seeded } from "../../bench/random.js";
import type { Files } from "../../packages/checker/test/harness.ts";
import { mutate, type Random } from "./mutations.ts";

/** A project with one file changed. */
export interface Input {
  readonly original: Files;
  readonly files: Files;
  readonly path: string;
  readonly text: string;
  /** For the choices that are left, such as that of a target. */
  readonly random: Random;
}

/** An input follows from its seed and number alone, so that it can be made again without those before it. */
export function inputOf(seeds: readonly Files[], seed: number, number: number): Input {
  const random = seeded(seeded(seed).below(2 ** 32) ^ Math.imul(number, 0x9e3779b1));
  const { below, pick } = random;
  const original = pick(seeds);
  const path = pick(Object.keys(original));
  let text = original[path];
  for (let edits = 1 + below(pick([1, 3, 6])); edits > 0; edits--)
    text = mutate(text, pick(Object.values(pick(seeds))), random);
  // Half of a surrogate pair cannot be saved.
  text = text.toWellFormed();
  return { original, files: { ...original, [path]: text }, path, text, random };
}

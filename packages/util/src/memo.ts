// The caches that belong to no project. None can go stale: each holds what follows from the code, from one word, or from
// one object that never changes. All other shared work belongs to a file (`SharedResults`) or to a project (`memo`).

import { getOrCompute } from "./collections.ts";

/** A table that is built when first used, so that a run that reads no rule does not pay for it. */
export function lazily<Table>(build: () => Table): () => Table {
  let table: Table | undefined;
  return () => (table ??= build());
}

const MOST_REMEMBERED_WORDS = 50_000;

/** Prompts use few words many times over. */
export function rememberedByWord<Result>(compute: (word: string) => Result): (word: string) => Result {
  const results = new Map<string, Result>();
  return (word) => {
    let result = results.get(word);
    if (result === undefined) {
      if (results.size >= MOST_REMEMBERED_WORDS) results.clear();
      results.set(word, (result = compute(word)));
    }
    return result;
  };
}

/** For what follows from an object alone, such as the line starts of a file. It goes when the object does. */
export function derivedFrom<Source extends object, Result>(
  compute: (source: Source) => Result,
): (source: Source) => Result {
  const results = new WeakMap<Source, Result>();
  return (source) => getOrCompute(results, source, () => compute(source));
}

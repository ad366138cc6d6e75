// The only caches that last as long as the process. What they hold follows from the code or from one word, so it never
// goes stale.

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

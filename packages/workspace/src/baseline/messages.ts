// One line can have several findings of one rule, which only their messages tell apart.

const WORD = /"[^"]*"|[\p{L}\p{N}_]+(?:[-./][\p{L}\p{N}_]+)*/gu;
/** These change with the length of a list. */
const AGREEMENT = new Set("and or is are has have does do it they them its their".split(" "));
/** Such as `pods_log`, `spec.content`, `promptRefs` or anything in quotes. */
const IDENTIFIER = /^"|[-_./\d]|\p{Ll}\p{Lu}/u;

/**
 * Whether a message is about nothing that the recorded one was not: a shorter list or a smaller overrun is still
 * the known finding. If another version of adl worded the recorded one, give the project's `names`: then only those and
 * identifiers count, and the rest may have been reworded.
 */
export function saysNothingNew(message: string, recorded: string, names?: ReadonlySet<string>): boolean {
  const unquoted = (word: string): string => word.replace(/^"|"$/g, "");
  const known = new Set(recorded.match(WORD)?.map(unquoted));
  // The values that turn a finding on do not make it another.
  const words = message.replace(/ \(only when .*\)$/, "").match(WORD) ?? [];
  // The same sentence with one word exchanged is about another field or name.
  const isReworded = names !== undefined && words.filter((word) => !known.has(unquoted(word))).length > 1;
  const counts = (word: string): boolean =>
    !/^[\d.]+$/.test(word) && !AGREEMENT.has(word) && (!isReworded || names.has(word) || IDENTIFIER.test(word));
  return (
    overrunIn(message) <= overrunIn(recorded) &&
    unlistedIn(message) <= unlistedIn(recorded) &&
    words.every((word) => !counts(word) || known.has(unquoted(word)))
  );
}

/** A long list ends in "and 4 more". */
function unlistedIn(message: string): number {
  return Number(/ (\d+) more\b/.exec(message)?.[1] ?? 0);
}

/** By how many tokens a text is past its budget. */
function overrunIn(message: string): number {
  const [, tokens = 0, budget = 0] = /(\d+) tokens\b.* budget is (\d+)/.exec(message) ?? [];
  return Number(tokens) - Number(budget);
}

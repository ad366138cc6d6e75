import { appendTo } from "@adl/util";
import { diffArrays } from "diff";
import type { Passage } from "./passages.ts";

export type PassageChange =
  | { readonly change: "added"; readonly before?: undefined; readonly after: Passage }
  | { readonly change: "removed"; readonly before: Passage; readonly after?: undefined }
  | { readonly change: "changed" | "moved"; readonly before: Passage; readonly after: Passage };

/** Past this many moves, the search for the fewest is given up, and every passage out of step counts as moved. */
const MOST_EDITS = 2000;
/** The share of words that two passages must have in common to count as one that was changed. */
const LEAST_LIKENESS = { inPlace: 0.5, elsewhere: 0.8 };
/** How many removed passages an added one is compared with. */
const MOST_COMPARED = 50;

/** What became of a prompt's passages, in the order of the new prompt. */
export function passageChanges(before: readonly Passage[], after: readonly Passage[]): PassageChange[] {
  const kept = keptPassages(before, after);
  const [oldGaps, newGaps] = [gapsOf(before, kept), gapsOf(after, kept)];

  const leavers = new Map<string, Passage[]>();
  for (const passage of oldGaps.flat().reverse()) appendTo(leavers, passage.words, passage);
  const moves = new Map(newGaps.flat().map((passage) => [passage, leavers.get(passage.words)?.pop()]));
  const moved = new Set(moves.values());

  const removed = oldGaps.map((gap) => gap.filter((passage) => !moved.has(passage)));
  const edits = new Map<Passage, Passage | undefined>();
  const arrivals = newGaps.map((gap) => gap.filter((passage) => !moves.get(passage)));
  arrivals.forEach((gap, at) => {
    for (const passage of gap) edits.set(passage, takeMostAlike(removed[at] ?? [], passage, LEAST_LIKENESS.inPlace));
  });
  const leftOver = removed.flat();
  for (const passage of arrivals.flat())
    edits.set(passage, edits.get(passage) ?? takeMostAlike(leftOver, passage, LEAST_LIKENESS.elsewhere));
  const gone = new Set(leftOver);

  const changeOf = (passage: Passage): PassageChange => {
    const [from, edited] = [moves.get(passage), edits.get(passage)];
    if (from) return { change: "moved", before: from, after: passage };
    return edited ? { change: "changed", before: edited, after: passage } : { change: "added", after: passage };
  };
  return newGaps.flatMap((gap, at) => [
    ...(removed[at] ?? [])
      .filter((passage) => gone.has(passage))
      .map((passage): PassageChange => ({ change: "removed", before: passage })),
    ...gap.map(changeOf),
  ]);
}

/** Those of both prompts that stay in order and at their indent. */
function keptPassages(before: readonly Passage[], after: readonly Passage[]): Set<Passage> {
  const keyOf = ({ indent, words }: Passage): string => `${indent} ${words}`;
  const sharedWith = (own: readonly Passage[], others: readonly Passage[]): Passage[] => {
    const keys = new Set(others.map(keyOf));
    return own.filter((passage) => keys.has(keyOf(passage)));
  };
  // What only one side has cannot be kept, and without it the two lists are nearly always equal.
  const [old, fresh] = [sharedWith(before, after), sharedWith(after, before)];
  const runs = diffArrays(old.map(keyOf), fresh.map(keyOf), { maxEditLength: MOST_EDITS }) ?? [];
  const kept = new Set<Passage>();
  let [oldAt, freshAt] = [0, 0];
  for (const { added, removed, count } of runs) {
    if (!added && !removed)
      for (const passage of [...old.slice(oldAt, oldAt + count), ...fresh.slice(freshAt, freshAt + count)])
        kept.add(passage);
    if (!added) oldAt += count;
    if (!removed) freshAt += count;
  }
  return kept;
}

/** The passages before, between and after the kept ones. Both prompts have the same number of gaps. */
function gapsOf(passages: readonly Passage[], kept: ReadonlySet<Passage>): Passage[][] {
  const gaps: Passage[][] = [[]];
  for (const passage of passages) {
    if (kept.has(passage)) gaps.push([]);
    else gaps.at(-1)?.push(passage);
  }
  return gaps;
}

function takeMostAlike(candidates: Passage[], passage: Passage, least: number): Passage | undefined {
  const wordsOf = ({ words }: Passage): Set<string> => new Set(words.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const own = wordsOf(passage);
  const likenesses = candidates.slice(0, MOST_COMPARED).map((candidate) => {
    const others = wordsOf(candidate);
    return (2 * [...others].filter((word) => own.has(word)).length) / (own.size + others.size || 1);
  });
  const best = Math.max(...likenesses);
  return best >= least ? candidates.splice(likenesses.indexOf(best), 1)[0] : undefined;
}

/** The numbers, from 0, of the lines that only one of two texts has. */
export function changedLines(
  before: readonly string[],
  after: readonly string[],
): Record<"before" | "after", number[]> {
  const runs = diffArrays([...before], [...after], { maxEditLength: MOST_EDITS });
  if (!runs) return { before: [...before.keys()], after: [...after.keys()] };
  const changed = { before: [] as number[], after: [] as number[] };
  let [oldAt, freshAt] = [0, 0];
  for (const { added, removed, count } of runs) {
    for (let at = 0; at < count && (added || removed); at++)
      changed[added ? "after" : "before"].push(at + (added ? freshAt : oldAt));
    if (!added) oldAt += count;
    if (!removed) freshAt += count;
  }
  return changed;
}

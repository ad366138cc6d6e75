import { relativesOf } from "../lexicon/lexicon.ts";
import { SETTING_CUE } from "./cues.ts";

/** What is kept of a body's rules when they are not: enough to tell whether another body could contradict it. */
export interface VerbSummary {
  readonly ordered: readonly string[];
  readonly forbidden: readonly string[];
}

/** The same for any number of bodies, to be looked up in. */
export interface VerbSets {
  readonly ordered: ReadonlySet<string>;
  readonly forbidden: ReadonlySet<string>;
}

export function verbSetsOf(summaries: readonly VerbSummary[]): VerbSets {
  return {
    ordered: new Set(summaries.flatMap(({ ordered }) => ordered)),
    forbidden: new Set(summaries.flatMap(({ forbidden }) => forbidden)),
  };
}

/** Whether one side may forbid what the other orders, use an opposite verb, or set another value. */
export function mayContradict({ ordered, forbidden }: VerbSummary, others: VerbSets): boolean {
  const isNear = (verb: string): boolean =>
    (verb === SETTING_CUE ? [verb] : relativesOf(verb)).some(
      (other) => others.ordered.has(other) || others.forbidden.has(other),
    );
  return (
    ordered.some((verb) => others.forbidden.has(verb) || isNear(verb)) ||
    forbidden.some((verb) => others.ordered.has(verb) || isNear(verb))
  );
}

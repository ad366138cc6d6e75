// Compares what a model chose with what it should have chosen.

import type { Choice, Skill } from "@adl/model";

export interface Expectation {
  readonly skills: readonly string[];
  /** No other skill may be chosen. A skill's example allows others beside it. */
  readonly exact: boolean;
  readonly agents: readonly string[];
}

export type Run =
  | (Choice & { readonly passed: boolean; readonly answer: string })
  | { readonly error: string; readonly answer?: string };

export interface Score {
  readonly expected: Expectation;
  /** A question passes only if every run does. One run that has no answer makes it an error. */
  readonly status: "passed" | "failed" | "error";
  readonly passes: number;
  readonly runs: readonly Run[];
}

/** How many runs chose one skill while they left out another. */
export interface Confusion {
  readonly expected: string;
  readonly chosen: string;
  readonly runs: number;
}

export function meetsExpectation(choice: Choice, { skills, exact, agents }: Expectation): boolean {
  return (
    !(exact && choice.namesOnlyUnknown) &&
    skills.every((name) => choice.skills.includes(name)) &&
    (!exact || choice.skills.every((name) => skills.includes(name))) &&
    agents.every((name) => choice.agents.includes(name))
  );
}

export function scoreOf(expected: Expectation, runs: readonly Run[]): Score {
  const passes = runs.filter((run) => "passed" in run && run.passed).length;
  const status = runs.some((run) => "error" in run) ? "error" : passes === runs.length ? "passed" : "failed";
  return { expected, status, passes, runs };
}

/** The most frequent first. */
export function confusionsIn(scores: readonly Score[]): Confusion[] {
  const pairs = new Map<string, Confusion>();
  for (const {
    expected: { skills: wanted },
    runs,
  } of scores)
    for (const run of runs) {
      if ("error" in run) continue;
      for (const expected of wanted.filter((name) => !run.skills.includes(name)))
        for (const chosen of run.skills.filter((name) => !wanted.includes(name))) {
          const key = `${expected}\0${chosen}`;
          pairs.set(key, { expected, chosen, runs: (pairs.get(key)?.runs ?? 0) + 1 });
        }
    }
  return [...pairs.values()].sort((a, b) => b.runs - a.runs);
}

/** The skills that no question expects. */
export function uncoveredSkills(skills: readonly Skill[], scores: readonly Score[]): string[] {
  const covered = new Set(scores.flatMap(({ expected }) => expected.skills));
  return skills.map(({ name }) => name).filter((name) => !covered.has(name));
}

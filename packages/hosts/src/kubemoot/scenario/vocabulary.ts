// The words of a scenario, for an editor to offer and explain.

import type { ScenarioVocabulary } from "@adl/model";
import { describeCheck, EVENT_TYPES, runnerCheck } from "../fitness-runner/checks.ts";

/** The only constants that the fitness runner reads. */
export const RUNNER_CONSTANTS: ReadonlyMap<string, string> = new Map([
  ["QUESTION", 'The runner sends this to the crew. Without it, the runner sends "Hello".'],
  ["MAX_DURATION", "The runner waits this long for the discussion to end. The default is 120 seconds."],
  ["TIERS", "The suite tiers that run this scenario: smoke, standard or both."],
]);

const SCENARIO_SNIPPETS: Readonly<Record<string, string>> = {
  ASSERT: "ASSERT($0)",
  DESCRIPTION: "DESCRIPTION ${1:what this proves}",
  "DEFINE CONST QUESTION": 'DEFINE CONST QUESTION AS "${1:question}"',
  "DEFINE CONST MAX_DURATION": "DEFINE CONST MAX_DURATION AS ${1:120} seconds",
  "DEFINE CONST TIERS": 'DEFINE CONST TIERS AS "${1:smoke}"',
};

/** One wording for each check that the runner knows. */
const GATES: readonly string[] = [
  "POST to the discussion endpoint returns 200",
  'discussion completes with "done" event within MAX_DURATION',
  'SSE stream emits "${1:synthesis}" event',
  "at least ${1:1} specialist contributes with signal=agree",
  "coordinator produces synthesis",
  "synthesis is non-empty",
  'synthesis CONTAINS "${1:term}"',
  'synthesis does NOT CONTAIN "${1:term}"',
  'synthesis matches "${1:pattern}" at least ${2:2} times',
  'DEFER synthesis REFLECTS "${1:reference answer}"',
];

export const SCENARIO_VOCABULARY: ScenarioVocabulary = {
  constants: RUNNER_CONSTANTS,
  statements: SCENARIO_SNIPPETS,
  gates: GATES,
  events: EVENT_TYPES,
  explainGate: (gate) => `The runner checks ${describeCheck(runnerCheck(gate))}.`,
};

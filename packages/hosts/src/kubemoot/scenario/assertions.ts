import { closeTo, listOf, quote } from "@adl/model";
import { hasHole, isSlip } from "@adl/parser";
import { RE2JS } from "re2js";
import {
  describeCheck,
  EVENT_TYPES,
  quotedTerms,
  triggerWordsOf,
  type CheckKind,
  type RunnerCheck,
} from "../fitness-runner/checks.ts";
import { DEFAULT_DEADLINE_SECONDS, runnerSeconds } from "../fitness-runner/durations.ts";
import type { Gate } from "../fitness-runner/gate.ts";
import { runnerConstant } from "../fitness-runner/runner.ts";
import type { Comparison } from "./comparison.ts";
import type { Assertion, ParsedScenario } from "./parsed-scenario.ts";

type Verdict = readonly [ruleId: string, message: string, help: string] | undefined;

/** Compares the gate that each assertion asks for with the check that the runner makes. */
export function compareAssertions(scenario: ParsedScenario, comparison: Comparison): void {
  /** In a template each branch may have a judged DEFER of its own. */
  const judged = new Set<unknown>();
  for (const assertion of scenario.assertions) {
    const { statement, check } = assertion;
    if (comparison.faulty.has(statement) || hasHole(statement.value)) continue;
    const branch = scenario.branchAt(statement.start);
    const verdict =
      check.kind === "defer"
        ? judgeDeferred(scenario, assertion, check, judged.has(branch))
        : (judge(assertion) ?? judgeDeadline(scenario, assertion));
    if (verdict) comparison.add(verdict[0], statement, verdict[1], { help: verdict[2] });
    else if (check.kind === "defer") judged.add(branch);
  }
}

const LANGUAGES =
  /^(?:BASH|SH|SHELL|ZSH|CONSOLE|TEXT|TXT|PLAINTEXT|YAML|YML|JSON|XML|TOML|INI|SQL|PROMQL|PYTHON|PY|GO|JAVA|JS|JAVASCRIPT|TS|TYPESCRIPT|MARKDOWN|MD|DIFF|LOG|ADL)$/;
const DEFER_FORM = 'write DEFER synthesis REFLECTS "what a good answer says"';

function judgeDeferred(
  { use }: ParsedScenario,
  { statement, gate }: Assertion,
  { keyword, reference }: RunnerCheck & { kind: "defer" },
  isSecond: boolean,
): Verdict {
  const never = "so this passes and is never judged";
  if (!/^defer\b/.test(gate.words))
    return [
      "vacuous-assertion",
      `the runner takes anything that starts with "defer" for a DEFER, ${never}`,
      "start with another word",
    ];
  if (!keyword || !reference)
    return [
      "vacuous-assertion",
      `this DEFER has no ${keyword ? "reference in double quotes" : "keyword"}, ${never}`,
      DEFER_FORM,
    ];
  if (statement.origin === "fence" && LANGUAGES.test(keyword)) {
    return [
      "misread-assertion",
      `the runner takes a code fence for a DEFER, and looks for a judge named ${keyword}`,
      "use a code span, or tag the fence REFLECTS if it is the reference",
    ];
  }
  const words = (gate.words.split('"')[0] ?? "").split(/\s+/).filter((word) => !/^(?:defer|synthesis|)$/.test(word));
  if (words.length > 1 && keyword !== "REFLECTS") {
    return [
      "misread-assertion",
      `the runner takes the first word after DEFER synthesis for the keyword, and looks for a judge named ${keyword}`,
      DEFER_FORM,
    ];
  }
  if (isSlip(keyword, "REFLECTS"))
    return ["type-mismatch", `no judge is named ${keyword}, so this is never judged`, "did you mean REFLECTS?"];
  if (!use.isJudged)
    return [
      "vacuous-assertion",
      `only a suite judges a DEFER, so in a CrewFitness this always passes`,
      "run the scenario in a CrewFitnessSuite",
    ];
  return isSecond
    ? ["vacuous-assertion", `only the first DEFER of a scenario counts, ${never}`, "merge its reference into the first"]
    : undefined;
}

/** The different things that a gate asks for. */
function demandsOf({ kinds, words }: Gate): CheckKind[] {
  const demands = kinds.map((kind) => (kind === "non-empty" ? "synthesized" : kind));
  return [...new Set(demands)].filter((kind) => kind !== "contains" || /(?<!not )contains/.test(words));
}

function judge({ gate, check, statement }: Assertion): Verdict {
  const really = `the runner checks ${describeCheck(check)}`;
  if (check.kind === "manual")
    return [
      "vacuous-assertion",
      `this always passes: the runner does not know the wording, and checks nothing`,
      wordingHelp(gate),
    ];
  if (gate.kinds[0] !== check.kind) {
    const quoted = triggerWordsOf(statement.value).filter((word) => !gate.words.includes(word));
    const triggers = `${quoted.length > 1 ? "words" : "word"} ${listOf(quoted.map(quote))}`;
    return [
      "misread-assertion",
      `a quoted term holds the runner's trigger ${triggers}, so ${really}`,
      `choose a term without the ${triggers}, or with only a part, such as ${quote((quoted[0] ?? "").slice(0, -1))}`,
    ];
  }
  if (demandsOf(gate).length > 1)
    return [
      "misread-assertion",
      `the runner makes one check for each assertion: ${really}`,
      "write one assertion for each check, and leave out words such as coordinator",
    ];
  const denied = gate.denial !== undefined && gate.words.indexOf(gate.denial) < gate.words.lastIndexOf('""');
  const unread = (word: string, help: string): Verdict => [
    "misread-assertion",
    `the runner does not read ${quote(word)}: it checks ${describeCheck(check)}`,
    help,
  ];
  const atLeast = "only a lower bound can be checked: write at least N, in digits";

  switch (check.kind) {
    case "contains":
    case "lacks":
      if (check.terms.length === 0)
        return [
          "vacuous-assertion",
          "this always passes: the runner finds no term in straight double quotes",
          'write each term as "term"; constants are not substituted',
        ];
      if (denied) return unread(gate.denial, 'write synthesis does NOT CONTAIN "term" as an assertion of its own');
      if (/\b(?:times|twice)\b/.test(gate.words) && gate.count !== 1)
        return unread("times", 'write synthesis matches "term" at least N times');
      if (gate.alternatives && check.kind === "contains")
        return unread("OR", 'write synthesis matches "one|other" at least 1 times');
      if (/\\[n"]/.test(statement.value))
        return [
          "misread-assertion",
          `the runner has no escapes: it checks ${describeCheck(check)}`,
          "choose terms with no quote or line break in them",
        ];
      return /""\s*(?:,|and|or)\s+(?:['“‘]|[\w-]+$)/.test(gate.words)
        ? ["misread-assertion", `a term is not in straight double quotes, so ${really}`, 'write each term as "term"']
        : undefined;
    case "completes":
      return gate.denial !== undefined && gate.words.indexOf(gate.denial) < gate.words.indexOf("completes")
        ? unread(gate.denial, "the runner cannot check that a discussion fails to end")
        : undefined;
    case "emits":
      if (!(EVENT_TYPES as readonly string[]).includes(check.event)) return unknownEvent(check.event);
      if (denied) return unread(gate.denial, "the runner cannot check that an event is absent");
      if (quotedTerms(statement.value).length > 1 || (gate.count ?? 1) > 1)
        return ["misread-assertion", really, "write one assertion for each event; events cannot be counted"];
      return undefined;
    case "agrees":
    case "matches": {
      const invalid = check.kind === "matches" ? patternProblem(check) : undefined;
      if (invalid) return invalid;
      if (check.count === 0)
        return [
          "vacuous-assertion",
          `this always passes: ${really}`,
          check.kind === "matches"
            ? 'write matches "pattern" at least N times, with N in digits'
            : "write at least N, with N in digits and above 0, or remove it",
        ];
      if (check.kind === "agrees" && gate.words.includes("disagree"))
        return unread("disagree", "only agreement can be counted");
      if (gate.bound ?? gate.denial) return unread(gate.bound ?? gate.denial ?? "", atLeast);
      return undefined;
    }
    default:
      return undefined;
  }
}

function unknownEvent(event: string): Verdict {
  if (event === "")
    return [
      "type-mismatch",
      "this always fails: the runner finds no event type in double quotes",
      'write emits "done" event',
    ];
  const meant = closeTo(event, EVENT_TYPES);
  return [
    "type-mismatch",
    `this always fails: no event has the type ${quote(event)}`,
    meant ? `did you mean ${quote(meant)}?` : `the types are ${listOf(EVENT_TYPES)}`,
  ];
}

const LONGEST_PATTERN = 10_000;

function patternProblem({ pattern, count }: RunnerCheck & { kind: "matches" }): Verdict {
  if (pattern === "")
    return [
      "vacuous-assertion",
      "the runner finds no pattern in straight double quotes, so this checks nothing",
      'write matches "pattern" at least N times',
    ];
  // Loading RE2 takes longer than a small check, and these characters cannot make a pattern wrong.
  if (/^[\w .,:%/-]*$/.test(pattern) || pattern.length > LONGEST_PATTERN) return undefined;
  try {
    const compiled = RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE);
    const matchesAnything = count === 1 && ["", "\u0001"].every((text) => compiled.matcher(text).find());
    return matchesAnything
      ? ["vacuous-assertion", "this always passes: the pattern also matches no text at all", "use + in place of * or ?"]
      : undefined;
  } catch (error) {
    const reason = (error as Error).message.replace("error parsing regexp: ", "");
    return [
      "type-mismatch",
      `this always fails: RE2 rejects the pattern (${reason})`,
      "RE2 has no lookaround and no backreferences",
    ];
  }
}

function wordingHelp({ words }: Gate): string {
  if (/agree|signal|specialist/.test(words))
    return "only this is counted: at least N specialists contribute with signal=agree";
  if (/event|emit/.test(words)) return 'write SSE stream emits "type" event';
  if (/empty/.test(words)) return "write synthesis is non-empty";
  if (/match/.test(words)) return 'write synthesis matches "pattern" at least N times';
  if (/contain|include|mention|""/.test(words))
    return 'write synthesis CONTAINS "term", or synthesis does NOT CONTAIN "term"';
  return 'use a form that the runner knows, or have a judge score it: DEFER synthesis REFLECTS "…"';
}

/** Kubemoot's own reference teaches this line, so a project is told of it once. */
export const TAUGHT_DEADLINE = /SSE stream emits "thread_found" event within \d+ seconds/;

function judgeDeadline({ reading }: ParsedScenario, { gate, check, statement }: Assertion): Verdict {
  if (gate.deadline === undefined || TAUGHT_DEADLINE.test(statement.value)) return undefined;
  if (check.kind !== "completes")
    return [
      "untimed-deadline",
      `nothing times this deadline: the runner checks ${describeCheck(check)}`,
      "only MAX_DURATION limits a run",
    ];
  const setting = runnerConstant(reading, "MAX_DURATION");
  if (setting && hasHole(setting.value)) return undefined;
  const seconds = setting ? runnerSeconds(setting.value) : DEFAULT_DEADLINE_SECONDS;
  if (seconds === gate.deadline) return undefined;
  if (reading.form === "adl") {
    return [
      "untimed-deadline",
      `the runner does not read this number: the deadline stays ${seconds} seconds`,
      `write DEFINE CONST MAX_DURATION AS ${gate.deadline} seconds`,
    ];
  }
  if (setting && setting.start !== statement.start)
    return ["untimed-deadline", `another bullet sets the deadline, to ${seconds} seconds`, "keep one of them"];
  return [
    "type-mismatch",
    `the runner reads only a whole number of seconds here, so the deadline is ${seconds} seconds`,
    `write within ${gate.deadline} seconds`,
  ];
}

export function checkRepeatedAssertions(scenario: ParsedScenario): void {
  const seen = new Map<string, Assertion>();
  for (const assertion of scenario.assertions) {
    const { statement, check } = assertion;
    const key = statement.value.replace(/\s+/g, " ").toLowerCase();
    const first = seen.get(key)?.statement;
    if (!first) seen.set(key, assertion);
    // A second DEFER has its own finding.
    if (
      !first ||
      check.kind === "defer" ||
      scenario.isTemplated ||
      scenario.branchAt(first.start) !== scenario.branchAt(statement.start)
    )
      continue;
    scenario.report("duplicate-rule", statement, "this assertion is already made", {
      help: "remove one of them",
      related: scenario.related(first, "first made here"),
    });
  }
}

import { firstInteger, goFields } from "./go-text.ts";

export const EVENT_TYPES = [
  "connected",
  "heartbeat",
  "error",
  "thread_found",
  "phase",
  "finding",
  "subcommittee",
  "activity",
  "synthesis",
  "done",
] as const;

/** What the runner does for an assertion. `manual` always passes. */
export type RunnerCheck =
  | { readonly kind: "defer"; readonly keyword: string; readonly reference: string }
  | { readonly kind: "posted" | "completes" | "synthesized" | "non-empty" | "manual" }
  | { readonly kind: "emits"; readonly event: string }
  | { readonly kind: "agrees"; readonly count: number }
  | { readonly kind: "matches"; readonly pattern: string; readonly count: number }
  | { readonly kind: "lacks" | "contains"; readonly terms: readonly string[] };

export type CheckKind = RunnerCheck["kind"];

/** The runner's tests in its order. Each is a set of substrings that must all occur. */
const TRIGGERS: readonly (readonly [CheckKind, ...string[]])[] = [
  ["posted", "post", "returns 200"],
  ["completes", "completes", "within"],
  ["emits", "sse stream emits"],
  ["emits", "event", "emits"],
  ["agrees", "specialist", "agree"],
  ["synthesized", "coordinator", "synthesis"],
  ["non-empty", "synthesis", "non-empty"],
  ["matches", "synthesis", "matches", "times"],
  ["lacks", "synthesis", "not contain"],
  ["contains", "synthesis", "contains"],
];

/** Every check whose trigger words are in the text. The runner does the first and no other. */
export function triggeredKinds(assertion: string): CheckKind[] {
  const lower = assertion.toLowerCase();
  if (lower.startsWith("defer")) return ["defer"];
  return [
    ...new Set(TRIGGERS.filter(([, ...words]) => words.every((word) => lower.includes(word))).map(([kind]) => kind)),
  ];
}

/** The words that make the runner choose its check for an assertion. */
export function triggerWordsOf(assertion: string): readonly string[] {
  const lower = assertion.toLowerCase();
  return TRIGGERS.find(([, ...words]) => words.every((word) => lower.includes(word)))?.slice(1) ?? [];
}

export function quotedTerms(assertion: string): string[] {
  return [...assertion.matchAll(/"([^"]*)"/g)].flatMap(([, term]) => (term ? [term] : []));
}

export function runnerCheck(assertion: string): RunnerCheck {
  const kind = triggeredKinds(assertion)[0] ?? "manual";
  const terms = quotedTerms(assertion);
  switch (kind) {
    case "defer":
      return deferredCheck(assertion);
    case "emits":
      return { kind, event: terms[0] ?? "" };
    case "agrees":
      return { kind, count: firstInteger(assertion) };
    case "matches":
      return { kind, pattern: terms[0] ?? "", count: firstInteger(assertion.slice(assertion.lastIndexOf('"') + 1)) };
    case "lacks":
    case "contains":
      return { kind, terms };
    default:
      return { kind };
  }
}

function deferredCheck(assertion: string): RunnerCheck {
  const open = assertion.indexOf('"');
  const close = assertion.lastIndexOf('"');
  const words = goFields(open < 0 ? assertion : assertion.slice(0, open));
  const keyword = words.find((word) => !/^(?:defer|synthesis)$/i.test(word))?.toUpperCase() ?? "";
  return { kind: "defer", keyword, reference: close > open ? assertion.slice(open + 1, close).trim() : "" };
}

/** What the runner will check, as the end of a sentence that starts "The runner checks". */
export function describeCheck(check: RunnerCheck): string {
  const list = (terms: readonly string[]): string => terms.map((term) => `"${term}"`).join(", ");
  switch (check.kind) {
    case "defer":
      return check.keyword && check.reference
        ? `nothing itself; in a suite, the ${check.keyword} judge scores the synthesis afterwards`
        : "nothing, and no judge ever scores it";
    case "posted":
      return "only that the POST succeeded";
    case "completes":
      return "only that the discussion ends before MAX_DURATION";
    case "emits":
      return `only that an event of type "${check.event}" arrives, at any time`;
    case "agrees":
      return `that at least ${check.count} specialist${check.count === 1 ? " agrees" : "s agree"}`;
    case "synthesized":
    case "non-empty":
      return "only that the synthesis is not empty";
    case "matches":
      return `that the synthesis matches "${check.pattern}" at least ${check.count} time${check.count === 1 ? "" : "s"}`;
    case "lacks":
      return check.terms.length > 0 ? `that the synthesis contains none of ${list(check.terms)}` : "no term at all";
    case "contains":
      if (check.terms.length === 0) return "no term at all";
      return `that the synthesis contains ${check.terms.length > 1 ? "all of " : ""}${list(check.terms)}`;
    case "manual":
      return "nothing: it does not know this wording, and passes it";
  }
}

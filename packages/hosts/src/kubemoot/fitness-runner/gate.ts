import { triggeredKinds, type CheckKind } from "./checks.ts";
import { writtenSeconds } from "./durations.ts";

/** What the author of an assertion wrote, as opposed to the `RunnerCheck` that the runner makes of it. */
export interface Gate {
  /** The checks that the words outside quotes ask for. */
  readonly kinds: readonly CheckKind[];
  /** The words outside quotes, lower-cased, with each quoted term as `""`. */
  readonly words: string;
  /** Terms are joined by OR. */
  readonly alternatives: boolean;
  /** A word of denial other than the runner's own `not contain`. */
  readonly denial: string | undefined;
  /** A bound other than "at least", such as `at most` or `exactly`. */
  readonly bound: string | undefined;
  /** The count in whatever spelling: `2`, `two`, `2+`, `>=2`. */
  readonly count: number | undefined;
  /** `within 30 seconds`. */
  readonly deadline: number | undefined;
}

const NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const COUNT = new RegExp(String.raw`(?<![\w.])\d+|\b(?:${NUMBER_WORDS.join("|")})\b`);
const BOUND =
  /\b(?:at most|exactly|only|(?:no|not) more than|(?<!no )(?:fewer|less) than|more than|up to|between|or (?:fewer|less))\b|<=?|>(?!=)/;
const DENIAL = /\b(?:never|no(?! (?:more|fewer|less) than)|none|not(?! contain| more than)|without|neither)\b|n['’]t\b/;

export function parseGate(assertion: string): Gate {
  const words = assertion.replace(/"[^"]*"/g, '""').toLowerCase();
  const [beforeDeadline = "", deadline] = words.split(/\bwithin\b/);
  const count = COUNT.exec(beforeDeadline)?.[0];
  return {
    kinds: triggeredKinds(words),
    words,
    alternatives: /""[\s,]*(?:or\b|\|)|\bor +(?:synthesis +)?(?:contains +)?""|\b(?:any|one) of\b/.test(words),
    denial: DENIAL.exec(beforeDeadline)?.[0],
    bound: BOUND.exec(beforeDeadline)?.[0],
    count: count === undefined ? undefined : /\d/.test(count) ? Number(count) : NUMBER_WORDS.indexOf(count),
    deadline: deadline === undefined ? undefined : writtenSeconds(deadline),
  };
}

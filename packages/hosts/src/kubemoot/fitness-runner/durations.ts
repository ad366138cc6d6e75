import { goFields, parseGoDuration } from "./go-text.ts";

export const DEFAULT_DEADLINE_SECONDS = 120;

/** The deadline that the runner takes from a `MAX_DURATION` value. */
export function runnerSeconds(value: string): number {
  const exact = parseGoDuration(value);
  if (exact !== undefined) return exact;
  const words = goFields(value);
  const at = words.findIndex((word) => /^[-+]?\d+$/.test(word));
  if (at < 0) return DEFAULT_DEADLINE_SECONDS;
  const unit = words[at + 1]?.toLowerCase() ?? "";
  return Number(words[at]) * (unit.startsWith("minute") ? 60 : unit.startsWith("hour") ? 3600 : 1);
}

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(?:ms|msecs?|millis|milliseconds?)$/, 0.001],
  [/^(?:s|secs?|seconds?|)$/, 1],
  [/^(?:m|mins?|minutes?)$/, 60],
  [/^(?:h|hrs?|hours?)$/, 3600],
  [/^(?:d|days?)$/, 86_400],
];

/** The duration that a person reads in the words, if they hold one. */
export function writtenSeconds(value: string): number | undefined {
  let seconds: number | undefined;
  for (const [, amount = "", unit = ""] of value.toLowerCase().matchAll(/(?<![\d.])(\d[\d,]*(?:\.\d+)?) ?([a-z]*)/g)) {
    const factor = UNITS.find(([pattern]) => pattern.test(unit))?.[1];
    if (factor === undefined) return seconds;
    seconds = (seconds ?? 0) + Number(amount.replaceAll(",", "")) * factor;
  }
  return seconds;
}

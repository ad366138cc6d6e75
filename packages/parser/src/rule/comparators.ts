// The English for comparisons and numbers, as data.

import type { Comparator } from "./syntax.ts";

const MORE = "more|greater|higher|larger|bigger|longer|older|heavier|taller|wider|hotter|warmer|faster|later";
const LESS = "less|fewer|lower|smaller|shorter|younger|lighter|narrower|colder|cooler|cheaper|earlier";

const than = (adjectives: string, before = "", after = ""): string =>
  adjectives.replace(/\w+/g, (adjective) => `${before}${adjective} than${after}`);

function byPhrase(phrases: Partial<Record<Comparator, string>>): ReadonlyMap<string, Comparator> {
  return new Map(
    Object.entries(phrases).flatMap(([comparator, list]) =>
      list.split(/\s*\|\s*/).map((phrase) => [phrase, comparator as Comparator] as const),
    ),
  );
}

/** What stands before an amount. */
export const LEADING_COMPARATORS = byPhrase({
  ">": `>|above|over|beyond|past|exceed|exceeds|exceeded|exceeding|in excess of|surpasses|${than(MORE)}`,
  "<": `<|below|under|beneath|short of|${than(LESS)}`,
  ">=": `>=|=>|≥|at least|at or above|at or over|a minimum of|minimum of|minimum|min|reaches|has reached|equal to or above|
    ${than(LESS, "no ")}|${than(MORE, "", " or equal to")}|${than(MORE, "equal to or ")}`,
  "<=": `<=|=<|≤|at most|at or below|at or under|up to|up to and including|within|a maximum of|maximum of|maximum|max|
    equal to or below|${than(MORE, "no ")}|${than(LESS, "", " or equal to")}|${than(LESS, "equal to or ")}`,
  "=": "=|==|exactly|precisely|equals|equal to",
  "!=": "!=|≠",
});

/** What stands after one. */
export const TRAILING_COMPARATORS = byPhrase({
  ">=": `+|or above|or over|and above|and over|and up|at least|minimum|${MORE.replace(/\w+/g, "or $&")}`,
  "<=": `or below|or under|and below|and under|at most|maximum|max|${LESS.replace(/\w+/g, "or $&")}`,
});

export const LONGEST_COMPARATOR = 5;

const SMALL_NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const TENS = "thirty forty fifty sixty seventy eighty ninety hundred".split(" ");

export const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...SMALL_NUMBERS.map((word, value) => [word, value] as const),
  ...TENS.map((word, at) => [word, 30 + 10 * at] as const),
]);

export const MULTIPLIERS: ReadonlyMap<string, number> = new Map([
  ["hundred", 100],
  ["k", 1e3],
  ["thousand", 1e3],
  ["million", 1e6],
  ["billion", 1e9],
]);

/** Words after a number that are not what it counts. */
export const NOT_UNITS: ReadonlySet<string> = new Set(
  `and or but to through of in on at for from by with per is are was were has have the a an then when if unless so as
  than before after inclusive`.split(/\s+/),
);

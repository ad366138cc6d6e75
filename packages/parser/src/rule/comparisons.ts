// Numbers, dates and the words around them. The scanner makes one word of each comparison: `no more than 30 days`.

import { measureOf } from "./units.ts";

/** What is needed of a word. */
interface Word {
  readonly text: string;
  readonly kind: { readonly tag: string; readonly sense: string; readonly form: string };
  readonly comparison: Comparison | undefined;
}

export interface Amount {
  /** For a date, the days since 1970, or NaN if there is no such day. */
  readonly value: number;
  /** The name or sign of a measure, `date`, or empty. */
  readonly unit: string;
  /** The constant that stands in its place. */
  readonly constant?: string;
}

export type Comparator = "<" | "<=" | "=" | "!=" | ">=" | ">";

/** `above 80%`, `5 or more`, `between 3 and 20 kg`, `0-49`, or a number alone. */
export interface Comparison {
  /** Nothing for a number alone, which may as well be a name: `port 443`. */
  readonly comparator: Comparator | "between" | undefined;
  readonly amount: Amount;
  /** The other end of a `between`. */
  readonly upTo: Amount | undefined;
  /** What it counts, as in `3 callers`; else empty. */
  readonly counted: string;
}

const MORE =
  "more|greater|higher|larger|bigger|longer|older|heavier|taller|wider|hotter|warmer|faster|later|further|farther";
const LESS = "less|fewer|lower|smaller|shorter|younger|lighter|narrower|colder|cooler|cheaper|earlier|sooner";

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
const LEADING_COMPARATORS = byPhrase({
  ">": `>|above|over|just over|just above|beyond|past|exceed|exceeds|exceeded|exceeding|in excess of|surpasses|tops|${than(MORE)}`,
  "<": `<|below|under|just under|just below|beneath|short of|up to but not including|up to but excluding|${than(LESS)}`,
  ">=": `>=|=>|≥|at least|at or above|at or over|a minimum of|minimum of|minimum|min|reaches|has reached|equal to or above|
    meets or exceeds|reaches or exceeds|equals or exceeds|
    ${than(LESS, "no ")}|${than(MORE, "", " or equal to")}|${than(MORE, "equal to or ")}`,
  "<=": `<=|=<|≤|at most|at or below|at or under|up to|up to and including|within|a maximum of|maximum of|maximum|max|
    equal to or below|${than(MORE, "no ")}|${than(LESS, "", " or equal to")}|${than(LESS, "equal to or ")}`,
  "=": "=|==|exactly|precisely|equals|equal to",
  "!=": "!=|≠",
});

/** What stands after one. */
const TRAILING_COMPARATORS = byPhrase({
  ">=": `+|or above|or over|and above|and over|and up|at least|minimum|${MORE.replace(/\w+/g, "or $&")}`,
  "<=": `or below|or under|and below|and under|at most|maximum|max|${LESS.replace(/\w+/g, "or $&")}`,
});

const LONGEST_COMPARATOR = 5;

const SMALL_NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
const TENS = "thirty forty fifty sixty seventy eighty ninety hundred".split(" ");

const NUMBER_WORDS: ReadonlyMap<string, number> = new Map([
  ...SMALL_NUMBERS.map((word, value) => [word, value] as const),
  ...TENS.map((word, at) => [word, 30 + 10 * at] as const),
]);

const MULTIPLIERS: ReadonlyMap<string, number> = new Map([
  ["hundred", 100],
  ["k", 1e3],
  ["thousand", 1e3],
  ["million", 1e6],
  ["billion", 1e9],
  ["mn", 1e6],
  ["bn", 1e9],
]);

/** After a currency, the m of `£1m` is no metre. */
const multiplierOf = (suffix: string, isMoney: boolean): number | undefined =>
  MULTIPLIERS.get(isMoney && suffix === "m" ? "million" : suffix);

/** What stands before a date, besides the above. */
const DATE_COMPARATORS = byPhrase({
  ">": "after",
  ">=": "on or after|since|from",
  "<": "before|prior to",
  "<=": "on or before|by|until",
  "=": "on",
});

const AMOUNT = /^([$€£¥]?)([-−]?\d[\d,.]*) ?(%|°?[a-z]*)$/;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = `(?:${MONTHS.map((month) => `[${month.charAt(0)}${month.charAt(0).toUpperCase()}]${month.slice(1)}`).join("|")})[a-z]{0,6}`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;

/** As a pattern. `01/02/2025` is none, since its day may be either number. */
export const DATE = String.raw`(?:\d{4}-\d\d-\d\d|${DAY} ${MONTH},? \d{4}|${MONTH} ${DAY},? \d{4})(?![\w-])`;

export function dateOf(written: string): Amount {
  const numbers = (written.match(/\d+/g) ?? []).map(Number);
  const named = MONTHS.indexOf(/[a-z]{3}/.exec(written.toLowerCase().replace(/\d(?:st|nd|rd|th)/, ""))?.[0] ?? "");
  const [year = 0, month = 0, day = 0] = named < 0 ? numbers : [numbers[1], named + 1, numbers[0]];
  const date = new Date(Date.UTC(year, month - 1, day));
  return { value: date.getUTCMonth() === month - 1 ? date.getTime() / 86_400_000 : NaN, unit: "date" };
}

/** For a number in digits, with its sign or suffix, or in one word. */
export function amountOf(text: string): Amount | undefined {
  const named = NUMBER_WORDS.get(text);
  if (named !== undefined || !/\d/.test(text)) return named === undefined ? undefined : { value: named, unit: "" };
  const [, currency = "", digits, suffix = ""] = AMOUNT.exec(text) ?? [];
  // `€1.000` is a thousand, since no price has three decimals.
  const grouping = currency === "€" && /^[1-9]\d{0,2}\.\d{3}$/.test(digits ?? "") ? "." : ",";
  const value = Number(digits?.replaceAll(grouping, "").replace("−", "-"));
  const multiplier = multiplierOf(suffix, currency !== "");
  if (Number.isNaN(value) || (suffix && !multiplier && !measureOf(suffix))) return undefined;
  return { value: value * (multiplier ?? 1), unit: currency || (multiplier ? "" : suffix) };
}

/** The longest phrase of a table that the words spell from `at` on, or with a `step` of -1 up to it. */
function phraseAt(
  table: ReadonlyMap<string, Comparator>,
  words: readonly Word[],
  at: number,
  step: number,
): readonly [Comparator | undefined, length: number] {
  let found: readonly [Comparator | undefined, number] = [undefined, 0];
  let phrase = "";
  for (let count = 0; count < LONGEST_COMPARATOR; count++) {
    const word = words[at + count * step];
    if (!word || !COMPARATOR_WORDS.has(word.text)) break;
    phrase = count === 0 ? word.text : step < 0 ? `${word.text} ${phrase}` : `${phrase} ${word.text}`;
    if (table.has(phrase)) found = [table.get(phrase), count + 1];
  }
  return found;
}

const COMPARATOR_WORDS = new Set(
  [LEADING_COMPARATORS, TRAILING_COMPARATORS, DATE_COMPARATORS].flatMap((table) =>
    [...table.keys()].join(" ").split(" "),
  ),
);

/** The number at `at` with its unit, and where they end. */
function amountAt(words: readonly Word[], at: number): readonly [Amount, number] | undefined {
  let amount = words[at++]?.comparison?.amount;
  if (!amount) return undefined;
  const multiplier = MULTIPLIERS.get(words[at]?.text ?? "");
  if (multiplier) amount = { ...amount, value: amount.value * multiplier };
  if (multiplier) at++;
  if (/^(?:degrees?|°)$/.test(words[at]?.text ?? "") && measureOf(words[at + 1]?.text ?? "")?.kind === "temperature")
    at++;
  const unit = words[at]?.text ?? "";
  // `70 mg/dL` is no weight.
  if (measureOf(unit) && words[at + 1]?.text === "/" && words[at + 2]?.kind.tag === "Word") return [amount, at + 3];
  return measureOf(unit) && (!amount.unit || (amount.unit === "$" && measureOf(unit)?.kind === "money"))
    ? [{ ...amount, unit }, at + 1]
    : [amount, at];
}

function multiplierAt(words: readonly Word[], at: number): number {
  const [, currency = "", , suffix = ""] = AMOUNT.exec(words[at]?.text.toLowerCase() ?? "") ?? [];
  return multiplierOf(suffix, currency !== "") ?? MULTIPLIERS.get(words[at + 1]?.text ?? "") ?? 1;
}

/** The comparison that the number at `at` starts or is the middle of, and which words make it up. */
export function comparisonAt(words: readonly Word[], at: number): Comparison & { from: number; to: number } {
  const [first, end] = amountAt(words, at) as readonly [Amount, number];
  // `USD 500`.
  const code = words[at - 1]?.text ?? "";
  const multiplier = first.unit ? multiplierOf(first.unit, true) : 1;
  const hasCode = multiplier !== undefined && measureOf(code)?.kind === "money";
  const [amount, start] = hasCode ? [{ ...first, value: first.value * multiplier, unit: code }, at - 1] : [first, at];
  const [before, link] = [words[start - 1]?.text, words[end]?.text ?? ""];
  const isRange = link === "-" || link === "to" || link === "through" || (link === "and" && before === "between");
  const [upTo, rangeEnd] = (isRange ? amountAt(words, end + 1) : undefined) ?? [undefined, end];
  const countedAt = (place: number): string => {
    const word = words[place];
    return word?.kind.tag === "Word" && (word.kind.form === "s" || amount.value === 1) ? word.text : "";
  };
  if (upTo) {
    const from = before === "between" || before === "from" ? start - 1 : start;
    // `$5-10k` and `between 1 and 5 million` name the multiplier once.
    const isBare = link === "-" || /^\d/.test(words[end + 1]?.text ?? "");
    const shared = isBare && multiplierAt(words, at) === 1 ? multiplierAt(words, end + 1) : 1;
    const low = amount.value * shared < upTo.value ? { ...amount, value: amount.value * shared } : amount;
    return { comparator: "between", amount: low, upTo, counted: countedAt(rangeEnd), from, to: rangeEnd };
  }
  let [comparator, length] = phraseAt(LEADING_COMPARATORS, words, start - 1, -1);
  if (!comparator && amount.unit === "date") [comparator, length] = phraseAt(DATE_COMPARATORS, words, start - 1, -1);
  // `from 10 up to 20` and `10 to under 20` are two comparisons, of which this is the first.
  const upperAt = link === "to" ? end + 1 : end;
  const [upper, upperLength] = link === "to" || link === "up" ? phraseAt(LEADING_COMPARATORS, words, upperAt, 1) : [];
  if (!comparator && upper?.startsWith("<") && words[upperAt + (upperLength ?? 0)]?.comparison)
    return { comparator: ">=", amount, upTo, counted: "", from: before === "from" ? start - 1 : start, to: upperAt };
  // `3 <= size`.
  if (!comparator && /^(?:<=?|≤)$/.test(link) && !words[end + 1]?.comparison && words[start - 1]?.kind.tag !== "Word")
    return { comparator: link === "<" ? ">" : ">=", amount, upTo, counted: "", from: start, to: end + 1 };
  // `80 characters or more`.
  const tailAt = countedAt(end) ? end + 1 : end;
  const [trailing, tail] = comparator ? [undefined, 0] : phraseAt(TRAILING_COMPARATORS, words, tailAt, 1);
  // In `is 5 and under 9` the comparator belongs to the second number.
  const hasTail = trailing !== undefined && !words[tailAt + tail]?.comparison;
  const to = hasTail ? tailAt + tail : end;
  // `14 or more days`.
  const lateUnit = hasTail && !amount.unit && measureOf(words[to]?.text ?? "") ? words[to]?.text : undefined;
  return {
    comparator: hasTail ? trailing : comparator,
    amount: lateUnit ? { ...amount, unit: lateUnit } : amount,
    upTo,
    counted: countedAt(end),
    from: start - length,
    to: lateUnit ? to + 1 : to,
  };
}

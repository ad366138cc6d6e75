// Turns single words of a rule into terms and quantities.

import { measureOf, type Comparison, type Word } from "@adl/parser";
import type { Quantity, Term } from "../form.ts";
import { meaningOf } from "../lexicon/lexicon.ts";
import { rounded } from "../logic/intervals.ts";

export function meaningOfWord(word: Word): string {
  const { comparison, kind, text } = word;
  if (comparison) {
    const { low, includesLow, high, includesHigh } = quantityOf(comparison);
    const interval = `${includesLow ? "[" : "("}${low},${high}${includesHigh ? "]" : ")"}${dimensionOf(comparison)}`;
    return comparison.comparator === "!=" ? `not${interval}` : interval;
  }
  if (kind.tag !== "Literal") return meaningOf(word.base);
  // A name means the same with and without its backticks, and a string with any kind of quotes.
  if (text.startsWith("`")) return text.slice(1, -1);
  return "“'‘".includes(text.charAt(0)) ? `"${text.slice(1, -1)}"` : text;
}

export function termOf(word: Word, role = ""): Term {
  return { role, meaning: meaningOfWord(word), word };
}

/** Articles, commas and such add nothing to what a run of words says. */
export function isEmptyWord({ kind: { tag, sense } }: Word): boolean {
  return tag === "Stop" || sense === "article" || sense === "comma" || sense === "empty" || sense === "also";
}

/** The meanings of a run of words, in their order. */
export function meaningsOf(words: readonly Word[]): string {
  return words.flatMap((word) => (isEmptyWord(word) ? [] : meaningOfWord(word))).join(" ");
}

const COMMAND = /^[\w./-]+(?: [^\s=<>(){};|&][^\s(){};|&]*)+$/;
const ARGUMENT = /(?:"[^"]*"|\[[^\]]*\]|[^,\s])(?:"[^"]*"|\[[^\]]*\]|[^,])*/g;
const CALL = /^([\w.-]+)\((.*)\)$/;

/**
 * A call or a command as its name, and then its arguments, subcommands and flags. So a ban on a tool covers each call of
 * it, and one on `git push` covers `git push --force`.
 */
export function termsOfName(word: Word, role: string): Term[] {
  const whole = meaningOfWord(word);
  const call = CALL.exec(whole);
  if (call) return [call[1] ?? "", ...(call[2]?.match(ARGUMENT) ?? [])].map((meaning) => ({ role, meaning, word }));
  if (!COMMAND.test(whole)) return [{ role, meaning: whole, word }];
  let place = 0;
  return whole.split(" ").flatMap((part, at) => {
    // `-rf` is `-r -f`.
    if (/^-[A-Za-z]{2,3}$/.test(part))
      return Array.from(part.slice(1), (flag) => ({ role, meaning: `-${flag}`, word }));
    return { role, meaning: at === 0 || part.startsWith("-") ? part : `${++place}:${part}`, word };
  });
}

function unitOf({ amount, upTo }: Comparison): string {
  return amount.unit || (upTo?.unit ?? "");
}

/** Empty for a plain number or a count. */
export function dimensionOf(comparison: Comparison): string {
  return measureOf(unitOf(comparison))?.dimension ?? "";
}

/** For `!=`, the number that is excluded. */
export function quantityOf(comparison: Comparison): Quantity {
  const { comparator = "=", amount, upTo, counted } = comparison;
  const unit = unitOf(comparison);
  const unitSize = measureOf(unit)?.size ?? 1;
  const first = rounded(amount.value * unitSize);
  const second = upTo ? rounded(upTo.value * (measureOf(upTo.unit)?.size ?? unitSize)) : first;
  const hasNoLow = comparator.startsWith("<");
  const hasNoHigh = comparator.startsWith(">");
  return {
    low: hasNoLow ? -Infinity : first,
    includesLow: !hasNoLow && comparator !== ">",
    high: hasNoHigh ? Infinity : second,
    includesHigh: !hasNoHigh && comparator !== "<",
    unit: unit || counted,
    unitSize,
    isCount: unit === "date" || (!unit && counted !== "" && Number.isInteger(first)),
  };
}

/** Whether the words are in a language that the lexicon does not know. */
export function isForeign(words: readonly Word[]): boolean {
  const isEnglish = ({ kind, text, isForeign }: Word): boolean =>
    !isForeign &&
    text.length > 1 &&
    (kind.verb === "only" || kind.verb === "mostly" || /^(?:the|is|are|with|and|of|to|not|it)$/.test(text));
  return words.some((word) => word.isForeign) && !words.some(isEnglish);
}

/** The words without case, spacing or punctuation. Scripts that put no spaces between words lose none at a line break. */
export function wordingOf(words: readonly Word[]): string {
  let wording = "";
  for (const { kind, text } of words) if (kind.tag !== "Stop") wording += text >= "\u0e00" ? text : ` ${text}`;
  return wording;
}

/** The words of the first sentence. */
export function leadOf(words: readonly Word[]): readonly Word[] {
  const end = words.findIndex(({ kind }) => kind.tag === "Stop" && kind.sense !== "colon");
  return end < 0 ? words : words.slice(0, end);
}

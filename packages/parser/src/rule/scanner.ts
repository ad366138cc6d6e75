import { createToken, Lexer, type IToken, type TokenType } from "chevrotain";
import type { Call } from "../adl/ast.ts";
import { parseCall } from "../adl/calls.ts";
import { sliceOf, type Span } from "../text/span.ts";
import {
  LEADING_COMPARATORS,
  LONGEST_COMPARATOR,
  MULTIPLIERS,
  NOT_UNITS,
  NUMBER_WORDS,
  TRAILING_COMPARATORS,
} from "./comparators.ts";
import type { Amount, Comparator, ConstantLookup } from "./syntax.ts";

// Cuts the words of a rule into tokens. It gives a word a grammatical type only where the grammar can use it so: `over`
// is a comparator only before an amount. Every sequence that it makes therefore parses.

const type = (name: string): TokenType => createToken({ name, pattern: Lexer.NA });

export const RuleTokens = {
  Or: type("Or"),
  And: type("And"),
  Not: type("Not"),
  Open: type("Open"),
  Close: type("Close"),
  Comparator: type("Comparator"),
  Between: type("Between"),
  To: type("To"),
  OrBeyond: type("OrBeyond"),
  Number: type("Number"),
  Unit: type("Unit"),
  Word: type("Word"),
  Literal: type("Literal"),
  Aside: type("Aside"),
  Mark: type("Mark"),
} as const;

export interface RuleToken extends IToken, Span {
  /** For a Number. */
  readonly amount?: Amount | undefined;
}

const STRING = String.raw`"[^"]{0,400}"|“[^“”]{0,400}”|(?<![\p{L}\d])['‘][^'‘’\s][^'‘’]{0,80}['’](?![\p{L}\d])`;
const CODE = String.raw`\x60[^\x60]{1,400}\x60|\$\{[^{}]{0,80}\}|<[A-Za-z][^<>]{0,120}>|(?<!\S)--?[A-Za-z][\w-]*`;
const PATH = String.raw`[\w~*-]*(?:[.:@]+[A-Za-z_/*][\w*-]*)+(?:/[\w.*-]*[\w*])*|(?<!\S)/[\w./*-]*[\w*]|\d+(?:[.:]\d+){2,}|\d+:\d+|[DMY]{2,4}(?:[-/.][DMY]{2,4}){2}`;
const NUMBER = String.raw`[$€£¥]?(?:(?<![\w%])[-−])?\d+(?:,\d{3})*(?:\.\d+)?(?:%|°[CF]?|[A-Za-z]{1,4}\b)?(?!\w)`;
const WORD = String.raw`[\p{L}\p{M}\d_\uFDD0]+(?:['’-][\p{L}\p{M}\d_]+)*(?:\+\+|#)?`;
const LEXEME = new RegExp(
  String.raw`(e\.g\.|i\.e\.)|(${STRING}|${CODE}|${PATH})|(${NUMBER})|(${WORD})|[<>=!]=|=[<>]|[^\s*'’]`,
  "gu",
);
/** The letters of all scripts take longer to compile than most projects' rules take to read. */
const ASCII_LEXEME = new RegExp(LEXEME.source.replaceAll("\\p{L}", "A-Za-z").replaceAll("\\p{M}", ""), "gu");
const MAY_BE_LETTER = /[\u00aa-\u1fff\u2070-\u218f\u2c00-\uffff]/;
const AMOUNT = /^([$€£¥]?)([-−]?[\d,.]+) ?(%|°?[a-z]*)$/;
const MARKS = new Set(",;:.!?-/");
const DEEPEST_GROUP = 8;

function token(tokenType: TokenType, image: string, start: number, end: number, amount?: Amount): RuleToken {
  return { tokenType, tokenTypeIdx: tokenType.tokenTypeIdx ?? 0, image, startOffset: start, start, end, amount };
}

function retyped({ image, start, end }: RuleToken, tokenType: TokenType): RuleToken {
  return token(tokenType, image, start, end);
}

function amountOf(written: string): Amount | undefined {
  const named = NUMBER_WORDS.get(written);
  if (named !== undefined) return { value: named, unit: "" };
  const [, currency = "", digits, suffix = ""] = AMOUNT.exec(written) ?? [];
  const value = Number(digits?.replaceAll(",", "").replace("−", "-"));
  if (Number.isNaN(value) || /^(?:st|nd|rd|th|xx)$/.test(suffix)) return undefined;
  const multiplier = MULTIPLIERS.get(suffix);
  return { value: value * (multiplier ?? 1), unit: currency || (multiplier ? "" : suffix) };
}

/** The end of the parentheses that open at `open`, or -1. */
function closingEnd(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")" && --depth === 0) return at + 1;
  }
  return -1;
}

/** The same for a call whose named arguments are written in another order. */
function callText(text: string, call: Call): string {
  if (call.partial) return sliceOf(text, call).replace(/\s+/g, " ");
  const written = call.arguments.map(({ name, value }) => `${name}=${value.text}`);
  return `${call.name}(${written.sort().join(", ")})`;
}

/** The A of `grade A`, which is no article, but not the C of `30 C`. */
function isLetterName(written: string, previous: RuleToken | undefined): boolean {
  const followsWord = previous?.tokenType === RuleTokens.Word && !/^(?:degrees?|°|and|or)$/.test(previous.image);
  return followsWord && /^[A-HJ-Z]$/.test(written);
}

/** Words, numbers, literals, asides and marks. With `groups`, parentheses around whole tests are Open and Close. */
function scanLexemes(source: string, span: Span, constants: ConstantLookup, groups: boolean): RuleToken[] {
  const text = sliceOf(source, span);
  const lexeme = MAY_BE_LETTER.test(text) ? LEXEME : ASCII_LEXEME;
  const tokens: RuleToken[] = [];
  const groupEnds: number[] = [];
  const add = (tokenType: TokenType, image: string, from: number, to: number, amount?: Amount): void => {
    tokens.push(token(tokenType, image, span.start + from, span.start + to, amount));
    lexeme.lastIndex = to;
  };
  lexeme.lastIndex = 0;
  for (let match = lexeme.exec(text); match; match = lexeme.exec(text)) {
    const [written, , literal, number, word] = match;
    const [start, end] = [match.index, lexeme.lastIndex];
    const lower = written.toLowerCase().replace("’", "'");
    const call = word !== undefined && text[end] === "(" ? parseCall(text, start, end, text.length) : undefined;
    const closed = written === "(" ? closingEnd(text, start) : -1;
    if (call) add(RuleTokens.Literal, callText(text, call), start, call.end);
    else if (literal !== undefined) add(RuleTokens.Literal, literal.replace(/\s+/g, " "), start, end);
    else if (isLetterName(written, tokens.at(-1))) add(RuleTokens.Literal, written, start, end);
    else if (number !== undefined || word !== undefined) {
      const amount = amountOf(constants(written)?.toLowerCase() ?? lower);
      add(amount ? RuleTokens.Number : RuleTokens.Word, lower, start, end, amount);
    } else if (end === groupEnds.at(-1)) add(RuleTokens.Close, ")", start, groupEnds.pop() ?? end);
    else if (closed >= 0) {
      const isGroup =
        groups &&
        groupEnds.length < DEEPEST_GROUP &&
        /^(?:and|or|not|\(|)$/.test(tokens.at(-1)?.image ?? "") &&
        /^\s*(?:$|\)|(?:and|or)\b)/i.test(text.slice(closed));
      if (isGroup) groupEnds.push(closed);
      if (isGroup) add(RuleTokens.Open, "(", start, end);
      else add(RuleTokens.Aside, text.slice(start + 1, closed - 1).toLowerCase(), start, closed);
    } else {
      const mark = lower.replace(/[–—]/, "-");
      add(MARKS.has(mark) ? RuleTokens.Mark : RuleTokens.Word, mark, start, end);
    }
  }
  return tokens;
}

/** The longest phrase of a table that the tokens spell, given a way to take so many of them. */
function findPhrase(
  table: ReadonlyMap<string, Comparator>,
  take: (count: number) => readonly RuleToken[],
): { readonly comparator: Comparator; readonly words: readonly RuleToken[] } | undefined {
  for (let count = LONGEST_COMPARATOR; count > 0; count--) {
    const words = take(count);
    if (words.some(({ tokenType }) => tokenType !== RuleTokens.Word)) continue;
    const comparator = table.get(words.map(({ image }) => image).join(" "));
    if (comparator) return { comparator, words };
  }
  return undefined;
}

function joined(tokenType: TokenType, image: string, words: readonly RuleToken[]): RuleToken {
  return token(tokenType, image, words[0]?.start ?? 0, words.at(-1)?.end ?? 0);
}

/** Gives the words around each number their types: comparators, units and the two ends of a range. */
function markComparisons(lexemes: readonly RuleToken[]): RuleToken[] {
  const tokens: RuleToken[] = [];
  let at = 0;
  const trailing = (): ReturnType<typeof findPhrase> =>
    findPhrase(TRAILING_COMPARATORS, (count) => lexemes.slice(at, at + count));
  const takeAmount = (): RuleToken[] => {
    let number = lexemes[at++] as RuleToken;
    const { value, unit } = number.amount as Amount;
    const multiplier = MULTIPLIERS.get(lexemes[at]?.image ?? "");
    if (multiplier) number = { ...number, end: lexemes[at++]?.end ?? 0, amount: { value: value * multiplier, unit } };
    if (lexemes[at]?.image === "-" && lexemes[at]?.start === number.end && !lexemes[at + 1]?.amount) at++;
    if (
      /^(?:degrees?|°)$/.test(lexemes[at]?.image ?? "") &&
      /^(?:[cf]|celsius|fahrenheit)$/.test(lexemes[at + 1]?.image ?? "")
    )
      at++;
    const next = lexemes[at];
    if (unit || next?.tokenType !== RuleTokens.Word || NOT_UNITS.has(next.image) || !/^[\p{L}%$€£°]/u.test(next.image))
      return [number];
    return [number, retyped(lexemes[at++] as RuleToken, RuleTokens.Unit)];
  };
  while (at < lexemes.length) {
    if (!lexemes[at]?.amount) {
      tokens.push(lexemes[at++] as RuleToken);
      continue;
    }
    const before = tokens.at(-1);
    const amount = takeAmount();
    const link = lexemes[at];
    const isRange =
      link !== undefined &&
      lexemes[at + 1]?.amount !== undefined &&
      (/^(?:-|to|through)$/.test(link.image) || (link.image === "and" && before?.image === "between"));
    if (isRange) {
      if (before?.image === "between" || before?.image === "from")
        tokens.splice(-1, 1, retyped(before, RuleTokens.Between));
      at++;
      tokens.push(...amount, retyped(link, RuleTokens.To), ...takeAmount());
      continue;
    }
    const leading = findPhrase(LEADING_COMPARATORS, (count) => tokens.slice(-count));
    const following = leading ? undefined : trailing();
    if (leading) {
      const { comparator, words } = leading;
      tokens.splice(-words.length, words.length, joined(RuleTokens.Comparator, comparator, words));
    }
    tokens.push(...amount);
    // In `is 5 and under 9` the comparator belongs to the second number.
    if (following && !lexemes[at + following.words.length]?.amount) {
      tokens.push(joined(RuleTokens.OrBeyond, following.comparator, following.words));
      at += following.words.length;
    }
  }
  return tokens;
}

export function scanPhrase(source: string, span: Span, constants: ConstantLookup): RuleToken[] {
  return markComparisons(scanLexemes(source, span, constants, false));
}

const CONJUNCTIONS = new Set(["and", "but", "while"]);

export function scanCondition(source: string, span: Span, constants: ConstantLookup): RuleToken[] {
  const tokens = markComparisons(scanLexemes(source, span, constants, true));
  const isAnd = ({ tokenType, image }: RuleToken): boolean => tokenType === RuleTokens.Word && CONJUNCTIONS.has(image);
  // In `it is new AND is a PDF or a scan`, the small "or" does not divide the whole condition.
  const onlyCapitalOr = tokens.some(isAnd) && !tokens.some(({ tokenType }) => tokenType === RuleTokens.Open);
  return tokens.map((word, at) => {
    if (word.tokenType !== RuleTokens.Word) return word;
    if (isAnd(word)) return token(RuleTokens.And, sliceOf(source, word), word.start, word.end);
    if (word.image === "or" && (!onlyCapitalOr || source[word.start] === "O"))
      return token(RuleTokens.Or, sliceOf(source, word), word.start, word.end);
    const negatesGroup = word.image === "not" && tokens[at + 1]?.tokenType === RuleTokens.Open;
    return negatesGroup ? retyped(word, RuleTokens.Not) : word;
  });
}

// Cuts a run of text into words. Emphasis and intensifiers are left out, words in parentheses are set aside, and each
// phrase or comparison becomes one word.

import { parseCall } from "../adl/calls.ts";
import { matchesAt } from "../text/cursor.ts";
import { isBlank, sliceOf, type Span } from "../text/span.ts";
import { amountOf, comparisonAt, DATE, dateOf } from "./comparisons.ts";
import type { Range } from "./syntax.ts";
import { amountWord, kindOf, newWord, wordOf, type Kind, type Word } from "./words.ts";

/** The text of a constant's value, so that `above MAX_RETRIES` is a comparison. */
export type ConstantLookup = (name: string) => string | undefined;

export interface ScanOptions {
  readonly constants?: ConstantLookup | undefined;
  /** In a condition, parentheses around whole tests group them. */
  readonly groups?: boolean;
}

const STRING = String.raw`"[^"]{0,400}"|“[^“”]{0,400}”|(?<![\p{L}\d])['‘][^'‘’\s][^'‘’]{0,80}['’](?![\p{L}\d])|\$\{[^{}]{0,80}\}|<[A-Za-z][^<>]{0,120}>|\[[^[\]]{1,120}\]|\{[^{}]{0,200}\}|\d+(?:[.:]\d+){2,}|\d+:\d+|[DMY]{2,4}(?:[-/.][DMY]{2,4}){2}`;
const NAME = String.raw`\x60[^\x60]{1,400}\x60|(?<![^\s*(])--?[A-Za-z][\w-]*|(?:\*|[\w~-]*)(?:[.:@]+[A-Za-z_/](?:[\w-]*\w)?)+(?:/[\w.*-]*\w|/\*?)*|(?<![^\s*])/[\w./*-]*\w|[A-Za-z][A-Za-z\d-]*(?:_+[A-Za-z\d][A-Za-z\d-]*)*_+(?:[A-Za-z\d]+|\*(?!\*))`;
const NUMBER = String.raw`[$€£¥]?(?:(?<![\w%])[-−])?\d+(?:,\d{3})*(?:\.\d+)?(?:%|°[CF]?|[A-Za-z]{1,4}\b)?(?![A-Za-z\d])`;
const WORD = String.raw`[\p{L}\p{M}\d\uFDD0]+(?:['’-][\p{L}\p{M}\d]+)*(?:\+\+|#)?`;
const LEXEME = String.raw`([Ee]\.[Gg]\.|[Ii]\.[Ee]\.|vs\.|and/or)|(${DATE})|(${STRING})|(${NAME})|(${NUMBER})|(${WORD})|[<>=!]=|=<|[-=]{1,2}>|--|[^]`;
/** The letters of all scripts take longer to compile than most projects' rules take to read. */
const ASCII_LEXEME = new RegExp(LEXEME.replaceAll("\\p{L}", "A-Za-z").replaceAll("\\p{M}", ""), "uy");
const MAY_BE_LETTER = /[\u00aa-\u1fff\u2070-\u218f\u2c00-\uffff]/;
let anyLexeme: RegExp | undefined;

const MARKS: Readonly<Record<string, string>> = {
  "–": "-",
  "—": "-",
  "--": "-",
  "->": "→",
  "-->": "→",
  "。": ".",
  "，": ",",
};
const DECORATION = /^[*_~'’#|\p{So}\p{M}]$/u;
/** After a noun, "using" is a preposition. */
const NOUN_TAGS = new Set(["Word", "Literal", "Pronoun"]);
/** `$25 - set by the board`. A dash before a number makes a range. */
const CONSTANT_REMARK = /(?: [-–—#]{1,2}|—|[.;,]) ?(?=[A-Za-z]{2}.* )|\.$/;
const RESUMING_TAGS = new Set(["Preposition", "That"]);
const ENDING_TAGS = new Set([...NOUN_TAGS, "Amount", "Adverb"]);
const CAPITAL_ON_NEW_LINE = /(?<=\n[ \t]*\**)[A-Z][a-z]/y;
const DEEPEST_GROUP = 8;
/** In characters. A longer run is data and not a sentence, and has no words. */
export const LONGEST_RUN = 8000;

const isLetter = (code: number): boolean => (code >= 97 && code <= 122) || (code >= 65 && code <= 90);
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const STARTS_AS_MONTH = /^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const isPause = (code: number): boolean => code === 44 || code === 46 || code === 59 || code === 58;

/** Where each pair of parentheses ends, by where it opens. */
function closingEnds(text: string, from: number, limit: number): Map<number, number> {
  const [ends, opened] = [new Map<number, number>(), [] as number[]];
  for (let at = from; at < limit; at++) {
    if (text[at] === "(") opened.push(at);
    else if (text[at] === ")" && opened.length > 0) ends.set(opened.pop() as number, at + 1);
  }
  return ends;
}

/** `exceed 100` is a comparison, and may also be all of an order. */
const AS_VERB = { verb: "only", part: "noun" } as const;
const END = newWord("", kindOf("Stop", "stop"));

/** The words of a run of text, and where each stands. */
export class Words {
  readonly list: Word[] = [];
  /** What stands in parentheses, without them. */
  asides: Span[] | undefined;
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private hasAmount = false;
  private hasExample = false;
  private groupEnds: number[] | undefined;
  private closings: Map<number, number> | undefined;

  constructor(
    readonly source: string,
    private readonly span: Span,
    private readonly options: ScanOptions = {},
  ) {
    if (span.end - span.start > LONGEST_RUN) return;
    for (let at = span.start; at < span.end;) at = isBlank(source.charCodeAt(at)) ? at + 1 : this.scanAt(at);
    if (this.hasAmount) this.joinComparisons();
    this.joinPhrases();
    if (this.hasExample) this.setExamplesAside();
  }

  /** What the grammar gets. A word after an article or an owner is no verb, whatever else it can be. */
  get kinds(): Kind[] {
    const kinds: Kind[] = [];
    let isNoun = false;
    for (const { kind } of this.list) {
      kinds.push(
        isNoun && kind.tag === "Word"
          ? (kind.asNoun ??= kindOf("Word", "", kind.form, { verb: "never", part: kind.part }))
          : kind,
      );
      isNoun = kind.sense === "article" || kind.sense === "owner";
    }
    return kinds;
  }

  /** Past either end stands a Stop. */
  at(index: number): Word {
    return this.list[index] ?? END;
  }

  slice({ from, to }: Range): Word[] {
    return this.list.slice(from, to);
  }

  spanOf({ from, to }: Range): Span {
    const start = this.starts[from] ?? this.span.end;
    return { start, end: to > from ? (this.ends[to - 1] ?? start) : start };
  }

  /** Puts the first words of another run before these, as `NEVER store` before each item of its list. */
  after(lead: Words, count: number): this {
    this.list.unshift(...lead.list.slice(0, count));
    this.starts.unshift(...lead.starts.slice(0, count));
    this.ends.unshift(...lead.ends.slice(0, count));
    return this;
  }

  private add(word: Word, start: number, end: number): number {
    this.list.push(word);
    this.starts.push(start);
    this.ends.push(end);
    this.hasAmount ||= word.comparison !== undefined;
    return end;
  }

  /** Takes one word, and gives where it ends. Most are plain letters before a space, and need no pattern. */
  private scanAt(start: number): number {
    const { source } = this;
    const limit = this.span.end;
    let end = start;
    while (end < limit && isLetter(source.charCodeAt(end))) end++;
    // In `read-only` the hyphen joins.
    while (end > start && end < limit && source.charCodeAt(end) === 45 && isLetter(source.charCodeAt(end + 1)))
      for (end++; end < limit && isLetter(source.charCodeAt(end));) end++;
    const next = isPause(source.charCodeAt(end)) ? end + 1 : end;
    const isPlain =
      next >= limit || (isBlank(source.charCodeAt(next)) && (end !== start + 2 || !source.startsWith("vs.", start)));
    if (isPlain && end === start) return this.add(wordOf(source.charAt(start)), start, next);
    const startsDate =
      isPlain && isDigit(source.charCodeAt(next + 1)) && STARTS_AS_MONTH.test(source.slice(start, end));
    return isPlain && !startsDate ? this.word(source.slice(start, end), start, end) : this.lexeme(start);
  }

  private word(written: string, start: number, end: number): number {
    const first = written.charCodeAt(0);
    if (first < 97 && written.charCodeAt(1) < 97 && this.constant(written, start, end)) return end;
    // The A of `grade A` is no article, but the C of `30 C` is a unit.
    if (written.length === 1 && first < 97 && written !== "I" && this.namesByLetter(start))
      return this.add(newWord(written, kindOf("Literal", "string")), start, end);
    const word = wordOf(written);
    if (first < 97 && this.startsSentence(word, start)) this.add(wordOf("."), start, start);
    if (!word.parts) return this.add(word, start, end);
    for (const part of word.parts) this.add(wordOf(part), start, end);
    return end;
  }

  /** Authors leave out the full stop at the end of a line. Only a name has a capital within a sentence. */
  private startsSentence({ kind }: Word, start: number): boolean {
    const isName = kind.tag === "Word" && kind.verb !== "only" && kind.verb !== "mostly";
    if (isName || !ENDING_TAGS.has(this.at(this.list.length - 1).kind.tag)) return false;
    return matchesAt(CAPITAL_ON_NEW_LINE, this.source, start);
  }

  private namesByLetter(start: number): boolean {
    const previous = this.at(this.list.length - 1);
    const isAmongCapitals = /[A-Z]{2} $/.test(this.source.slice(start - 3, start));
    return previous.kind.tag === "Word" && !/^(?:degree|°)/.test(previous.text) && !isAmongCapitals;
  }

  /** Takes a name whose value is an amount. */
  private constant(name: string, start: number, end: number): boolean {
    const value = this.options
      .constants?.(name)
      ?.split(CONSTANT_REMARK)[0]
      ?.replace(/^"(.*)"$/, "$1");
    const words =
      value === undefined || value.length > 60 ? [] : new Words(value, { start: 0, end: value.length }).list;
    const { comparison } = words[0] ?? END;
    if (!comparison || comparison.comparator || words.length > (comparison.counted ? 2 : 1)) return false;
    this.add(amountWord(name, { ...comparison.amount, constant: name }), start, end);
    return true;
  }

  private lexeme(start: number): number {
    const { source } = this;
    const limit = this.span.end;
    const isAscii = !MAY_BE_LETTER.test(source.slice(start, Math.min(limit, start + 40)));
    const pattern = isAscii ? ASCII_LEXEME : (anyLexeme ??= new RegExp(LEXEME, "uy"));
    pattern.lastIndex = start;
    const {
      0: written,
      1: abbreviation,
      2: date,
      3: string,
      4: name,
      5: number,
      6: word,
    } = pattern.exec(source) as RegExpExecArray;
    const end = start + written.length;
    if (end > limit && word === undefined) return written.length > LONGEST_RUN ? limit : start + 1;
    const call = (word ?? name) && source[end] === "(" ? parseCall(source, start, end, limit) : undefined;
    if (call && !/^\(e?s\)/.test(source.slice(end, end + 4)))
      return this.add(newWord(sliceOf(source, call).replace(/\s+/g, " "), kindOf("Literal", "name")), start, call.end);
    if (name !== undefined && this.constant(name.replaceAll("`", ""), start, end)) return end;
    if (string !== undefined || name !== undefined)
      return this.add(newWord(written.replace(/\s+/g, " "), kindOf("Literal", name ? "name" : "string")), start, end);
    const amount = date === undefined ? number && amountOf(number.toLowerCase()) : dateOf(date);
    // In `a 30-day window` the hyphen is no dash.
    if (amount)
      return this.add(amountWord(written, amount), start, end) + Number(/^-[a-z]/i.test(source.slice(end, end + 2)));
    if ((abbreviation ?? number ?? word) !== undefined) return this.word(written, start, end);
    if (written === "(" || end === this.groupEnds?.at(-1)) return this.parenthesis(start);
    return DECORATION.test(written) && !(written in MARKS) && written !== "°"
      ? end
      : this.add(wordOf(MARKS[written] ?? written), start, end);
  }

  private parenthesis(start: number): number {
    const { source } = this;
    const groupEnds = (this.groupEnds ??= []);
    if (source[start] === ")") return this.add(newWord(")", kindOf("Close")), start, groupEnds.pop() ?? 0);
    const end = (this.closings ??= closingEnds(source, start, this.span.end)).get(start);
    if (end === undefined) return start + 1;
    const isGroup =
      this.options.groups === true &&
      groupEnds.length < DEEPEST_GROUP &&
      /^(?:and|or|not|\(|)$/.test(this.at(this.list.length - 1).text) &&
      /^\s*(?:$|\)|(?:and|or)\b)/i.test(source.slice(end, this.span.end));
    if (isGroup) groupEnds.push(end);
    else (this.asides ??= []).push({ start: start + 1, end: end - 1 });
    return isGroup ? this.add(newWord("(", kindOf("Open")), start, start + 1) : end;
  }

  private replace(from: number, to: number, word: Word | undefined): void {
    const count = to - from - (word ? 1 : 0);
    if (word) this.list[from] = word;
    this.list.splice(to - count, count);
    this.starts.splice(to - count, count);
    this.ends.splice(from, count);
  }

  private insert(at: number, word: Word): void {
    this.list.splice(at, 0, word);
    this.starts.splice(at, 0, this.starts[at - 1] ?? 0);
    this.ends.splice(at, 0, this.ends[at - 1] ?? 0);
  }

  private joinComparisons(): void {
    for (let at = 0; at < this.list.length; at++) {
      const { text, comparison: number } = this.at(at);
      if (!number) continue;
      const { from, to, ...comparison } = comparisonAt(this.list, at);
      // In `the one step` and `one of them` it is no number.
      const isPronoun =
        text === "one" &&
        to - from === 1 &&
        (this.at(at - 1).kind.tag === "Determiner" || this.at(at + 1).text === "of");
      const written = to - from === 1 ? text : sliceOf(this.source, this.spanOf({ from, to })).replace(/[*\s]+/g, " ");
      const kind = kindOf(
        "Amount",
        comparison.comparator ? "compared" : "",
        "base",
        /^exceed\b/i.test(written) ? AS_VERB : undefined,
      );
      const noun = this.slice({ from, to }).find((word) => word.text === comparison.counted);
      this.replace(
        from,
        to,
        isPronoun
          ? { ...wordOf(text), kind: kindOf("Word"), comparison: undefined }
          : newWord(written.toLowerCase(), kind, comparison),
      );
      // The noun of `80 words or more` is still the head of its phrase.
      if (noun) this.insert(from + 1, noun);
      at = from;
    }
  }

  private joinPhrases(): void {
    for (let at = 0; at < this.list.length; at++) {
      const { phrases, kind, text } = this.at(at);
      const phrase = phrases && this.phraseAt(phrases, at);
      const to = at + (phrase?.words.length ?? 1);
      if (
        text === "using" &&
        at > 1 &&
        NOUN_TAGS.has(this.at(at - 1).kind.tag) &&
        this.at(at - 1).kind.sense !== "avoids"
      )
        this.list[at] = { ...this.at(at), kind: kindOf("Preposition", "with") };
      else if ((phrase ?? kind).sense === "intensifier" || (text === ":" && this.leadsToObject(at)))
        this.replace(at--, to, undefined);
      else if (phrase) this.replace(at, to, newWord(phrase.words.join(" "), kindOf(phrase.tag, phrase.sense)));
      this.hasExample ||= (phrase ?? kind).sense === "example";
    }
  }

  /** In `share documents, including drafts, with outsiders`, the clause goes on after the second comma. */
  private setExamplesAside(): void {
    const { list } = this;
    for (let from = 0; from < list.length; from++) {
      if (this.at(from + 1).kind.sense !== "example" || !/^[,-]$/.test(this.at(from).text)) continue;
      const { text: mark } = this.at(from);
      const to = list.findIndex(
        ({ text, kind }, at) =>
          at > from && (text === mark ? RESUMING_TAGS.has(this.at(at + 1).kind.tag) : kind.tag === "Stop"),
      );
      if (this.at(to).text !== mark) continue;
      (this.asides ??= []).push(this.spanOf({ from: from + 1, to }));
      this.replace(from, to + 1, undefined);
    }
  }

  /** The colon of `use it for: drafts` parts nothing. */
  private leadsToObject(colon: number): boolean {
    const isWithinSentence = this.at(colon - 2).kind.tag !== "Stop" && colon + 1 < this.list.length;
    return isWithinSentence && /^(?:for|to|with|from|about|of|when|if|unless)$/.test(this.at(colon - 1).text);
  }

  private phraseAt(phrases: NonNullable<Word["phrases"]>, at: number): (typeof phrases)[number] | undefined {
    const next = this.at(at + 1).text;
    for (const phrase of phrases)
      if (phrase.words[1] === next && phrase.words.every((text, offset) => this.at(at + offset).text === text))
        return phrase;
    return undefined;
  }
}

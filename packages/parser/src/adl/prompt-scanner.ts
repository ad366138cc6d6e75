import { Cursor } from "../text/cursor.ts";
import { HOLE } from "../text/hole.ts";
import { lineStartAt } from "../text/lines.ts";
import { quotedEnd } from "../text/quotes.ts";
import { isBlank, isWordCode, skipBlanks, trimBlanks } from "../text/span.ts";
import {
  endsInColon,
  endsKeyword,
  endsMidSentence,
  exactKeyword,
  hasThenAhead,
  isHeading,
  leadsUpToWhen,
  markerEnd,
  mistypedContainment,
  mistypedKeyword,
  ruleAhead,
  startsOwnOrder,
  startsSequence,
} from "./heads.ts";
import type { StatementKeyword } from "./keywords.ts";
import { MarkdownScanner } from "./markdown-scanner.ts";
import { findColon, findMistypedThen, isMistypedThen } from "./separators.ts";
import { hasText, newToken, Tokens, type Token } from "./tokens.ts";

/** By their last four letters, which is quicker. Most keywords start a line, and those need not be found again. */
const INLINE_KEYWORD = /(?:THEN|WHEN|WAYS|EVER|SERT)\b(?<=\bTHEN|[ \t\r\u00a0](?:WHEN|ALWAYS|NEVER|ASSERT))/g;
const QUOTE = /["`“]/g;
const INCLUDE_PATH = /^(?:"[^"]*"|'[^']*'|[^\s"']\S*\.adl)$/;

/** Turns a prompt into tokens. Anything that is not clearly a statement continues the one before, or is prose. */
export class PromptScanner extends MarkdownScanner {
  /** The token whose text the next line may continue. */
  private open: Token | undefined;
  /** The rules around the current line, outermost first. */
  private readonly rules: { readonly when: Token; hasThen: boolean }[] = [];
  private readonly keywords = new Cursor(this.text, INLINE_KEYWORD);
  private readonly quotes = new Cursor(this.text, QUOTE);
  /** The current line has been searched for quotes up to here. */
  private unquotedFrom = 0;

  protected scanLine(): void {
    this.unquotedFrom = this.first;
    if (this.markdownBlock(this.rules.length > 0)) return;
    if (this.text[this.first] === HOLE && this.standsAlone()) this.close();
    if (!this.statement(this.first) && !this.item() && !this.furtherLine()) this.plainLine();
  }

  /** Lines that Helm prints below a whole statement, and no further in, are taken for statements of their own. */
  private standsAlone(): boolean {
    const { open } = this;
    if (!open || open.tokenType === Tokens.When || !hasText(open)) return false;
    return this.last === this.first + 1 && this.indent <= open.indent && !endsMidSentence(this.text, open.textEnd);
  }

  protected close(): void {
    const when = this.open;
    this.open = undefined;
    if (when?.tokenType !== Tokens.When) return;
    const slip = findMistypedThen(this.text, { start: when.textStart, end: when.textEnd });
    const start = slip?.start ?? findColon(this.text, { start: when.textStart, end: when.textEnd });
    if (start < 0 || (slip && this.thenFollows(when.textEnd))) return;
    const end = slip?.end ?? start + 1;
    const separator = newToken(slip ? Tokens.Then : Tokens.Colon, slip ? "THEN" : ":", start, end, when.indent);
    separator.inline = true;
    separator.owner = when;
    this.extend(separator, slip ? this.afterColon(end) : end, when.textEnd);
    when.textEnd = trimBlanks(this.text, when.textStart, start);
    this.tokens.push(separator);
    if (slip) this.noteSpelling("THEN", start, end);
  }

  private thenFollows(offset: number): boolean {
    return this.text.startsWith("THEN", skipBlanks(this.text, offset, this.text.length));
  }

  /** Scans the rest of the line if a statement starts at `start`. */
  private statement(start: number): boolean {
    const { text } = this;
    const end = this.wordEnd(start);
    const exact = exactKeyword(text, start, end);
    if (!endsKeyword(text, end) && !(exact === "THEN" && text[end] === ",")) return false;
    const keyword = exact ?? this.mistypedHead(start, end);
    if (!keyword || !this.startsStatement(keyword, start, end)) return false;
    if (keyword === "THEN") this.thenLine(start, end);
    else {
      this.close();
      if (start === this.first) this.leaveRules(keyword === "DEFINE" ? 0 : this.indent);
      this.head(keyword, start, end);
    }
    if (!exact) this.noteSpelling(keyword, start, end);
    return true;
  }

  private mistypedHead(start: number, end: number): StatementKeyword | undefined {
    const { text, open } = this;
    const rule = this.rules.at(-1);
    const awaitsThen = rule?.hasThen === false && (open === rule.when || this.tokens.at(-1)?.owner === rule.when);
    const isStep = rule !== undefined && open !== undefined && this.indent > rule.when.indent;
    if ((awaitsThen || isStep) && isMistypedThen(text, start, end) && !hasThenAhead(text, end)) return "THEN";
    const keyword = mistypedKeyword(text, start, end);
    if (keyword !== "WHEN" || !open || text.charCodeAt(start + 1) < 97 || start > this.first) return keyword;
    // A wrapped sentence may happen to put an ordinary "when" first on a line.
    const wraps = open.tokenType === Tokens.When || this.indent > open.indent || /, THEN\b/.test(ruleAhead(text, end));
    return wraps || leadsUpToWhen(text, open.textEnd) ? undefined : keyword;
  }

  private startsStatement(keyword: StatementKeyword, start: number, end: number): boolean {
    const { text, open } = this;
    if (keyword === "INCLUDE") return start === this.first && INCLUDE_PATH.test(text.slice(end, this.last).trim());
    if (keyword === "DEFINE") return start === this.first;
    if (keyword !== "WHEN") {
      // In `THEN report it and`, then `NEVER restart it`, the second line is still under the condition.
      const isPolarity = keyword === "ALWAYS" || keyword === "NEVER";
      return !isPolarity || !open || start > this.first || !endsMidSentence(text, open.textEnd);
    }
    if (isHeading(text, end)) return false;
    if (!open || start > this.first || !hasText(open) || open.tokenType === Tokens.When) return true;
    // Under `ALWAYS escalate`, or after `but only`, a `WHEN the disk is full` is a qualifier and not a rule of its own.
    const isWrapped =
      leadsUpToWhen(text, open.textEnd) || (open.tokenType === Tokens.Prose && text[open.textEnd - 1] === ",");
    const hangs = isWrapped || (open.tokenType === Tokens.Clause && this.indent > open.indent);
    return !hangs || /\bTHEN\b|:/.test(ruleAhead(text, end));
  }

  private head(keyword: Exclude<StatementKeyword, "THEN">, start: number, end: number): void {
    if (keyword === "DEFINE") {
      const token = this.pushDefinition(start, end);
      if (token.tokenType === Tokens.Constant) this.open = token;
    } else if (keyword === "INCLUDE") {
      this.extend(this.push(Tokens.Include, keyword, start, end), end, this.last);
    } else {
      if (keyword === "FOREACH") this.misspellings.push(...mistypedContainment(this.text, end, this.last));
      this.begin(keyword, start, end);
      this.words(this.afterColon(end));
    }
  }

  private begin(keyword: string, start: number, end: number): void {
    const type = keyword === "WHEN" ? Tokens.When : keyword === "FOREACH" ? Tokens.Foreach : Tokens.Clause;
    this.open = this.push(type, keyword, start, end);
    if (type === Tokens.When) this.rules.push({ when: this.open, hasThen: false });
  }

  private leaveRules(indent: number): void {
    const { rules } = this;
    while (rules.length > 0 && (rules[rules.length - 1]?.when.indent ?? -1) >= indent) rules.pop();
  }

  private thenLine(start: number, end: number): void {
    const previous = this.tokens.at(-1);
    const follows = (when: Token): boolean => previous === when || previous?.owner === when;
    const innermost = this.rules.at(-1);
    if (innermost?.hasThen !== false || !follows(innermost.when)) this.leaveRules(this.indent + 1);
    const rule = this.rules.at(-1);
    if (
      rule?.hasThen === false &&
      (follows(rule.when) || this.indent <= rule.when.indent || !this.hasColon(rule.when))
    ) {
      if (this.open !== rule.when) this.close();
      this.beginThen(start, end);
    } else if (this.open && !rule && this.takesThenAsWord(this.open)) {
      this.words(start);
      return;
    } else {
      // `THEN a pod is Pending THEN read its events` is a rule of its own that has lost its WHEN.
      const isOwnRule = /[^,] THEN /.test(this.text.slice(end, this.last));
      const continues = rule ? (!this.afterGap && !isOwnRule) || this.indent > rule.when.indent : start > this.first;
      const continuesList = !this.afterGap && previous !== undefined && this.takesThenAsWord(previous);
      this.close();
      this.open = this.push(continues || continuesList ? Tokens.Continuation : Tokens.StrayThen, "THEN", start, end);
    }
    this.words(this.afterThen(end));
  }

  private hasColon(when: Token): boolean {
    return this.text[skipBlanks(this.text, when.textEnd, this.text.length)] === ":";
  }

  private takesThenAsWord(token: Token): boolean {
    if (token.tokenType === Tokens.Clause) return token.image !== "DESCRIPTION" || this.text[token.textEnd - 1] === ",";
    if (token.tokenType !== Tokens.Prose) return token.tokenType === Tokens.Item || token.tokenType === Tokens.Foreach;
    const { text } = this;
    const lastLine = Math.max(token.textStart, lineStartAt(text, token.textEnd));
    return (
      token.indent > 0 ||
      text[token.textEnd - 1] === "," ||
      startsSequence(text, token.textStart) ||
      startsSequence(text, lastLine)
    );
  }

  private beginThen(start: number, end: number): void {
    const rule = this.rules.at(-1);
    this.open = this.push(Tokens.Then, "THEN", start, end);
    this.open.owner = rule?.when;
    if (rule) rule.hasThen = true;
  }

  private afterThen(end: number): number {
    return this.text[end] === "," ? end + 1 : this.afterColon(end);
  }

  private item(): boolean {
    const end = markerEnd(this.text, this.first);
    if (end < 0) return false;
    const start = skipBlanks(this.text, end, this.last);
    // `- WHEN x` and `- THEN y` as two bullets are one rule.
    const completesRule = this.open?.tokenType === Tokens.When && this.text.startsWith("THEN", start);
    if (completesRule && this.statement(start)) return true;
    this.close();
    this.leaveRules(this.indent + (this.afterGap ? 0 : 1));
    this.open = this.push(Tokens.Item, "", this.first, end);
    if (!this.fence(start) && !this.statement(start)) this.words(start);
    return true;
  }

  /** An `AND` line after a rule's action, or the `END` of a FOREACH. */
  private furtherLine(): boolean {
    const { text, first, last } = this;
    if (last - first === 3 && text.startsWith("END", first)) {
      this.close();
      this.push(Tokens.End, "END", first, last);
      return true;
    }
    const type = this.open?.tokenType;
    if ((type !== Tokens.Then && type !== Tokens.Continuation) || !text.startsWith("AND ", first)) return false;
    this.open = this.push(Tokens.Continuation, "AND", first, first + 3);
    this.words(first + 3);
    return true;
  }

  private plainLine(): void {
    if (!this.open || this.startsNewSentence(this.open)) {
      this.close();
      this.leaveRules(this.indent + (this.afterGap ? 0 : 1));
      this.open = this.push(Tokens.Prose, "", this.first, this.first);
    }
    this.words(this.first);
  }

  private startsNewSentence(open: Token): boolean {
    const { text, first } = this;
    if (open.tokenType === Tokens.When || this.indent > open.indent || !hasText(open)) return false;
    if (open.tokenType === Tokens.Constant) return true;
    if (!/[.!?]/.test(text.charAt(open.textEnd - 1))) return startsOwnOrder(text, first, open.textEnd);
    return open.tokenType !== Tokens.Prose && /^[*_]*[A-Z]/.test(text.slice(first, first + 4));
  }

  /** Adds the rest of the line to the open token, starting new ones at THEN and at further rules. */
  private words(from: number): void {
    const { text, last } = this;
    for (let end = this.keywords.nextEnd(from); end <= last && !this.isFull(); end = this.keywords.nextEnd(end)) {
      let start = end - 4;
      while (start > from && isWordCode(text.charCodeAt(start - 1))) start--;
      const open = this.open as Token;
      const keyword = exactKeyword(text, start, end);
      if (!keyword || !this.splitsAt(keyword, from, start, end) || this.isQuoted(start)) continue;
      this.extend(open, from, start);
      if (keyword === "THEN") this.beginThen(start, end);
      else {
        this.close();
        this.begin(keyword, start, end);
      }
      from = keyword === "THEN" ? this.afterThen(end) : this.afterColon(end);
    }
    this.extend(this.open as Token, from, last);
    // What follows a line that ends in a colon is a body, not a continuation.
    if (endsInColon(text, last)) this.close();
  }

  private splitsAt(keyword: StatementKeyword, from: number, start: number, end: number): boolean {
    const { text } = this;
    const open = this.open as Token;
    if (keyword === "THEN") return open.tokenType === Tokens.When && text[start - 1] !== "/";
    if (open.tokenType === Tokens.Constant || !isBlank(text.charCodeAt(start - 1))) return false;
    if (!isBlank(text.charCodeAt(end)) && text[end] !== ":") return false;
    const before = text.charAt(trimBlanks(text, from, start) - 1);
    const startsSentence = (before === "." || before === "!" || before === "?") && end < this.last - 1;
    if (keyword !== "WHEN")
      return open.tokenType !== Tokens.When && (startsSentence || (before === ";" && end < this.last));
    if (open.tokenType === Tokens.When) return before === ":" && hasThenAhead(text, end);
    const amongRules =
      open.tokenType !== Tokens.Prose && open.tokenType !== Tokens.Item && open.image !== "DESCRIPTION";
    if (startsSentence && amongRules) return true;
    // `ALWAYS check WHEN it began, THEN why` uses both words as English.
    return (
      /^(?:(?!\bWHEN\b)[^\n])*[^,\n] THEN\b/.test(ruleAhead(text, end)) &&
      !/^ (?:and|or) THEN/.test(text.slice(end, end + 9))
    );
  }

  private isQuoted(offset: number): boolean {
    while (this.unquotedFrom <= offset) {
      const quote = this.quotes.nextEnd(this.unquotedFrom) - 1;
      if (quote > offset) return false;
      this.unquotedFrom = Math.max(quote + 1, quotedEnd(this.text, quote, this.last));
    }
    return true;
  }
}

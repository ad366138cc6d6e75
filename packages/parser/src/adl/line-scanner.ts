import type { TokenType } from "chevrotain";
import { LIMITS } from "../limits.ts";
import { matchesAt } from "../text/cursor.ts";
import { lineEndAt, lineStartAt, widthOf } from "../text/lines.ts";
import { isWordCode, skipBlanks, trimBlanks, type Span } from "../text/span.ts";
import type { Keyword, Tree } from "./ast.ts";
import { DEFINE_CATEGORIES, intendedKeyword } from "./keywords.ts";
import { hasText, newToken, Tokens, type Token } from "./tokens.ts";

const FENCE = /(`{3,})[^`\n]*$|(~{3,})/my;

const TYPES = "duration|date|size|weight|length|percentage|share|count|(?:whole )?number|integer";
/** `tier AS ONE OF`, `refund amount AS money`, `order age AS a duration`. */
const DECLARATION = new RegExp(
  String.raw`(?!(?:${DEFINE_CATEGORIES.join("|")})\s)[^\s"]+(?:[ \t]+[^\s"]+){0,5}?[ \t]+(?:AS|as)[ \t]+(?:ONE OF|one of|(?:an amount of )?money|an? (?:${TYPES}))(?![\w-]|\.\w)`,
  "y",
);

/** What the scanners of both dialects share: lines, comments, fences and the tokens made so far. */
export abstract class LineScanner {
  readonly tokens: Token[] = [];
  readonly comments: Span[] = [];
  readonly misspellings: Keyword[] = [];
  unclosedFence: Tree["unclosedFence"];
  overflow: Tree["overflow"];

  /** The current line: its first and last visible characters, its indent, and where the next one starts. */
  protected first = 0;
  protected last = 0;
  protected indent = 0;
  protected next = 0;
  protected afterGap = true;

  constructor(protected readonly text: string) {}

  protected abstract scanLine(): void;

  /** Ends the statement that further lines could have continued. */
  protected abstract close(): void;

  scan(): this {
    while (this.next < this.text.length && !this.isFull()) {
      this.advance();
      if (this.first < this.last) this.scanLine();
      else this.gap();
    }
    this.close();
    return this;
  }

  protected isFull(): boolean {
    if (this.tokens.length < LIMITS.statements) return false;
    this.overflow ??= { start: this.first, end: this.first + 1, limit: "statements" };
    return true;
  }

  protected advance(): void {
    const { text } = this;
    const end = lineEndAt(text, this.next);
    const first = skipBlanks(text, this.next, end);
    this.first = first;
    this.indent = first > this.next ? widthOf(text, this.next, first) : 0;
    this.last = trimBlanks(text, first, end);
    this.next = end + 1;
  }

  protected gap(): void {
    this.close();
    this.afterGap = true;
  }

  protected comment(): void {
    this.gap();
    this.comments.push({ start: this.first, end: this.last });
  }

  protected push(type: TokenType, word: string, start: number, keywordEnd: number): Token {
    const token = newToken(type, word, start, keywordEnd, this.indent);
    token.inline = start > this.first;
    token.afterGap = this.afterGap;
    this.afterGap = false;
    this.tokens.push(token);
    return token;
  }

  protected extend(token: Token, from: number, to: number): void {
    const start = skipBlanks(this.text, from, to);
    if (start >= to) return;
    if (!hasText(token)) token.textStart = start;
    token.textEnd = trimBlanks(this.text, start, to);
  }

  protected wordEnd(from: number): number {
    while (from < this.last && isWordCode(this.text.charCodeAt(from))) from++;
    return from;
  }

  protected afterColon(keywordEnd: number): number {
    return this.text[keywordEnd] === ":" ? keywordEnd + 1 : keywordEnd;
  }

  protected noteSpelling(word: string, start: number, end: number): void {
    if (this.text.slice(start, end) !== word) this.misspellings.push({ word, start, end });
  }

  /** Pushes a Define or a Constant, whose text starts after the category. */
  protected pushDefinition(start: number, keywordEnd: number): Token {
    const categoryStart = skipBlanks(this.text, this.afterColon(keywordEnd), this.last);
    if (matchesAt(DECLARATION, this.text, categoryStart)) {
      const declaration = this.push(Tokens.Constant, "DEFINE", start, keywordEnd);
      this.extend(declaration, categoryStart, this.last);
      return declaration;
    }
    let categoryEnd = this.wordEnd(categoryStart);
    const written = this.text.slice(categoryStart, categoryEnd);
    const upper = written.toUpperCase();
    const known = DEFINE_CATEGORIES.find((word) => word === upper) ?? intendedKeyword(written, DEFINE_CATEGORIES);
    if (known) this.noteSpelling(known, categoryStart, categoryEnd);
    else if (written !== upper) categoryEnd = categoryStart;
    const token = this.push(known === "CONST" ? Tokens.Constant : Tokens.Define, "DEFINE", start, keywordEnd);
    token.category = known ?? this.text.slice(categoryStart, categoryEnd);
    token.textStart = token.textEnd = token.category ? categoryEnd : keywordEnd;
    this.extend(token, this.afterColon(categoryEnd), this.last);
    return token;
  }

  /** Takes a whole code fence, if one opens at `at`. One that is never closed runs to the end. */
  protected fence(at: number): boolean {
    const { text } = this;
    FENCE.lastIndex = at;
    const match = FENCE.exec(text);
    const marker = match?.[1] ?? match?.[2];
    if (marker === undefined) return false;
    this.close();
    const token = this.push(Tokens.Fence, "", at, at);
    for (let found = text.indexOf(marker, this.next); found >= 0; found = text.indexOf(marker, this.next)) {
      this.next = lineStartAt(text, found);
      this.advance();
      token.textEnd = this.last;
      if (found === this.first && /^[`~]+$/.test(text.slice(found, this.last))) return true;
    }
    this.next = text.length;
    token.textEnd = trimBlanks(text, at, text.length);
    this.unclosedFence = { start: at, end: at + marker.length };
    return true;
  }
}

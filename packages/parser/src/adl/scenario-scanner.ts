import { Balance } from "../text/balance.ts";
import { matchesAt } from "../text/cursor.ts";
import { lineEndAt } from "../text/lines.ts";
import { endsKeyword, exactKeyword, mistypedKeyword } from "./heads.ts";
import type { StatementKeyword } from "./keywords.ts";
import { LineScanner } from "./line-scanner.ts";
import { Tokens, type Token } from "./tokens.ts";

const ANY_CASE_HEAD = /(assert)(?=[ \t]*\(|:? +(?:synthesis|at least|discussion)\b)|(define)(?=\s+const\b)/iy;
const UNMISTAKABLE_HEAD = /[ \t]*(?:ASSERT ?\(|DEFINE +CONST\b|DESCRIPTION )/y;

/** Turns a scenario into the statements that its author meant, however the runner will read them. */
export class ScenarioScanner extends LineScanner {
  private open: Token | undefined;
  /** An earlier statement looked this far for its closer. The runner swallows all of it, so it is not searched again. */
  private unbalancedUntil = 0;

  protected close(): void {
    this.open = undefined;
  }

  protected scanLine(): void {
    const { text, first, last, open } = this;
    if (text[first] === "#") {
      this.comment();
      return;
    }
    const end = this.wordEnd(first);
    const keyword = endsKeyword(text, end) ? this.keywordAt(first, end) : undefined;
    const isIndented = open !== undefined && this.indent > open.indent;
    if (open && isIndented && keyword !== "ASSERT" && keyword !== "DEFINE" && keyword !== "DESCRIPTION") {
      this.extend(open, first, last);
    } else if (keyword) {
      this.noteSpelling(keyword, first, end);
      this.open = this.head(keyword, end);
      this.takeBalancedLines(this.open);
    } else {
      this.open = this.push(Tokens.Prose, "", first, first);
      this.extend(this.open, first, last);
    }
  }

  private keywordAt(start: number, end: number): StatementKeyword | undefined {
    ANY_CASE_HEAD.lastIndex = start;
    const anyCase = ANY_CASE_HEAD.exec(this.text);
    if (anyCase) return anyCase[1] ? "ASSERT" : "DEFINE";
    const keyword = exactKeyword(this.text, start, end) ?? mistypedKeyword(this.text, start, end);
    if (keyword === "INCLUDE") return /^\s*["']/.test(this.text.slice(end, this.last)) ? keyword : undefined;
    return keyword === "THEN" ? undefined : keyword;
  }

  private head(keyword: StatementKeyword, end: number): Token {
    if (keyword === "DEFINE") return this.pushDefinition(this.first, end);
    const type = keyword === "WHEN" ? Tokens.When : keyword === "FOREACH" ? Tokens.Foreach : Tokens.Clause;
    const token = this.push(keyword === "INCLUDE" ? Tokens.Include : type, keyword, this.first, end);
    this.extend(token, this.afterColon(end), this.last);
    return token;
  }

  /** Takes the lines up to the closing quote or parenthesis, unless another statement comes first. */
  private takeBalancedLines(token: Token): void {
    const { text } = this;
    const balance = new Balance();
    balance.add(text, this.first, this.last);
    let next = this.next;
    while (balance.isOpen) {
      if (next >= text.length || next < this.unbalancedUntil || matchesAt(UNMISTAKABLE_HEAD, text, next)) {
        this.unbalancedUntil = Math.max(next, this.unbalancedUntil);
        return;
      }
      const end = lineEndAt(text, next);
      balance.add(text, next, end);
      next = end + 1;
    }
    while (this.next < next) {
      this.advance();
      this.extend(token, this.first, this.last);
    }
  }
}

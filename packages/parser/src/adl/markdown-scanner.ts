import { Cursor, matchesAt } from "../text/cursor.ts";
import { lineEndAt, lineStartAt, widthOf } from "../text/lines.ts";
import { skipBlanks, trimBlanks } from "../text/span.ts";
import { markerEnd } from "./heads.ts";
import { LineScanner } from "./line-scanner.ts";
import { Tokens } from "./tokens.ts";

const CODE_INDENT = 4;
const COMMENT_END = /-->/g;
const PRE_END = /<\/pre>/g;
const QUOTED_FENCE = /(?:> ?){1,8}(`{3,20}|~{3,20})[^`\n]*$/my;
const STARTS_AS_ADL = /(?:WHEN|THEN|ASSERT|FOREACH|REQUIRES|AND)\b|[Ww]hen\b/y;
/** WHEN, THEN and ASSERT are also words of SQL and of test code. These are not. */
const ONLY_IN_ADL = /(?:DEFINE|DESCRIPTION|ALWAYS|NEVER|INCLUDE)\b|#[ \t]*adl-ignore/y;

/** Scans the Markdown of a prompt in which a keyword starts no rule: headings, comments, tables and code. */
export abstract class MarkdownScanner extends LineScanner {
  private commentEnds: Cursor | undefined;
  private preEnds: Cursor | undefined;
  /** What is indented up to here has been found to be ADL. */
  private adlEnd = 0;

  /** Takes the whole block, if one starts on the current line. What is indented within a rule is never code. */
  protected markdownBlock(isInRule: boolean): boolean {
    const { text, first } = this;
    switch (text[first]) {
      case "#":
        if (/\d/.test(text.charAt(first + 1))) return false;
        this.comment();
        return true;
      case "|":
        this.tableRow();
        return true;
    }
    return (
      this.enclosedBlock() || (this.afterGap && !isInRule && !/[`~>]/.test(text.charAt(first)) && this.indentedCode())
    );
  }

  /** The same for the blocks that have a mark at either end, and so need no context. */
  protected enclosedBlock(): boolean {
    switch (this.text[this.first]) {
      case "`":
      case "~":
        return this.fence(this.first);
      case ">":
        return this.quotedFence();
      case "<":
        return this.htmlComment() || this.pre();
      default:
        return false;
    }
  }

  private tableRow(): void {
    this.close();
    const previous = this.tokens.at(-1);
    const continues = previous?.tokenType === Tokens.Table && !this.afterGap;
    (continues ? previous : this.push(Tokens.Table, "", this.first, this.first)).textEnd = this.last;
  }

  /** Only one that has its lines to itself. */
  private htmlComment(): boolean {
    const { text, first } = this;
    if (!text.startsWith("<!--", first)) return false;
    const end = (this.commentEnds ??= new Cursor(text, COMMENT_END)).nextEnd(first);
    if (end > text.length || !matchesAt(/[ \t\r]{0,200}$/my, text, end)) return false;
    this.comment();
    while (this.next < end) {
      this.advance();
      if (this.first < this.last) this.comment();
    }
    return true;
  }

  private pre(): boolean {
    const { text, first } = this;
    if (!matchesAt(/<pre[ >]/y, text, first)) return false;
    const end = (this.preEnds ??= new Cursor(text, PRE_END)).nextEnd(first);
    return end <= text.length && this.codeUpTo(lineEndAt(text, end));
  }

  /** One that is not closed ends with its block quote. */
  private quotedFence(): boolean {
    const { text, first } = this;
    QUOTED_FENCE.lastIndex = first;
    const marker = QUOTED_FENCE.exec(text)?.[1];
    if (marker === undefined) return false;
    let end = lineEndAt(text, first);
    while (matchesAt(/\n[ \t]*>/y, text, end)) {
      const start = end + 1;
      end = lineEndAt(text, start);
      const words = text.slice(start, end).replace(/^[\s>]+/, "");
      if (words.startsWith(marker)) break;
    }
    return this.codeUpTo(end);
  }

  /** Rules are indented under a paragraph too, so a block is code only if nothing shows it to be ADL. */
  private indentedCode(): boolean {
    const { text, first } = this;
    const previous = this.tokens.at(-1);
    if (this.indent < CODE_INDENT || previous?.tokenType !== Tokens.Prose || previous.indent > 0) return false;
    if (first < this.adlEnd || matchesAt(STARTS_AS_ADL, text, first) || markerEnd(text, first) >= 0) return false;
    let end = first;
    for (let at = first; at < text.length; at = skipBlanks(text, end, text.length)) {
      if (widthOf(text, lineStartAt(text, at), at) < CODE_INDENT) break;
      end = lineEndAt(text, at);
      if (matchesAt(ONLY_IN_ADL, text, at)) {
        this.adlEnd = end;
        return false;
      }
    }
    return this.codeUpTo(end);
  }

  private codeUpTo(lineEnd: number): true {
    this.close();
    this.push(Tokens.Fence, "", this.first, this.first).textEnd = trimBlanks(this.text, this.first, lineEnd);
    this.next = lineEnd + 1;
    return true;
  }
}

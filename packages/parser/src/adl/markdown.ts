import { Cursor, matchesAt } from "../text/cursor.ts";
import { lineEndAt, lineStartAt, widthOf } from "../text/lines.ts";
import { skipBlanks } from "../text/span.ts";
import { markerEnd } from "./heads.ts";

export const CODE_INDENT = 4;
const COMMENT_END = /-->/g;
const STARTS_AS_ADL = /(?:WHEN|THEN|ASSERT|FOREACH|REQUIRES|AND)\b|[|`~]|[Ww]hen\b/y;
/** WHEN, THEN and ASSERT are also words of SQL and of test code. These are not. */
const ONLY_IN_ADL = /(?:DEFINE|DESCRIPTION|ALWAYS|NEVER|INCLUDE)\b|#[ \t]*adl-ignore/y;

/** Finds the blocks of Markdown, other than fences, in which a keyword starts no rule. Offsets must not decrease. */
export class MarkdownBlocks {
  private commentEnds: Cursor | undefined;
  /** What is indented up to here has been found to be ADL. */
  private adlEnd = 0;

  constructor(private readonly text: string) {}

  /** The end of the HTML comment that starts at `at` and has its lines to itself, or -1. */
  commentEnd(at: number): number {
    const { text } = this;
    if (!text.startsWith("<!--", at)) return -1;
    const end = (this.commentEnds ??= new Cursor(text, COMMENT_END)).nextEnd(at);
    return end <= text.length && matchesAt(/[ \t\r]{0,200}$/my, text, end) ? end : -1;
  }

  /**
   * The end of the last line of the code that starts at `at`, or -1. Rules are indented under prose
   * too, so it is code only if nothing shows it to be ADL.
   */
  codeEnd(at: number): number {
    const { text } = this;
    if (at < this.adlEnd || matchesAt(STARTS_AS_ADL, text, at) || markerEnd(text, at) >= 0) return -1;
    let end = -1;
    for (let first = at; first < text.length; first = skipBlanks(text, end, text.length)) {
      if (end >= 0 && widthOf(text, lineStartAt(text, first), first) < CODE_INDENT) break;
      end = lineEndAt(text, first);
      if (matchesAt(ONLY_IN_ADL, text, first)) {
        this.adlEnd = end;
        return -1;
      }
    }
    return end;
  }
}

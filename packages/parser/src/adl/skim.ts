// Most skills are prose. Skimming finds their code blocks without reading the lines between, and says whether the rest
// is worth parsing.

import { Cursor, matchesAt } from "../text/cursor.ts";
import { lineStartAt } from "../text/lines.ts";
import { skipBlanks, type Span } from "../text/span.ts";
import { markerEnd } from "./heads.ts";
import { MarkdownScanner } from "./markdown-scanner.ts";

export interface Skim {
  /** What lies outside code blocks and HTML comments, in order. */
  readonly prose: readonly Span[];
  readonly hasUnclosedFence: boolean;
  /** If not, the text's tree has nothing but prose, lists, tables and code. */
  readonly mayHaveRules: boolean;
}

const BLOCK_MARK = /```|~~~|<!--|<pre/g;
/** A mistyped keyword counts only beside one of these, since it takes a THEN or a DEFINE's category to show ADL. */
const RULE_WORD =
  /\b(?:WHEN|THEN|ALWAYS|NEVER|ASSERT|FOREACH|INCLUDE|STEP|DEFINE|COMPONENT|DOMAIN|[Dd]efine(?= +(?:[Cc]omponent|[Dd]omain|[Ss]ystem|SYSTEM)))(?![^\s:(,])/g;

/** In the middle of a sentence, or in a heading, these two are only English. */
const ONLY_STRESSED = /(?<=(?:[a-z,#]|\*\*) (?:ALWAYS|NEVER))/y;

class BlockScanner extends MarkdownScanner {
  readonly prose: Span[] = [];

  override scan(): this {
    const { text } = this;
    let start = 0;
    while (matchesAt(BLOCK_MARK, text, this.next)) {
      const end = (this.next = lineStartAt(text, BLOCK_MARK.lastIndex));
      this.advance();
      if (!this.scanLine()) continue;
      if (end > start) this.prose.push({ start, end });
      start = this.next;
    }
    if (start < text.length) this.prose.push({ start, end: text.length });
    return this;
  }

  /** Gives whether a block started on the line. */
  protected scanLine(): boolean {
    const marker = markerEnd(this.text, this.first);
    return marker < 0 ? this.enclosedBlock() : this.fence(skipBlanks(this.text, marker, this.last));
  }

  protected close(): void {
    // Nothing here runs on over lines.
  }
}

export function skim(text: string): Skim {
  const { prose, unclosedFence } = new BlockScanner(text).scan();
  const ruleWords = new Cursor(text, RULE_WORD);
  const hasRuleWord = ({ start, end }: Span): boolean => {
    for (let at = ruleWords.nextEnd(start); at <= end; at = ruleWords.nextEnd(at))
      if (!matchesAt(ONLY_STRESSED, text, at)) return true;
    return false;
  };
  return {
    prose,
    hasUnclosedFence: unclosedFence !== undefined,
    mayHaveRules: prose.some(hasRuleWord),
  };
}

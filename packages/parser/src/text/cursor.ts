import type { Span } from "./span.ts";

/** Whether a sticky pattern matches at an offset. Its `lastIndex` is then the end of the match. */
export function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/**
 * Finds the next match of a global pattern. It remembers a match that lies further on, so that asking once per line
 * still reads the text only once. Offsets must not decrease from call to call.
 */
export class Cursor {
  private foundEnd = -1;

  constructor(
    private readonly text: string,
    private readonly pattern: RegExp,
  ) {}

  /** The end of the first match that ends after `from`, or a number past the end of the text. */
  nextEnd(from: number): number {
    if (this.foundEnd <= from) {
      this.pattern.lastIndex = from;
      this.foundEnd = this.pattern.test(this.text) ? this.pattern.lastIndex : this.text.length + 1;
    }
    return this.foundEnd;
  }
}

/** Where a global pattern matches. Unlike `matchAll`, this does not copy the pattern. */
export function spansOf(pattern: RegExp, text: string): Span[] {
  const spans: Span[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) spans.push({ start: match.index, end: pattern.lastIndex });
  return spans;
}

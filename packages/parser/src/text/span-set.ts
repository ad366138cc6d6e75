import { lastAtOrBefore, type Span } from "./span.ts";

/** Stretches of a text, which may overlap. */
export class SpanSet {
  private readonly starts: number[] = [];
  /** The furthest end of the spans up to each. */
  private readonly ends: number[] = [];

  constructor(spans: readonly Span[]) {
    for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
      this.starts.push(start);
      this.ends.push(Math.max(end, this.ends.at(-1) ?? 0));
    }
  }

  touches({ start, end }: Span): boolean {
    return start < (this.ends[lastAtOrBefore(this.starts, end - 1)] ?? -1);
  }
}

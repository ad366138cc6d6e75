// A prompt is seldom a plain stretch of its file: YAML indents, folds and escapes it, and Helm leaves holes in it. A mapped
// text keeps the way back, so that every finding and fix has its exact place.

import { lastAtOrBefore, type Span } from "./span.ts";

/** Text taken out of a file, which knows where each of its characters came from. */
export interface MappedText {
  readonly text: string;
  /** The file offset of the character at `offset`. */
  fileStart(offset: number): number;
  /** The file offset just past the character before `offset`. */
  fileEnd(offset: number): number;
}

export function toFileSpan(mapped: MappedText, span: Span): Span {
  const start = mapped.fileStart(span.start);
  return { start, end: span.end > span.start ? Math.max(start, mapped.fileEnd(span.end)) : start };
}

/** The first offset in the text that lies at or after a file offset. */
export function fromFileOffset(mapped: MappedText, fileOffset: number): number {
  let low = 0;
  let high = mapped.text.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (mapped.fileStart(middle) < fileOffset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** An unchanged stretch of a file. */
export class FileSlice implements MappedText {
  constructor(
    readonly text: string,
    private readonly base = 0,
  ) {}

  fileStart(offset: number): number {
    return this.base + offset;
  }

  fileEnd(offset: number): number {
    return this.base + offset;
  }
}

/** Offsets of a derived text, as runs that each stand for a stretch of the text it was derived from. */
export class OffsetMap {
  private readonly starts: number[] = [];
  private readonly sourceStarts: number[] = [];
  private readonly sourceEnds: number[] = [];
  private length = 0;
  private lastRun = -1;

  constructor(private readonly origin = 0) {}

  /** Appends `length` derived characters that stand for the source from `start` to `end`. */
  add(length: number, start: number, end: number): void {
    if (length === 0) return;
    this.starts.push(this.length);
    this.sourceStarts.push(start);
    this.sourceEnds.push(end);
    this.length += length;
  }

  /** Offsets are mostly asked for in order, so the run of the last one is tried first. */
  private runAt(offset: number): number {
    const { starts, lastRun } = this;
    const isInLast =
      lastRun >= 0 && (starts[lastRun] as number) <= offset && offset < (starts[lastRun + 1] ?? this.length);
    return isInLast ? lastRun : (this.lastRun = lastAtOrBefore(starts, offset));
  }

  start(offset: number): number {
    const run = this.runAt(offset);
    if (run < 0) return this.origin;
    const end = this.sourceEnds[run] as number;
    if (offset >= this.length) return end;
    return Math.min((this.sourceStarts[run] as number) + offset - (this.starts[run] as number), end);
  }

  end(offset: number): number {
    const run = this.runAt(offset - 1);
    if (run < 0) return this.start(0);
    const endsRun = offset >= (this.starts[run + 1] ?? this.length);
    return endsRun ? (this.sourceEnds[run] as number) : this.start(offset);
  }
}

/** Builds a new text from pieces of another, keeping the way back to the file. */
export class DerivedText implements MappedText {
  text = "";
  private readonly map = new OffsetMap();

  constructor(private readonly source: MappedText) {}

  copy(start: number, end: number): void {
    this.substitute(this.source.text.slice(start, end), start, end);
  }

  substitute(text: string, start: number, end: number): void {
    this.map.add(text.length, start, end);
    this.text += text;
  }

  fileStart(offset: number): number {
    return this.source.fileStart(this.map.start(offset));
  }

  fileEnd(offset: number): number {
    return this.source.fileEnd(this.map.end(offset));
  }
}

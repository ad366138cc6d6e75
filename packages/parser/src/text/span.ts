/** A half-open range of UTF-16 offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface TextEdit extends Span {
  readonly text: string;
}

export function sliceOf(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}

export function isEmpty(span: Span): boolean {
  return span.end <= span.start;
}

export function isBlank(code: number): boolean {
  return code === 32 || code === 9 || code === 13 || code === 10 || code === 0xa0;
}

export function skipBlanks(text: string, from: number, limit: number): number {
  while (from < limit && isBlank(text.charCodeAt(from))) from++;
  return from;
}

export function trimBlanks(text: string, limit: number, end: number): number {
  while (end > limit && isBlank(text.charCodeAt(end - 1))) end--;
  return end;
}

export function trimSpan(text: string, start: number, end: number): Span {
  const first = skipBlanks(text, start, end);
  return { start: first, end: trimBlanks(text, first, end) };
}

export function isWordCode(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95;
}

/** How many items at the front pass a test that, once failed, fails for all the rest. */
export function countLeading<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the last of the ascending values that is at most `value`, or -1. */
export function lastAtOrBefore(ascending: readonly number[], value: number): number {
  return countLeading(ascending, (other) => other <= value) - 1;
}

/** A cursor at either end of a span is on it. */
export function touches({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset <= end;
}

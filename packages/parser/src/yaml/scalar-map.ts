import { OffsetMap } from "../text/mapped.ts";
import type { Span } from "../text/span.ts";

/** Lines up a scalar's decoded value with its source. The YAML library decodes; this only counts characters. */
export function mapScalar(source: string, raw: Span, value: string, style: ScalarStyle, indent: number): OffsetMap {
  const map = new OffsetMap(raw.start);
  if (style === "literal" || style === "folded") mapBlock(map, source, raw, value, Math.max(0, indent));
  else mapFlow(map, source, raw, style);
  return map;
}

const LINE_BREAK = /\r\n?|\n|$/g;

function mapBlock(map: OffsetMap, source: string, raw: Span, value: string, indent: number): void {
  let mapped = 0;
  /** The line breaks since the last text, each of which the value may keep. */
  let breaks: Span[] = [];
  const mapBreaks = (count: number): void => {
    for (let index = 0; index < count; index++) {
      const { start, end } = breaks[index] ?? { start: raw.end, end: raw.end };
      map.add(1, start, end);
    }
    mapped += count;
    breaks = [];
  };
  for (let lineStart = raw.start; lineStart < raw.end;) {
    LINE_BREAK.lastIndex = lineStart;
    const lineEnd = Math.min(LINE_BREAK.exec(source)?.index ?? raw.end, raw.end);
    const next = Math.max(LINE_BREAK.lastIndex, lineEnd);
    const start = lineStart + indent;
    if (start < lineEnd) {
      let kept = 0;
      while (value[mapped + kept] === "\n") kept++;
      // A single break that folding turned into a space.
      mapBreaks(kept === 0 && breaks.length > 0 ? 1 : kept);
      map.add(lineEnd - start, start, lineEnd);
      mapped += lineEnd - start;
    }
    breaks.push({ start: lineEnd, end: next });
    lineStart = Math.max(next, lineStart + 1);
  }
  mapBreaks(value.length - mapped);
}

const FOLD = String.raw`(?<![ \t])[ \t]*[\r\n][ \t\r\n]*`;
const IRREGULAR = {
  plain: new RegExp(FOLD, "g"),
  single: new RegExp(`''|${FOLD}`, "g"),
  double: new RegExp(
    String.raw`\\(?:[\r\n][ \t\r\n]*|x..|u....|U........|[^])|(?<=\\[ \t])[ \t]*[\r\n][ \t\r\n]*|${FOLD}`,
    "g",
  ),
};

function mapFlow(map: OffsetMap, source: string, raw: Span, style: keyof typeof IRREGULAR): void {
  let copied = raw.start;
  for (const { 0: written, index } of source.slice(raw.start, raw.end).matchAll(IRREGULAR[style])) {
    const start = raw.start + index;
    map.add(start - copied, copied, start);
    copied = start + written.length;
    map.add(decodedLength(written), start, copied);
  }
  map.add(raw.end - copied, copied, raw.end);
}

function decodedLength(written: string): number {
  const breaks = written.match(/\r\n?|\n/g)?.length ?? 0;
  if (breaks > 0) return written.startsWith("\\") ? breaks - 1 : Math.max(1, breaks - 1);
  return written.startsWith("\\U") && parseInt(written.slice(2), 16) > 0xffff ? 2 : 1;
}

export type ScalarStyle = "plain" | "single" | "double" | "literal" | "folded";

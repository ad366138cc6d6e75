import { SourceMap } from "@adl/workspace";
import { toJson } from "../output.ts";
import type { Report } from "./report.ts";

export function* jsonReport({ diagnostics, summary, cwd }: Report): Generator<string> {
  const sourceMap = new SourceMap(cwd);
  yield '{"diagnostics":';
  yield* jsonList(diagnostics, (diagnostic) => sourceMap.locate(diagnostic));
  yield `,"summary":${toJson(summary)}}\n`;
}

/** A JSON array with one item on each line, made an item at a time. */
export function* jsonList<Item>(items: readonly Item[], convert: (item: Item) => unknown): Generator<string> {
  let before = "[\n";
  for (const item of items) {
    yield before + toJson(convert(item));
    before = ",\n";
  }
  yield items.length > 0 ? "\n]" : "[]";
}

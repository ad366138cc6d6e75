import { sourceOf } from "@adl/model";
import { expect, test } from "vitest";
import { settleFixes } from "../src/edits/fixes.ts";

/** Settles a text under a checker that wants each key of `replacements` changed, and finds any `[` broken. */
function settle(text: string, replacements: Record<string, string>) {
  const original = sourceOf("/a.yaml", text);
  const { files } = settleFixes(([file = original]) => [
    ...Object.entries(replacements).flatMap(([wrong, right]) => {
      const start = file.text.indexOf(wrong);
      const fix = { title: "", safe: true, edits: [{ start, end: start + wrong.length, text: right }] };
      return start < 0 ? [] : [{ ruleId: "missing-then", file, fix }];
    }),
    ...(file.text.includes("[") ? [{ ruleId: "invalid-yaml", file }] : []),
  ]);
  return files.map(({ after, fixes }) => [after.text, fixes]);
}

test("a fix may uncover another", () => expect(settle("a", { a: "b", b: "c" })).toEqual([["c", 2]]));

test("of two fixes that overlap, the first wins", () =>
  expect(settle("abc", { bc: "y", ab: "x" })).toEqual([["xc", 1]]));

test("fixes that undo each other come to an end", () => expect(settle("a", { a: "b", b: "a" })).toEqual([]));

test("a round that breaks the YAML is taken back", () => expect(settle("a", { a: "b", b: "[" })).toEqual([["b", 1]]));

import fc from "fast-check";
import { expect, test } from "vitest";
import { filesNamedIn } from "../src/markdown/links.ts";
import { parseCondition, parseSentences } from "../src/rule/parse.ts";
import { Words } from "../src/rule/scanner.ts";
import { sliceOf, type Span } from "../src/text/span.ts";

const SEEDED = { seed: 1, numRuns: 2000 };

const textOf = (pieces: string) =>
  fc
    .array(fc.tuple(fc.constantFrom(...pieces.split(/\s+/)), fc.constantFrom(" ", " ", "", "\n")), { maxLength: 20 })
    .map((parts) => parts.flat().join(""));

const phrase = textOf(`AND OR NOT and or not either neither nor the pod is isn't above between at least more than to
  > <= != - ( ) , ; . " \` 0 5 1.5 80% $3 5m two hundred LIMIT f(a) --flag a/b {x} é İ 😀 constructor never delete
  before asking that if unless of it you do have : ** using 2025-02-30 words back up so`);

function expectInOrderInside(spans: readonly Span[], outer: Span) {
  const offsets = [outer.start, ...spans.flatMap(({ start, end }) => [start, end]), outer.end];
  expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
}

test("any words lie in order inside their text, and parse to sentences that hold all but the stops", () => {
  const constants = (name: string) => (name === "LIMIT" ? "3" : undefined);
  const property = fc.property(
    phrase,
    phrase,
    phrase,
    fc.constantFrom("verb", "order", "statement"),
    (before, text, after, expected) => {
      const source = `${before}\n${text}\n${after}`;
      const span = { start: before.length + 1, end: before.length + 1 + text.length };
      const words = new Words(source, span, { constants });
      const starts = words.list.map((_, from) => words.spanOf({ from, to: from + 1 }).start);
      expectInOrderInside(
        starts.map((start) => ({ start, end: start })),
        span,
      );
      const held = parseSentences(words, expected)!.flatMap((sentence) => words.slice(sentence));
      const isWord = ({ kind }) => kind.tag !== "Stop";
      expect(held.filter(isWord)).toEqual(words.list.filter(isWord));
      parseCondition(new Words(source, span, { constants, groups: true }));
    },
  );
  fc.assert(property, SEEDED);
});

test("a file that Markdown names is written at its span", () => {
  const markdown = textOf(
    "[a](b.md) [a]( ![a](<c/d.png>) [a]: b.md c/d.sh `c/d.sh` ` ``` ( ) [ ] < > # - <!-- --> \\ é",
  );
  let named = 0;
  const property = fc.property(markdown, (text) => {
    for (const file of filesNamedIn(text, () => true)) {
      expect(sliceOf(text, file).replace(/#.*/, "")).toBe(file.path);
      named++;
    }
  });
  fc.assert(property, SEEDED);
  expect(named).toBeGreaterThan(500);
});

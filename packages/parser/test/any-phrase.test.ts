import fc from "fast-check";
import { expect, test } from "vitest";
import { filesNamedIn } from "../src/markdown/links.ts";
import { parseCondition, parsePhrase } from "../src/rule/grammar.ts";
import { sliceOf, type Span } from "../src/text/span.ts";

const SEEDED = { seed: 1, numRuns: 2000 };

const textOf = (pieces: string) =>
  fc
    .array(fc.tuple(fc.constantFrom(...pieces.split(/\s+/)), fc.constantFrom(" ", " ", "", "\n")), { maxLength: 20 })
    .map((parts) => parts.flat().join(""));

const phrase = textOf(`AND OR NOT and or not either neither nor the pod is isn't above between at least more than to
  > <= != - ( ) , ; . " \` 0 5 1.5 80% $3 5m two hundred LIMIT f(a) --flag a/b {x} é İ 😀 constructor`);

function expectInOrderInside(spans: readonly Span[], outer: Span) {
  const offsets = [outer.start, ...spans.flatMap(({ start, end }) => [start, end]), outer.end];
  expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
}

const piecesOf = (node) => node.pieces ?? (node.operands ?? [node.operand]).flatMap(piecesOf);

test("the pieces of any phrase or condition lie in order inside it", () => {
  const constants = (name: string) => (name === "LIMIT" ? "3" : undefined);
  const property = fc.property(phrase, phrase, phrase, (before, text, after) => {
    const source = `${before}\n${text}\n${after}`;
    const span = { start: before.length + 1, end: before.length + 1 + text.length };
    expectInOrderInside(parsePhrase(source, span, constants), span);
    const condition = parseCondition(source, span, constants);
    if (condition) expectInOrderInside(piecesOf(condition), span);
  });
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

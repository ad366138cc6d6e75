import fc from "fast-check";
import { expect, test } from "vitest";
import type { Statement } from "../src/adl/ast.ts";
import { parseAdl } from "../src/adl/parse.ts";
import { skim } from "../src/adl/skim.ts";
import { walk } from "../src/adl/walk.ts";
import { filesNamedIn } from "../src/markdown/links.ts";
import { sliceOf } from "../src/text/span.ts";

const FENCE = "```";
const LINES = [
  ...["", "", "Plain words.", "# You NEVER know", "| NEVER | b |", "It should NEVER happen", "**Note:** ALWAYS check"],
  ...[FENCE, `${FENCE}sql`, `${FENCE}\``, "~~~", `- ${FENCE}sh`, `  ${FENCE}`, `> ${FENCE}`, `Say ${FENCE} here`],
  ...["<!--", "-->", "<!-- aside -->", "<pre>", "</pre>", "- an item", "1. a step"],
  ...["NEVER guess", "* ALWAYS ask", "Stop. NEVER guess", "WHEN a THEN b", "when a THEN b", "STEP 1: look"],
  ...["ASSERT(a)", "DEFNE COMPONENT a-b", "define component a-b", "DEFINE CONST A AS 1", 'INCLUDE "a.adl"'],
];
const texts = fc
  .tuple(fc.array(fc.constantFrom(...LINES), { maxLength: 8 }), fc.constantFrom("\n", "\r\n"))
  .map(([lines, end]) => lines.join(end));

test("skimming passes over no rule, and finds an unclosed fence just as parsing does", () => {
  let skipped = 0;
  const property = fc.property(texts, (text) => {
    const [tree, skimmed] = [parseAdl(text), skim(text)];
    const kinds = new Set<Statement["kind"]>();
    walk(tree.statements, ({ kind }) => kinds.add(kind));
    expect(skimmed.hasUnclosedFence).toBe(tree.unclosedFence !== undefined);
    if (skimmed.mayHaveRules) return;
    skipped++;
    expect(["prose", "item", "fence", "table"]).toEqual(expect.arrayContaining([...kinds]));
  });
  fc.assert(property, { seed: 3, numRuns: 5000 });
  expect(skipped).toBeGreaterThan(1000);
});

test.each([
  `${FENCE}sql\nCASE WHEN a THEN b\n${FENCE}`,
  "You should NEVER guess.",
  "## NEVER do this",
  "**ALWAYS** ask.",
])("%j needs no tree", (text) => expect(skim(text).mayHaveRules).toBe(false));

test.each([
  [
    "a list goes on after its fence",
    `1. Run:\n\n    ${FENCE}\n    a\n\n    b\n    ${FENCE}\n\n    See [it](a.md).`,
    ["a.md"],
  ],
  ["indented code", "Words.\n\n    [it](a.md)\n\n[it](b.md)", ["b.md"]],
  ["a comment over several paragraphs", "<!--\n\n[it](a.md)\n\n-->\n\n[it](<b c.md>)", ["b c.md"]],
  ["a path in other letters", "Read `références/概要.md`, not docs/a.md.", ["références/概要.md"]],
])("the files that are named where %s", (_, text, paths) => {
  expect(filesNamedIn(text, () => true).map((file) => sliceOf(text, file))).toEqual(paths);
});

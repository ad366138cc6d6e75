import fc from "fast-check";
import { expect, test } from "vitest";
import { parseAdl } from "../src/adl/parse.ts";
import { applyEdits } from "../src/format/edits.ts";
import { formatPrompt } from "../src/format/prompt.ts";

const format = (text: string) => applyEdits(text, formatPrompt(parseAdl(text), { container: "file", lineEnd: "\n" }));

test.each([
  ["a tab in a command", "ALWAYS split with awk -F'\t' first\n"],
  ["a pattern", "WHEN a line matches /^ERROR  [0-9]+/ THEN count it\n"],
  ["a table's header", "ALWAYS print name    ready   status\n"],
  ["a blank after a sign", "ALWAYS start the signature with -- \n"],
  ["a Makefile", "ALWAYS end the Makefile with:\n\nall:\n\tgo build ./...\n\t- rm out\n"],
  ["a sample's blank lines", "ALWAYS lay it out so:\n\nimport os\n\n\ndef main():\n  \n    pass\n"],
  ["a row with an empty last field", "ALWAYS write rows as\nname\tage\t\n"],
  ["tabs that a sample shares with a rule", "WHEN asked:\n\tALWAYS print\n\t\tname\n"],
])("keeps %s", (_, text) => expect(format(text)).toBe(text));

test("the author's own words keep every blank between them", () => {
  const blank = fc.constantFrom(" ", "  ", "\t", " \t ");
  const word = fc.constantFrom("a", "pod", "ERROR", "/^x", "-F'", "|", "$", "\\", "1.", "-", "é", "x:", "%s");
  const words = fc.array(fc.tuple(word, blank), { maxLength: 4 }).map((pairs) => `w ${pairs.flat().join("")}z`);
  const lineBreak = fc.constantFrom("\n", "\n\t", "  \n", "\t\n", "\n\n\n", "\n \n  ");
  const sample = fc.array(fc.tuple(words, lineBreak), { maxLength: 3 }).map((lines) => `${lines.flat().join("")}end`);
  const property = fc.property(words, words, sample, blank, (condition, action, lines, gap) => {
    const rule = (space: string) =>
      `${["WHEN", condition, "THEN", action].join(space)}\n${lines}\nNEVER${space}guess\n`;
    expect(format(rule(gap))).toBe(rule(" "));
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

import { parseYamlDocument, toData } from "@adl/parser";
import fc from "fast-check";
import { expect, test } from "vitest";
import { escapedJson, toYaml } from "../src/shared/emit/yaml.ts";

const PIECES = [
  "a",
  "no",
  "1",
  " ",
  "\t",
  "\n",
  "\r",
  "#",
  ": ",
  "- ",
  "---",
  "'",
  '"',
  "\\",
  "{{",
  "|",
  "é",
  "🙂",
  "\u0085",
  "\u2028",
  "\u007f",
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join(""));
const readBack = (yaml) => toData(parseYamlDocument(yaml).root);
const SEEDED = { seed: 1, numRuns: 2000 };

test("any text that is written as YAML reads back the same", () => {
  fc.assert(
    fc.property(text, (content) => void expect(readBack(toYaml({ spec: { content } }))).toEqual({ spec: { content } })),
    SEEDED,
  );
});

test("escaped text is one line, lacks what was to be escaped, and reads back the same", () => {
  fc.assert(
    fc.property(text, (content) => {
      const escaped = escapedJson(content, /\{(?=\{)/g);
      expect(escaped).not.toMatch(/\{\{|[\n\r\u0085\u2028]/);
      expect(readBack(`content: ${escaped}\n`)).toEqual({ content });
    }),
    SEEDED,
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineHelm } from "../src/template/helm.ts";
import { HOLE } from "../src/text/hole.ts";
import { LineIndex } from "../src/text/lines.ts";
import { toFileSpan } from "../src/text/mapped.ts";
import { sliceOf } from "../src/text/span.ts";
import { scalarAt } from "../src/yaml/nodes.ts";
import { parseYamlDocument, parseYamlStream } from "../src/yaml/parse.ts";
import type { YamlScalar } from "../src/yaml/scalar.ts";

const words = fc
  .array(fc.constantFrom("a", "WHEN", "é", "😀", "漢", "x y", " ", "\n", "\n\n", "\n  ", " \n", "'", '"', "\\", "\t"), {
    maxLength: 25,
    size: "max",
  })
  .map((parts) => `b${parts.join("")}c`);
const indent = (text: string) => text.replaceAll("\n", "\n    ");
const styles = {
  plain: (text: string) => indent(text),
  single: (text: string) => `'${indent(text.replaceAll("'", "''"))}'`,
  double: (text: string) => `"${indent(text.replace(/["\\]/g, "\\$&"))}"`,
  literal: (text: string) => `|\n    ${indent(text)}`,
  keep: (text: string) => `|+2 # note\n    ${indent(text)}\n\n`,
  folded: (text: string) => `>-\n    ${indent(text)}`,
};

test.each(Object.entries(styles))("each character of a %s scalar maps back to itself", (_, write) => {
  fc.assert(
    fc.property(words, fc.boolean(), (text, isCrlf) => {
      const file = `# é\nspec:\n  content: ${write(text)}\n  next: 1\n`.replaceAll("\n", isCrlf ? "\r\n" : "\n");
      const scalar = scalarAt(parseYamlDocument(file).root, "spec", "content") as YamlScalar;
      let previous = 0;
      for (let at = 0; at < scalar.text.length; at++) {
        const span = toFileSpan(scalar, { start: at, end: at + 1 });
        const written = sliceOf(file, span);
        if (/\s/.test(scalar.text[at])) expect(written.trim()).toBe("");
        else expect(written.at(-1)).toBe(scalar.text[at]);
        expect(span.start).toBeGreaterThanOrEqual(previous);
        previous = span.start;
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("escapes map to their whole spelling", () => {
  const file = 'a: "\\u00e9\\x41\\U0001F600\\n\\\n   b\\ \n  WHEN"';
  const scalar = scalarAt(parseYamlDocument(file).root, "a") as YamlScalar;
  const spelling = (word: string) =>
    sliceOf(
      file,
      toFileSpan(scalar, { start: scalar.text.indexOf(word), end: scalar.text.indexOf(word) + word.length }),
    );
  expect(["é", "A", "😀", "\n", "b", "WHEN"].map(spelling)).toEqual([
    "\\u00e9",
    "\\x41",
    "\\U0001F600",
    "\\n",
    "b",
    "WHEN",
  ]);
});

test("positions in a Helm template are those of the file", () => {
  const file = [
    "{{- /* a",
    "note */}}",
    "a: |",
    "  one {{ .Values.x }} two",
    "{{- if .Values.y }}",
    "  {{ `{{b}}` }} three",
    "{{- end }}",
    "",
  ].join("\r\n");
  const [{ root }] = parseYamlStream(file, outlineHelm(file));
  const scalar = scalarAt(root, "a") as YamlScalar;
  expect(scalar.text).toBe(`one ${HOLE} two\n{{b}} three\n`);
  const lines = new LineIndex(file);
  expect(["two", "{{b", "three"].map((word) => lines.positionAt(scalar.fileStart(scalar.text.indexOf(word))))).toEqual([
    { line: 4, column: 23 },
    { line: 6, column: 7 },
    { line: 6, column: 17 },
  ]);
});

test("aliases that expand past the limit are refused without being expanded", () => {
  const levels = Array.from({ length: 12 }, (_, at) => `l${at + 1}: &l${at + 1} [${Array(9).fill(`*l${at}`)}]`);
  expect(parseYamlDocument(["l0: &l0 a", ...levels].join("\n"))).toMatchObject({
    root: undefined,
    problems: [{ kind: "limit" }],
  });
});

test("deep nesting is refused", () => {
  expect(parseYamlDocument("[".repeat(100_000)).problems).toMatchObject([{ kind: "limit" }]);
});

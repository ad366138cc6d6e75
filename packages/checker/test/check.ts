import { LineIndex } from "@adl/parser";
import { expect } from "vitest";
import type { Example } from "../src/index.ts";
import { diagnosticsIn, filesOf, projectOf, ROOT } from "./harness.ts";

const MARK = / +<<< (.+)$/gm;

/**
 * Checks text in which `<<< rule-id` ends each line where a finding starts. Any other error or warning fails, and so
 * does any other finding of a rule that is marked somewhere.
 */
export function check(example: Example) {
  const marked = filesOf(example);
  const expected = Object.entries(marked).flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, at) =>
        [...line.matchAll(MARK)].flatMap(([, ids]) => ids.split(" ").map((id) => `${path}:${at + 1} ${id}`)),
      ),
  );
  const files = Object.fromEntries(Object.entries(marked).map(([path, text]) => [path, text.replace(MARK, "")]));
  const diagnostics = diagnosticsIn(projectOf(files));
  const found = diagnostics
    .filter(({ severity, rule }) => severity !== "info" || expected.some((mark) => mark.endsWith(` ${rule.id}`)))
    .map(
      ({ file, start, rule }) =>
        `${file.path.slice(ROOT.length + 1)}:${new LineIndex(file.text).positionAt(start).line} ${rule.id}`,
    );
  expect(found.sort()).toEqual(expected.sort());
  return diagnostics;
}

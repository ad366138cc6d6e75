import type { Example } from "@adl/model";
import { LineIndex } from "@adl/parser";
import { expect } from "vitest";
import { withoutMarks } from "./case-files.ts";
import { diagnosticsIn, filesOf, projectOf, ROOT } from "./harness.ts";

/**
 * Checks text in which `<<< rule-id` ends each line where a finding starts. Any other error or warning fails, and so
 * does any other finding of a rule that is marked somewhere.
 */
export function check(example: Example) {
  const { files, expected } = withoutMarks(filesOf(example));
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

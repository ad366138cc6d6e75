import { isAtLeast } from "@adl/model";
import { describe, expect, test } from "vitest";
import { diagnosticsIn, filesOf, projectOf, RULES } from "./harness.ts";

describe.each(RULES)("$id", (rule) => {
  const idsIn = (example: typeof rule.bad) =>
    diagnosticsIn(projectOf(filesOf(example)))
      .filter((found) => found.rule === rule || isAtLeast(found.severity, "warning"))
      .map((found) => found.rule.id);

  test("its bad example has this finding and no other", () => expect([...new Set(idsIn(rule.bad))]).toEqual([rule.id]));
  test("its good example has none", () => expect(idsIn(rule.good)).toEqual([]));
});

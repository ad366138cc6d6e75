import { applyEdits } from "@adl/parser";
import { expect, test } from "vitest";
import { diagnosticsIn, projectOf } from "./harness.ts";

function fixesFor(rule: string) {
  const [{ fix, otherFixes = [] }] = diagnosticsIn(projectOf({ "a.adl": rule })).filter(
    ({ ruleId }) => ruleId === "missing-then",
  );
  return {
    preferred: fix && applyEdits(rule, fix.edits),
    others: otherFixes.map(({ edits }) => applyEdits(rule, edits)),
  };
}

test.each([
  "WHEN the source can answer the question directly THEN name it",
  'WHEN listing services in a namespace THEN use resources_list(kind="Service")',
  "WHEN no tool fits the question THEN start your reply with TOOL_GAP: and the reason",
])("the preferred fix gives %s", (rule) => expect(fixesFor(rule.replace(" THEN", "")).preferred).toBe(rule));

test("where the words leave it open, the author chooses", () => {
  const { preferred, others } = fixesFor("WHEN the user asks you to restart the pod refuse and say why");
  expect(preferred).toBeUndefined();
  expect(others).toContain("WHEN the user asks you to restart the pod THEN refuse and say why");
});

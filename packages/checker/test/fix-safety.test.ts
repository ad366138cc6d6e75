import { applyEdits } from "@adl/parser";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnosticsIn, projectOf } from "./harness.ts";

const findingsIn = (text: string, path = "a.adl") =>
  diagnosticsIn(projectOf({ [path]: text })).filter(({ severity }) => severity !== "info");

function safelyFixed(text: string, path?: string) {
  return applyEdits(
    text,
    findingsIn(text, path).flatMap(({ fix }) => (fix?.safe ? fix.edits : [])),
  );
}

test("a safe fix changes no letter of a prompt, and makes no keyword of a word in lower case", () => {
  const keyword = fc.constantFrom("WHEN", "THEN", "NEVER", "ALWAYS", "ASSERT", "DEFINE", "COMPONENT", "FOREACH");
  const word = fc
    .tuple(keyword, fc.nat(5), fc.nat(1), fc.constantFrom("", ..."ACEMRUVn"))
    .map(([letters, at, dropped, added]) => letters.slice(0, at) + added + letters.slice(at + dropped));
  const line = fc.array(fc.oneof(word, keyword, fc.constantFrom("the pod", "when", "then", "define", "system", "x:")));
  const property = fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
    const text = lines.map((words) => `${words.join(" ")}\n`).join("");
    const fixed = safelyFixed(text);
    expect(fixed.toUpperCase()).toBe(text.toUpperCase());
    expect(fixed.match(/\b[a-z]+/g)).toEqual(text.match(/\b[a-z]+/g));
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});

test.each([
  ["ASSERT (synthesis is non-empty)", "ASSERT(synthesis is non-empty)"],
  ["  ASSERT(synthesis is non-empty)", "ASSERT(synthesis is non-empty)"],
  ['DEFINE CONST MAX_DURATION = "5m"', 'DEFINE CONST MAX_DURATION AS "5m"'],
  ["assert(synthesis is non-empty)"],
  ["ASSERT that this is only a note"],
  ["DEFINE CONST MAX DURATION AS 5m"],
  ["  # of nodes that are ready"],
])("in a scenario, %j is fixed unasked only if nothing else can be meant", (before, after = before) => {
  const scenario = (line: string) => `DEFINE CONST QUESTION AS "Which?"\nDESCRIPTION Give the\n${line}\n`;
  expect(safelyFixed(scenario(before), "fitness/a.adl")).toBe(scenario(after));
});

test.each([
  ["WHEN a pod is Pending read its events", "WHEN a pod is Pending THEN read its events"],
  ["WHEN a pod fails, then say so", "WHEN a pod fails THEN say so"],
  ["WHEN a pod fails -> triage", "WHEN a pod fails THEN triage"],
  [
    "WHEN asked to list pods, nodes or events, use the tool",
    "WHEN asked to list pods, nodes or events THEN use the tool",
  ],
  ["WHEN the audit log has errors report them", "WHEN the audit log has errors THEN report them"],
  ['WHEN told "go, then stop" wait', 'WHEN told "go, then stop" THEN wait'],
  ["WHEN the disk is full\n  remove old logs", "WHEN the disk is full\n  THEN remove old logs"],
  ["WHEN the disk is full\n  - remove old logs", "WHEN the disk is full THEN\n  - remove old logs"],
  ["WHEN le disque est plein, dis-le", "WHEN le disque est plein THEN dis-le"],
])("the likeliest place for THEN in %j", (before, after) => {
  const [{ fix, otherFixes }] = findingsIn(before);
  expect(applyEdits(before, fix.edits)).toBe(after);
  for (const { safe, edits } of [fix, ...otherFixes]) {
    expect(safe).toBe(false);
    expect(findingsIn(applyEdits(before, edits))).toEqual([]);
  }
});

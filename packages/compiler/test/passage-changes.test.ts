import fc from "fast-check";
import { expect, test } from "vitest";
import { passageChanges } from "../src/differences/passage-changes.ts";
import { passagesOf } from "../src/differences/passages.ts";

const changesOf = (before: string[], after: string[]) =>
  passageChanges(passagesOf(before.join("\n")), passagesOf(after.join("\n")));

test("a rule that jumps over several is the one that has moved", () => {
  const [a, b, c] = ["NEVER guess", "ALWAYS ask", "ASSERT it holds"];
  expect(changesOf([a, b, c], [c, a, b])).toMatchObject([{ change: "moved", after: { text: c } }]);
});

test("a rule that is only wrapped anew has not changed", () => {
  expect(
    changesOf(["NEVER name a node that you", "  have not seen"], ["NEVER name a node that you have not seen"]),
  ).toEqual([]);
});

test("the changes lead from the old passages to the new", () => {
  const line = fc.constantFrom(
    "NEVER guess",
    "NEVER guess a name",
    "  NEVER guess",
    "WHEN a pod is down:",
    "  - read it",
    "",
    "# Title",
    "```",
    "Some prose",
  );
  const prompt = fc.array(line, { maxLength: 25 });
  const wordsOf = (lines: string[]) => passagesOf(lines.join("\n")).map(({ words }) => words);
  const property = fc.property(prompt, prompt, (before, after) => {
    const changes = changesOf(before, after);
    const arrived = changes.flatMap((change) => change.after?.words ?? []);
    const left = changes.flatMap((change) => change.before?.words ?? []);
    expect([...wordsOf(before), ...arrived].sort()).toEqual([...wordsOf(after), ...left].sort());
    expect(wordsOf(after).join(" ")).toBe(after.join(" ").replace(/\s+/g, " ").trim());
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a carriage return inside a line does not shift the passages below it", () => {
  const passages = passagesOf("NEVER guess\ra name\nALWAYS ask\nNEVER shout\n");
  expect(passages.map(({ words }) => words)).toEqual(["NEVER guess a name", "ALWAYS ask", "NEVER shout"]);
});

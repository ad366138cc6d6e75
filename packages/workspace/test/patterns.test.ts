// Patterns of files that a regular expression would refuse, or take for ever to try.
import fc from "fast-check";
import { expect, test } from "vitest";
import { findingsIn, workspaceWith } from "./in-memory.ts";

const NAME = "a".repeat(60);
const STARS = `${"*a".repeat(14)}*b`;
const HUGE = "a".repeat(200_000);
const BROKEN_MODULE =
  "apiVersion: kubemoot.ai/v1alpha1\nkind: PromptModule\nmetadata: { name: a }\nspec: { content: WHEN broken }\n";

function isInChart(name: string, helmignore: string) {
  const files = { "Chart.yaml": "name: a\n", ".helmignore": helmignore, [`templates/${name}.yaml`]: BROKEN_MODULE };
  return findingsIn(workspaceWith({ ...files, "own.adl": "NEVER guess\n" })).length > 0;
}

test.each([
  ["many stars", STARS],
  ["a class that is not closed", `[${"0-9".repeat(40)}`],
  ["a huge line", HUGE],
])("a .helmignore with %s is read on", (_, pattern) => {
  expect(isInChart(NAME, pattern)).toBe(true);
  expect(isInChart(NAME, `${pattern}\n*a*a.yaml`)).toBe(false);
});

test("a pattern of .helmignore matches what its regular expression does", () => {
  const joined = (...pieces: string[]) =>
    fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
  const name = joined("a", "b", "ab", "a/b");
  const property = fc.property(joined("a", "b", "*", "*", "?", "[ab]", "a/*"), name, (glob, path) => {
    const source = glob.replaceAll("*", "[^/]*").replaceAll("?", "[^/]");
    expect(isInChart(path, `templates/${glob}.yaml`)).toBe(!new RegExp(`^${source}$`).test(path));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a .gitignore with a huge line is read on", () => {
  const files = { ".gitignore": `${HUGE}\r\nb.adl\r\n`, "a.adl": "WHEN broken\n", "b.adl": "WHEN broken\n" };
  expect(findingsIn(workspaceWith(files))).toEqual(["a.adl missing-then"]);
});

test.each([`${"*a".repeat(7)}*b`, `${"{a,a}".repeat(50)}b`])("a Kiro permission for %s hides no other", (glob) => {
  const findingsWith = (denied: string) => {
    const rules = [
      { capability: "fs_read", match: [denied], effect: "deny" },
      { capability: "fs_read", match: [NAME], effect: "allow" },
    ];
    const agent = { description: "Reads.", prompt: "Help.", tools: ["read"], permissions: { rules } };
    return findingsIn(workspaceWith({ ".kiro/agents/a.json": JSON.stringify(agent) }));
  };
  expect(findingsWith(glob)).toEqual([]);
  expect(findingsWith("*a*a")).toEqual([".kiro/agents/a.json dead-permission"]);
});

import { expect, test } from "vitest";
import { adl, folderWith } from "./support/adl.ts";

test("a table's columns line up where its text has wide characters", () => {
  const rules = [
    "DEFINE tier AS ONE OF 金, silver, bronze",
    "WHEN the tier is 金 THEN wave",
    "WHEN the tier is silver THEN nod",
  ];
  const cwd = folderWith({ "a.adl": `---\nkind: module\n---\n${rules.join("\n")}\n` });
  const rows = adl(cwd, ["inspect", "--tables"])
    .stdout.split("\n\n")[0]
    .split("\n")
    .filter((line) => line.includes("│"));
  expect(rows.join()).toContain("金");
  expect(new Set(rows.map((row) => row.replaceAll("金", "xx").indexOf("│"))).size).toBe(1);
});

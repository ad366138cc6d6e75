import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, folderWith } from "./support/adl.ts";

test("starters pass the check and are formatted, alone and together", () => {
  const folder = folderWith();
  const starters = [
    ["skill", "pending-pods", "skills"],
    ["skill", "demo", "skills"],
    ["skill", "my-skill", "skills"],
    ["skill", "x", "skills"],
    ["module", "style", "modules"],
    ["scenario", "coordinator-health", "fitness"],
  ];
  for (const [kind, name, place] of starters) {
    expect(adl(folder, ["new", kind, name]).stdout).toBe(`Created ${join(place, name)}.adl\n`);
  }
  expect(adl(folder, ["check"]).stdout).toBe("10 rules, all read.\nChecked 6 files: no problems.\n");
  expect(adl(folder, ["fmt", "--check"]).status).toBe(0);
});

test("takes a folder and a crew", () => {
  const folder = folderWith();
  adl(folder, ["new", "skill", "disks", "-o", "crews/ops", "--crew", "ops"]);
  expect(readFileSync(join(folder, "crews/ops/disks.adl"), "utf8")).toContain('\ncrew: "ops"\n');
});

test("never overwrites", () => {
  const folder = folderWith({ "skills/disks.adl": "mine" });
  const run = adl(join(folder, "skills"), ["new", "skill", "disks"]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("disks.adl already exists") });
  expect(readFileSync(join(folder, "skills/disks.adl"), "utf8")).toBe("mine");
});

test.each(["../x", "Pending Pods", "a--b", "skills-index", "a".repeat(64)])("refuses the name %s", (name) => {
  const folder = folderWith();
  expect(adl(folder, ["new", "skill", name]).status).toBe(2);
  expect(readdirSync(folder)).toEqual([]);
});

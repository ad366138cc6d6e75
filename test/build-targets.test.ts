import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, folderWith, writeFiles } from "./support/adl.ts";
import { built, outputOf, skillMd } from "./support/builds.ts";

const PODS = { "src/pods/SKILL.md": skillMd("pods") };
const configured = (targets: object) => folderWith({ ...PODS, "adl.config.json": JSON.stringify({ targets }) });
const skillsIn = (cwd: string) => Object.keys(outputOf(cwd)).filter((path) => /^[^s].*SKILL\.md$/.test(path));

test("--target can be repeated, into one folder or each into its own", () => {
  const cwd = folderWith(PODS);
  const both = ["--target", "agent-skills", "--target", "kiro"];
  expect(built(cwd, [...both, "-o", "out"])).toContain("for agent-skills and kiro in out");
  built(cwd, both);
  expect(skillsIn(cwd)).toEqual([
    "build/adl/agent-skills/skills/pods/SKILL.md",
    "build/adl/kiro/.kiro/skills/pods/SKILL.md",
    "out/.kiro/skills/pods/SKILL.md",
    "out/skills/pods/SKILL.md",
  ]);
  expect(adl(cwd, ["build", "--target", "kiro", "--target", "kirro"])).toMatchObject({ status: 2 });
});

test("one command builds the configuration's targets, and one --check guards them", () => {
  const cwd = configured({ "agent-skills": [".agents", ".claude"], kiro: "." });
  built(join(cwd, "src"));
  expect(skillsIn(cwd)).toEqual([".agents", ".claude", ".kiro"].map((folder) => `${folder}/skills/pods/SKILL.md`));
  built(cwd, ["--check"]);
  writeFiles(cwd, { "src/pods/SKILL.md": skillMd("pods", "Read the log.\n") });
  built(cwd, ["--target", "kiro"]);
  const { status, stdout } = adl(cwd, ["build", "--check"]);
  expect(status).toBe(1);
  expect(stdout.match(/changed: .*/g)).toEqual(
    [".agents", ".claude"].map((folder) => `changed: ${folder}/skills/pods/SKILL.md`),
  );
});

test("if one target or folder fails, nothing is written", () => {
  const refused = configured({ "agent-skills": "out", kubemoot: "cluster" });
  expect(adl(refused, ["build"])).toMatchObject({ status: 1, stderr: expect.stringContaining("has no crew") });
  const inTheWay = configured({ "agent-skills": "out", kiro: "ide" });
  writeFiles(inTheWay, { "ide/.kiro/skills/pods/SKILL.md": skillMd("pods", "Mine.\n") });
  expect(adl(inTheWay, ["build", "src"])).toMatchObject({ status: 2, stderr: expect.stringContaining("not its own") });
  expect([refused, inTheWay].some((cwd) => existsSync(join(cwd, "out")))).toBe(false);
});

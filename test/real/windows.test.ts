import { mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { adl, folderWith } from "../support/adl.ts";
import { exampleWith, read, skillMd, TARGETS, treeOf } from "../support/builds.ts";
import { source } from "../support/samples.ts";
import { run } from "../support/git.ts";
import { pack } from "./install.ts";
import { runOnWindows, windowsPath } from "./wine.ts";

const installed = mkdtempSync(join(tmpdir(), "adl-packed-"));
beforeAll(() => void run(installed, "tar", ["-xzf", pack(installed)]));
afterAll(() => rmSync(installed, { recursive: true }));

/** Runs commands of the package, as it was packed here. */
function onWindows(folder: string, ...commands: string[][]) {
  const command = windowsPath(join(installed, "package/dist/adl.cjs"));
  return runOnWindows(commands.map((args) => ({ cwd: windowsPath(folder), args: [command, ...args] })));
}

const CLEAN = { status: 0, stderr: "" };

test("the packed package checks, fixes and builds to the same bytes as here", () => {
  const flawed = { "skills/é typo/typo.adl": source("ASERT it is short", "NEVER  guess").replaceAll("\n", "\r\n") };
  const [here, there] = [exampleWith(flawed), exampleWith(flawed)];
  const commands = [
    ["check", "--format", "json"],
    ["check", "--format", "sarif"],
    ["check", "--baseline", "baseline.json", "--update-baseline"],
    ["check", "--fix", "--unsafe-fixes"],
    ["fmt"],
    ["stats"],
    ...TARGETS.map((target) => ["build", "--target", target]),
  ];
  const results = onWindows(there, ...commands);
  expect(results).toEqual(commands.map((args) => adl(here, args)));
  expect(results.map(({ status }) => status)).toEqual([1, 1, ...commands.slice(2).map(() => 0)]);
  expect(treeOf(there)).toEqual(treeOf(here));
});

test.each([
  ["in another case", (path: string) => path.toUpperCase()],
  ["that starts with \\\\?\\", (path: string) => `\\\\?\\${path}`],
])("a path %s is the same place", (_, spell) => {
  const folder = exampleWith({ "skills/typo.adl": source("ASERT it is short") });
  const at = (path: string) => spell(windowsPath(join(folder, path)));
  const [plain, ...spelt] = onWindows(folder, ["check"], ["check", at("")], ["check", ".", at("skills/typo.adl")]);
  expect(plain.status).toBe(1);
  expect(spelt).toEqual([plain, plain]);

  rmSync(join(folder, "skills/typo.adl"));
  const [, again, current] = onWindows(
    folder,
    ["build", "-o", "out"],
    ["build", at("skills"), "-o", at("out")],
    ["build", "-o", "out", "--check"],
  );
  expect(again).toMatchObject({ ...CLEAN, stdout: expect.stringMatching(/\(0 written, \d+ unchanged, 0 removed/) });
  expect(current).toMatchObject(CLEAN);
});

test("a name that Windows reserves is refused, as it is here", () => {
  const folder = folderWith({ "a.adl": source("NEVER guess").replace("---\n", "---\nname: aux\n") });
  const args = ["build", "--crew", "ops", "-o", "out"];
  const [result] = onWindows(folder, args);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("Windows") });
  expect(result).toEqual(adl(folder, args));
  expect(Object.keys(treeOf(folder))).toEqual(["a.adl"]);
});

test("outputs that differ only in case are refused, and a rename in case alone is followed", () => {
  const args = ["build", "pods", "--target", "agent-skills", "-o", "out"];
  const twins = folderWith({ "pods/SKILL.md": skillMd("pods"), "pods/Notes.md": "one", "pods/notes.md": "two" });
  expect(onWindows(twins, args)).toMatchObject([{ status: 2, stderr: expect.stringContaining("differ only in case") }]);

  const folder = folderWith({ "pods/SKILL.md": skillMd("pods"), "pods/Notes.md": "one" });
  expect(onWindows(folder, args)).toMatchObject([CLEAN]);
  renameSync(join(folder, "pods/Notes.md"), join(folder, "pods/notes.md"));
  expect(onWindows(folder, args)).toMatchObject([CLEAN]);
  expect(Object.keys(treeOf(folder, "out/skills/pods"))).toEqual(["SKILL.md", "notes.md"]);
  expect(read(folder, "out/skills/pods/notes.md")).toBe("one");
});

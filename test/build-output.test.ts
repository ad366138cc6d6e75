import { execFile, spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ADL, adl, folderWith, writeFiles } from "./support/adl.ts";
import { built, exampleWith, manifest, read, skillMd, treeOf } from "./support/builds.ts";

const OUT = ["-o", "out"];
const skill = (name: string, content: string, crew = "ops") =>
  manifest("Skill", name, { content }, { labels: { "kubemoot.ai/crew": crew } });

function refused(cwd: string, args: string[], words: string) {
  const before = treeOf(cwd);
  expect(adl(cwd, ["build", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(treeOf(cwd)).toEqual(before);
}

test("a second build changes only what differs, and --check says what that is", () => {
  const cwd = folderWith({ "a.yaml": skill("a", "one"), "b.yaml": skill("b", "two"), "out/notes.txt": "mine" });
  expect(adl(cwd, ["build", "--check", ...OUT]).status).toBe(1);
  built(cwd, OUT);
  expect(built(cwd, ["--check", ...OUT])).toContain("up to date");
  const { ino } = statSync(join(cwd, "out/ops/skills/a.txt"));
  rmSync(join(cwd, "b.yaml"));
  expect(adl(cwd, ["build", "--check", ...OUT])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("stale: out/ops/skills/b.txt"),
  });
  expect(built(cwd, OUT)).toContain("4 written, 1 unchanged, 1 removed");
  expect(statSync(join(cwd, "out/ops/skills/a.txt")).ino).toBe(ino);
  expect(readdirSync(join(cwd, "out")).sort()).toEqual([".adl-build.json", "notes.txt", "ops"]);
});

test("someone's own file is never overwritten", () => {
  refused(
    folderWith({ "a.yaml": skill("a", "one"), "out/ops/catalog.txt": "mine" }),
    OUT,
    "catalog.txt was not written by adl build",
  );
  refused(folderWith({ "a.yaml": skill("a", "one"), "out/ops": "mine" }), OUT, "out/ops is not a folder");
  refused(folderWith({ "a.yaml": skill("a", "one"), out: "mine" }), OUT, "it is not a folder");
});

test("an edited file is neither overwritten nor removed", () => {
  const cwd = folderWith({ "a.yaml": skill("a", "one"), "b.yaml": skill("b", "two") });
  built(cwd, OUT);
  writeFiles(cwd, { "out/ops/skills/b.txt": "edited" });
  refused(cwd, OUT, "b.txt was edited");
  rmSync(join(cwd, "b.yaml"));
  refused(cwd, OUT, "b.txt was edited");
});

test("a source that is its own output stays a source", () => {
  const cwd = folderWith({ "skills/a/SKILL.md": skillMd("a") });
  for (let round = 0; round < 2; round++) built(cwd, ["--target", "agent-skills", "-o", "."]);
  expect(read(cwd, "skills/a/SKILL.md")).toBe(skillMd("a"));
  expect(Object.keys(JSON.parse(read(cwd, ".adl-build.json")).builds[0].files)).toEqual(["available_skills.xml"]);
});

test("targets and crews share a folder, but never a file", () => {
  const cwd = folderWith({ "a.yaml": skill("a", "one"), "b.yaml": skill("b", "two", "web") });
  built(cwd, ["--crew", "ops", ...OUT]);
  expect(built(cwd, ["--crew", "web", ...OUT])).toContain("built earlier for: ops");
  built(cwd, ["--target", "agent-skills", ...OUT]);
  expect(built(cwd, OUT)).toContain("0 written, 10 unchanged, 0 removed");
  writeFiles(cwd, { "web/a.yaml": skill("a", "two", "web") });
  refused(cwd, ["--target", "kiro", ...OUT], "the crew ops and the crew web would both write");
  refused(
    cwd,
    ["--target", "kagent", "--crew", "web", ...OUT],
    "was built for the target agent-skills and the crew ops",
  );
});

test("building into the project does not read its own output, and --agent keeps the other agents", () => {
  const cwd = exampleWith();
  built(cwd, ["--target", "kiro", "-o", ".", "--agent", "incident-lead"]);
  expect(built(cwd, ["--target", "kiro", "-o", ".", "--agent", "metrics-reader"])).toContain(
    "1 written, 5 unchanged, 0 removed",
  );
  expect(readdirSync(join(cwd, ".kiro/agents")).sort()).toEqual(["incident-lead.md", "metrics-reader.md"]);
});

test.each(["ops", ".adl-build.json", ".adl-build.tmp"])("a build does not follow the link out/%s", (name) => {
  const elsewhere = folderWith({ "catalog.txt": "mine" });
  const cwd = folderWith({ "a.yaml": skill("a", "one"), "out/keep": "" });
  symlinkSync(elsewhere, join(cwd, "out", name));
  refused(cwd, OUT, name);
  expect(treeOf(elsewhere)).toEqual({ "catalog.txt": "mine" });
});

test("a record that is damaged or leads outside is refused", () => {
  const cwd = folderWith({ "a.yaml": skill("a", "one") });
  built(cwd, OUT);
  const record = read(cwd, "out/.adl-build.json");
  for (const text of ["<<<<<<< HEAD", record.replace("ops/skills/a.txt", "../a.yaml")]) {
    writeFiles(cwd, { "out/.adl-build.json": text });
    refused(cwd, OUT, "is not a build record");
  }
});

test("builds at once all end up in the record", async () => {
  const crews = ["a", "b", "c", "d"];
  const cwd = folderWith(Object.fromEntries(crews.map((crew) => [`${crew}.yaml`, skill(crew, "text", crew)])));
  await Promise.all(
    crews.map((crew) => promisify(execFile)(process.execPath, [ADL, "build", "--crew", crew, ...OUT], { cwd })),
  );
  built(cwd, ["-o", "serial"]);
  expect(treeOf(cwd, "out")).toEqual(treeOf(cwd, "serial"));
});

/** Runs a build in which the nth call of a function of `fs` does something else. */
function interrupted(cwd: string, method: string, nth: number, action: string) {
  const hook = `const fs = require("fs"), real = fs.${method}; let calls = 0;
    fs.${method} = (...args) => { if (++calls === ${nth}) { ${action} } return real(...args); };`;
  const preload = join(folderWith({ "hook.cjs": hook }), "hook.cjs");
  return spawnSync(process.execPath, ["-r", preload, ADL, "build", ...OUT], { cwd, encoding: "utf8" });
}

test.each([1, 2, 3, 5])("a build killed at rename %i leaves whole files, and the next one recovers", (nth) => {
  const cwd = folderWith({ "a.yaml": skill("a", "old"), "b.yaml": skill("b", "dropped") });
  built(cwd, OUT);
  writeFiles(cwd, { "a.yaml": skill("a", "new"), "b.yaml": skill("c", "added") });
  expect(interrupted(cwd, "renameSync", nth, 'process.kill(process.pid, "SIGKILL");').status).not.toBe(0);
  expect(["old", "new"]).toContain(read(cwd, "out/ops/skills/a.txt"));
  writeFiles(cwd, { "a.yaml": skill("a", "newer"), "b.yaml": skill("d", "other") });
  built(cwd, OUT);
  built(cwd, ["-o", "fresh"]);
  expect(treeOf(cwd, "out")).toEqual(treeOf(cwd, "fresh"));
});

test("what a killed first build has staged is not taken for input", () => {
  const cwd = folderWith({ "a.yaml": skill("a", "text") });
  expect(interrupted(cwd, "renameSync", 1, 'process.kill(process.pid, "SIGKILL");').status).not.toBe(0);
  expect(adl(cwd, ["check"]).stdout).toBe("Checked 1 file: no problems.\n");
  built(cwd, OUT);
  built(cwd, ["-o", "fresh"]);
  expect(treeOf(cwd, "out")).toEqual(treeOf(cwd, "fresh"));
});

test("a full disk leaves the last build as it was", () => {
  const cwd = folderWith({ "a.yaml": skill("a", "old") });
  built(cwd, OUT);
  const before = treeOf(cwd, "out");
  writeFiles(cwd, { "a.yaml": skill("a", "new") });
  const run = interrupted(cwd, "writeFileSync", 4, 'throw Object.assign(new Error(), { code: "ENOSPC" });');
  expect(run).toMatchObject({ status: 2, stderr: "error: cannot build into out: the disk is full\n" });
  expect(treeOf(cwd, "out")).toEqual(before);
  expect(existsSync(join(cwd, "out/.adl-build.tmp"))).toBe(false);
});

test("an output folder that cannot be made is an error", () => {
  const cwd = folderWith({ "a.yaml": skill("a", "one") });
  const run = interrupted(cwd, "mkdirSync", 1, 'throw Object.assign(new Error(), { code: "ENOENT" });');
  expect(run).toMatchObject({ status: 2, stderr: "error: cannot build into out: no such file or folder\n" });
});

test("a folder of the build's own may become a file, but not one that holds a user's", () => {
  const flags = ["--target", "agent-skills", ...OUT];
  const cwd = folderWith({ "a/SKILL.md": skillMd("a"), "a/ref/deep/one.txt": "one" });
  built(cwd, flags);
  rmSync(join(cwd, "a/ref"), { recursive: true });
  writeFiles(cwd, { "a/ref": "now a file", "out/skills/a/ref/mine.txt": "mine" });
  refused(cwd, flags, "is not a regular file");
  rmSync(join(cwd, "out/skills/a/ref/mine.txt"));
  built(cwd, flags);
  expect(read(cwd, "out/skills/a/ref")).toBe("now a file");
});

test("a SKILL.md takes the configuration's crew, which replaces what was built for none", () => {
  const flags = ["--target", "agent-skills", ...OUT];
  const cwd = folderWith({ "a/SKILL.md": skillMd("a") });
  built(cwd, flags);
  refused(cwd, [...flags, "--crew", "web"], "was built for the target agent-skills and no crew");
  writeFiles(cwd, { "adl.config.json": '{ "crew": "ops" }' });
  expect(built(cwd, flags)).not.toContain("built earlier");
  expect(JSON.parse(read(cwd, "out/.adl-build.json")).builds).toMatchObject([{ crew: "ops" }]);
  built(cwd, ["-o", "mount"]);
  expect(existsSync(join(cwd, "mount/ops/skills/a.txt"))).toBe(true);
});

test("an empty -o is refused", () => {
  const run = adl(folderWith({ "a.yaml": skill("a", "one") }), ["build", "-o", ""]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("-o needs a folder") });
});

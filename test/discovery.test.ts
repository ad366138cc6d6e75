import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agentManifest, moduleManifest, skillMd } from "../packages/checker/src/rules/examples.ts";
import { adl, findings, folderWith } from "./support/adl.ts";

const BROKEN = "WHEN broken\n";
const CHART = "{ apiVersion: v2, name: ops, version: 0.1.0 }\n";
const agent = agentManifest("promptRefs: [style]");
const style = moduleManifest("style", "ALWAYS be brief");

describe("what is found", () => {
  const files = {
    ".git/HEAD": "",
    ".git/a.adl": BROKEN,
    ".gitignore": "tmp/\n*.draft.adl\n!keep.draft.adl\n",
    ".claude/a.adl": BROKEN,
    "node_modules/a/a.adl": BROKEN,
    "tmp/a.adl": BROKEN,
    "sub/.gitignore": "local.adl\n",
    "sub/local.adl": BROKEN,
    "sub/old.draft.adl": BROKEN,
    "sub/keep.draft.adl": BROKEN,
    "out/.adl-build.json": '{ "version": 1, "targets": { "kubemoot": { "ops": { "a.adl": "0" } } } }',
    "out/a.adl": BROKEN,
    "out/own.adl": BROKEN,
  };
  const filesIn = (...args: string[]) => findings(folderWith(files), ...args).map((found) => found.split(":")[0]);

  test("dot folders, but nothing ignored, installed or built", () =>
    expect(filesIn()).toEqual([".claude/a.adl", "out/own.adl", "sub/keep.draft.adl"]));
  test("the ignore files above a named folder still count", () =>
    expect(filesIn("sub")).toEqual(["sub/keep.draft.adl"]));
  test.each(["tmp", "tmp/a.adl", "node_modules/a"])("a path that leads into %s is followed", (path) =>
    expect(filesIn(path)).toHaveLength(1),
  );
  test("so is one that leads into a build's output", () =>
    expect(filesIn("out")).toEqual(["out/a.adl", "out/own.adl"]));

  test("the configuration's ignore holds even for a named file", () => {
    const folder = folderWith({
      "adl.config.json": '{ "ignore": ["vendor/**"] }',
      "vendor/a.adl": BROKEN,
      "b.adl": BROKEN,
    });
    expect(findings(folder, "vendor/a.adl", "b.adl")).toEqual(["b.adl:1 missing-then"]);
  });

  test("a linked folder from elsewhere is read, and one inside the project only once", () => {
    const folder = folderWith({ "project/own/a.adl": BROKEN, "elsewhere/b.adl": BROKEN });
    symlinkSync("own", join(folder, "project/mirror"));
    symlinkSync("../elsewhere", join(folder, "project/linked"));
    expect(findings(join(folder, "project"))).toEqual(["linked/b.adl:1 missing-then", "own/a.adl:1 missing-then"]);
  });
});

describe("a file's project follows from where it is", () => {
  test("one named file is checked against the rest, from any working directory", () => {
    const folder = folderWith({
      "Chart.yaml": CHART,
      "templates/agents/a.yaml": agent,
      "templates/style.yaml": style,
      "templates/broken.adl": BROKEN,
    });
    expect(findings(join(folder, "templates/agents"), "a.yaml")).toEqual([]);
    expect(findings(folderWith(), join(folder, "templates/agents/a.yaml"))).toEqual([]);
  });

  test("a subchart joins its parent, and another chart does not", () => {
    const folder = folderWith({
      "one/Chart.yaml": CHART,
      "one/templates/a.yaml": agent,
      "one/charts/shared/Chart.yaml": CHART,
      "one/charts/shared/templates/style.yaml": style,
      "two/Chart.yaml": CHART,
      "two/templates/a.yaml": agent,
    });
    expect(findings(folder)).toEqual(["two/templates/a.yaml:5 unknown-reference"]);
  });

  test("configuration applies across Chart.yaml, and its sources join the chart", () => {
    const folder = folderWith({
      "adl.config.json": '{ "sources": ["modules"], "rules": { "missing-then": "off" } }',
      "modules/style.adl": `---\nkind: module\n---\n${BROKEN}`,
      "chart/Chart.yaml": CHART,
      "chart/templates/a.yaml": agent,
    });
    expect(findings(folder, "--severity", "info")).toEqual(["modules/style.adl:1 stale-output"]);
  });

  test("an INCLUDE may not leave the project through a link", () => {
    const folder = folderWith({ "project/a.adl": 'INCLUDE "b.adl"\n', "secret.adl": "ALWAYS a\n" });
    symlinkSync("../secret.adl", join(folder, "project/b.adl"));
    expect(findings(join(folder, "project"))).toEqual(["a.adl:1 invalid-include"]);
  });

  test("a named SKILL.md gets the same findings as in a check of everything", () => {
    const folder = folderWith({
      ".git/HEAD": "",
      "skills/a/SKILL.md": skillMd("a", "Read."),
      "skills/b/SKILL.md": skillMd("b", "Read."),
      "other.adl": BROKEN,
    });
    for (const path of ["skills", "skills/b", "skills/b/SKILL.md"])
      expect(findings(folder, path)).toEqual(["skills/b/SKILL.md:3 overlapping-descriptions"]);
    expect(findings(folder)).toContain("skills/b/SKILL.md:3 overlapping-descriptions");
  });
});

describe("exit codes", () => {
  test.each([
    [["check", "absent"], 2, "absent: no such file or folder"],
    [["check", "docs"], 2, "found no ADL"],
    [["check", "--format", "xml"], 2, "Allowed choices"],
    [["check", "docs/notes.md"], 0, ""],
  ])("adl %j", (args, status, says) => {
    const run = adl(folderWith({ "docs/notes.md": "Notes." }), args);
    expect(run).toMatchObject({ status, stderr: expect.stringContaining(says) });
    expect(run.stderr).not.toMatch(/^ +at /m);
  });

  test("standard input is YAML, with no Helm in it", () => {
    const run = adl(folderWith(), ["check", "-", "--format", "compact"], {
      input: moduleManifest("style", "WHEN {{ broken"),
    });
    expect(run).toMatchObject({ status: 1, stdout: expect.stringMatching(/^<stdin>:6:5: error missing-then/) });
  });
});

import { describe, expect, test } from "vitest";
import { adl, folderWith } from "./support/adl.ts";
import { manifest, skillMd, treeOf } from "./support/builds.ts";

const BODY = "DEFINE COMPONENT care\nDESCRIPTION How to act.\nNEVER   guess\nWHEN asked explain\n";
const module = (name: string) =>
  `apiVersion: kubemoot.ai/v1alpha1\nkind: PromptModule\nmetadata:\n  name: ${name}\nspec:\n  content: |\n${BODY.replace(/^(?=.)/gm, "    ")}`;
const PROJECT = {
  ".git/HEAD": "",
  ".gitignore": "drafts/\n",
  "chart/Chart.yaml": "apiVersion: v2\nname: ops\nversion: 0.1.0\n",
};

describe.each([
  ["fragments/care.adl", BODY],
  ["manifests/care.yaml", module("care")],
  ["manifests/windows.yaml", module("care").replaceAll("\n", "\r\n")],
  ["drafts/care.yaml", module("care")],
  ["chart/templates/care.yaml", module("{{ .Release.Name }}")],
  [".claude/skills/care/SKILL.md", skillMd("care", `${BODY}\nSee [more](more.md).\n`)],
  [".kiro/agents/care.md", `---\ntools: [read]\n---\n${BODY}`],
  ["fitness/care.adl", "DESCRIPTION Asks nothing.\nASSERT(   synthesis is non-empty)\n"],
])("a pipe that stands for %s", (path, input) => {
  test.each([
    ["is missing", {}],
    ["holds other text", { [path]: "# Nothing yet.\n" }],
  ])("is checked and formatted as that file, which %s", (_, present) => {
    const saved = folderWith({ ...PROJECT, [path]: input });
    const cwd = folderWith({ ...PROJECT, ...present });
    const before = treeOf(cwd);
    const checked = adl(saved, ["check", path]);
    expect(checked.status).toBe(1);
    expect(adl(cwd, ["check", "--stdin-filename", path], { input })).toEqual(checked);
    adl(saved, ["fmt", path]);
    const formatted = treeOf(saved)[path];
    expect(formatted).not.toBe(input);
    expect(adl(cwd, ["fmt", "--stdin-filename", path], { input })).toMatchObject({ status: 0, stdout: formatted });
    expect(treeOf(cwd)).toEqual(before);
  });
});

test("names in the piped text resolve in its project", () => {
  const cwd = folderWith({ "style.adl": "---\nkind: module\n---\nALWAYS answer first\n" });
  const report = (name: string) =>
    adl(cwd, ["check", "--stdin-filename", "agent.json"], { input: manifest("Agent", "nodes", { promptRefs: [name] }) })
      .stdout;
  expect(report("style")).not.toContain("unknown-reference");
  expect(report("stlye")).toContain('did you mean "style"?');
});

test.each([
  ["someone else's file", "values.txt", "NEVER   guess\n", 0],
  ["a broken file", "a.yaml", "apiVersion: kubemoot.ai/v1alpha1\nkind: Skill\nspec: [\n", 1],
])("fmt gives back %s as it came", (_, path, input, status) => {
  expect(adl(folderWith(), ["fmt", "--stdin-filename", path], { input })).toMatchObject({ status, stdout: input });
});

import { sourceOf } from "@adl/model";
import { LiveWorkspace } from "../src/projects/live-workspace.ts";
import { describe, expect, test } from "vitest";
import { CHART } from "../../../test/support/samples.ts";
import { checkPaths, fixPaths } from "../src/operations/check.ts";
import { formatPaths } from "../src/operations/format.ts";
import { loadCrews } from "../src/operations/inputs.ts";
import { promptOfPaths } from "../src/operations/prompt.ts";
import { findingsIn, textAt, workspaceWith } from "./in-memory.ts";

const BROKEN = "WHEN broken\n";
const skillMd = (name, body) => `---\nname: ${name}\ndescription: Use when ${name} fail.\n---\n${body}\n`;
const source = (body) => `---\ndescription: Use when pods are stuck in Pending.\ncrew: ops\n---\n${body}\n`;
const manifest = (kind, name, spec, crew = "ops") =>
  `apiVersion: kubemoot.ai/v1alpha1\nkind: ${kind}\nmetadata:\n  name: ${name}\n  labels: { kubemoot.ai/crew: ${crew} }\nspec:\n  ${spec}\n`;
const style = (content) => manifest("PromptModule", "style", `content: ${content}`);
const agent = (name) => manifest("Agent", name, "promptRefs: [style]", name);
const skillsOf = async (workspace, ...paths) =>
  (await loadCrews(workspace, paths, {}, false)).crews.flatMap(({ skills }) => skills.map(({ name }) => name));

describe.each([
  ["its folder", { ".claude/skills/pods": "-> ../../.agents/skills/pods" }],
  ["the folder above it", { ".claude/skills": "-> ../.agents/skills" }],
  ["its file", { ".claude/skills/pods/SKILL.md": "-> ../../../.agents/skills/pods/SKILL.md" }],
  ["a link to it", { ".claude/skills/pods": "-> ../../hop/pods", hop: "-> .agents/skills" }],
])("a skill with a link to %s", (_, link) => {
  const open = (body) =>
    workspaceWith({ ".git/HEAD": "", ".agents/skills/pods/SKILL.md": skillMd("pods", body), ...link });

  test.each([".claude", ".claude/skills", ".claude/skills/pods", ".claude/skills/pods/SKILL.md"])(
    "is checked and built through %s",
    async (path) => {
      expect(findingsIn(open("WHEN a THEN"), path)).toEqual([".claude/skills/pods/SKILL.md empty-clause"]);
      expect(await skillsOf(open("Read."), path)).toEqual(["pods"]);
    },
  );

  test("is reported, counted and built once in all", async () => {
    expect(findingsIn(open("WHEN a THEN"))).toEqual([".agents/skills/pods/SKILL.md empty-clause"]);
    expect(checkPaths(open("Read."), []).paths.size).toBe(1);
    expect(await skillsOf(open("Read."))).toEqual(["pods"]);
  });
});

describe.each([
  ["a marked project", { "adl.config.json": "{}" }],
  ["a repository", { ".git/HEAD": "" }],
])("in %s", (_, mark) => {
  const links = { mirror: "-> own", "other/all": "-> ../own", "one/pods.adl": "-> ../own/pods.adl" };
  const open = (body) => workspaceWith({ ...mark, ...links, "own/pods.adl": source(body) });

  test("a linked source is no duplicate of itself", async () => {
    expect(findingsIn(open("NEVER guess"))).toEqual([]);
    expect(await skillsOf(open("NEVER guess"))).toEqual(["pods"]);
    expect(findingsIn(open(BROKEN))).toEqual(["own/pods.adl missing-then"]);
  });

  test.each(["mirror", "other", "one", "one/pods.adl", "mirror/pods.adl"])("%s selects it", async (path) => {
    expect(findingsIn(open(BROKEN), path)).toEqual([expect.stringMatching(/pods.adl missing-then/)]);
    expect(await skillsOf(open("NEVER guess"), path)).toEqual(["pods"]);
  });

  test("it is fixed and formatted once", () => {
    const workspace = open("NEVER  gu\u200Bess");
    expect(fixPaths(workspace, [], { safety: "unsafe" })).toMatchObject({ fixes: 1, fixedFiles: 1, diagnostics: [] });
    expect(textAt(workspace, "own/pods.adl")).toBe(source("NEVER  guess"));
    expect(formatPaths(workspace, []).rewrites).toHaveLength(1);
  });
});

test("a file that only its link's place makes ours is read there", () => {
  const workspace = workspaceWith({ "agents/a.json": "{ broken", ".kiro/agents": "-> ../agents" });
  expect(findingsIn(workspace)).toEqual([expect.stringMatching(/^.kiro\/agents\/a.json /)]);
});

test("a file linked into a chart's templates is read as a template", () => {
  const workspace = workspaceWith({
    "Chart.yaml": CHART,
    "shared/style.yaml": `{{- if .Values.on }}\n${style("WHEN broken")}{{- end }}\n`,
    "templates/shared": "-> ../shared",
    "templates/a.yaml": agent("a"),
  });
  expect(findingsIn(workspace)).toEqual(["templates/shared/style.yaml missing-then"]);
});

test("a file that two charts link to is reported once", () => {
  const chart = (name) => ({
    [`${name}/Chart.yaml`]: CHART,
    [`${name}/templates/shared`]: "-> ../../shared",
    [`${name}/templates/a.yaml`]: agent("a"),
  });
  const workspace = workspaceWith({ "shared/style.yaml": style("WHEN broken"), ...chart("a"), ...chart("b") });
  expect(findingsIn(workspace)).toEqual(["shared/style.yaml missing-then"]);
});

test("a linked project is checked and built once", async () => {
  const open = (body) => workspaceWith({ "v2/adl.config.json": "{}", "v2/pods.adl": source(body), current: "-> v2" });
  expect(findingsIn(open(BROKEN))).toEqual(["v2/pods.adl missing-then"]);
  expect(await skillsOf(open("NEVER guess"))).toEqual(["pods"]);
});

test("an agent gets the module that is linked beside it, not another crew's", async () => {
  const workspace = workspaceWith({
    "a/agent.yaml": agent("a"),
    "a/modules": "-> ../shared",
    "b/agent.yaml": agent("b"),
    "b/style.yaml": style("ALWAYS be long"),
    "shared/style.yaml": style("ALWAYS be brief"),
  });
  expect(findingsIn(workspace)).toEqual([]);
  expect(await promptOfPaths(workspace, [], { agent: "a" })).toMatchObject({
    text: expect.stringMatching(/^ALWAYS be brief\s*$/),
  });
});

test.each(["node_modules/pack", "vendor"])("a link into %s, which is passed over, is read", (folder) => {
  const workspace = workspaceWith({ ".gitignore": "vendor/", [`${folder}/a.adl`]: BROKEN, skills: `-> ${folder}` });
  expect(findingsIn(workspace)).toEqual(["skills/a.adl missing-then"]);
});

test("a link to a build's output is no input, unless it is named", () => {
  const workspace = workspaceWith({
    "pods.adl": source("NEVER guess"),
    "out/.adl-build.json": '{ "version": 1, "targets": { "kubemoot": { "ops": { "skills/a.adl": "0" } } } }',
    "out/skills/a.adl": BROKEN,
    installed: "-> out/skills",
    "b.adl": "-> out/skills/a.adl",
  });
  expect(findingsIn(workspace)).toEqual([]);
  expect(findingsIn(workspace, "installed")).toEqual(["installed/a.adl missing-then"]);
});

test("loops and a maze of links end", () => {
  const maze = Array.from({ length: 30 }, (_, at) => ["x", "y"].map((name) => [`m${at}/${name}`, `-> ../m${at + 1}`]));
  const workspace = workspaceWith({
    ...Object.fromEntries(maze.flat()),
    "m30/a.adl": BROKEN,
    "m30/back": "-> ../m0",
    up: "-> ..",
    self: "-> self",
  });
  expect(findingsIn(workspace)).toEqual(["m30/a.adl missing-then"]);
});

test("the editor shows a linked skill's finding once, and follows an edit to it", () => {
  const [real, linked] = ["/project/.agents/skills/pods/SKILL.md", "/project/.claude/skills/pods/SKILL.md"];
  const { fileSystem } = workspaceWith({
    [real]: skillMd("pods", "WHEN a THEN"),
    ".claude/skills": "-> ../.agents/skills",
  });
  const live = new LiveWorkspace(fileSystem);
  const counts = () => [real, linked].map((path) => live.diagnosticsOf(path).length);
  live.setFolders(["/project"]);
  live.loadNext();
  expect(counts()).toEqual([1, 0]);
  live.setBuffer(sourceOf(real, skillMd("pods", "Read.")));
  expect(counts()).toEqual([0, 0]);
  live.closeBuffer(real);
  live.setBuffer(sourceOf(linked, skillMd("pods", "WHEN a THEN")));
  expect(counts()).toEqual([1, 1]);
});

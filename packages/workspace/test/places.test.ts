import { describe, expect, test } from "vitest";
import { promptModule, source, TOKEN } from "../../../test/support/samples.ts";
import { formatPaths } from "../src/operations/format.ts";
import { promptOfPaths } from "../src/operations/prompt.ts";
import { LiveWorkspace } from "../src/projects/live-workspace.ts";
import { findingsIn, workspaceWith } from "./in-memory.ts";

const skillMd = (name: string, body = "Read.") =>
  `---\nname: ${name}\ndescription: Use when pods fail.\n---\n${body}\n`;

/** Each file would be read otherwise inside one of the folders that hosts give a meaning. */
const PROJECT = {
  "broken.adl": "---\ndescription: a: b: c\n---\nNEVER lie\n",
  "plain.yaml": promptModule("style", "WHEN {{ broken"),
  "notes.md": "ASSERT nonsense\n",
  "package.json": '{ "name": 1 }',
  "skills/pods/SKILL.md": skillMd("other", "Run $1 and !`date`."),
  "chart/Chart.yaml": "name: ops\n",
  "chart/adl.config.json": '{ "sources": ["../shared"] }',
  "shared/lent.adl": source("WHEN broken"),
  "shared/lent.yaml": promptModule("lent", "WHEN {{ broken"),
};
const ABOVE = ["fitness", "templates", "charts", ".kiro", ".kiro/agents", ".claude", ".claude/skills", "node_modules"];

describe.each([
  ["a repository", { ".git/HEAD": "" }],
  ["a marked project", { "adl.config.json": "{}" }],
  ["a bare folder", {}],
])("%s", (_, mark) => {
  const at = (cwd: string) => workspaceWith({ ...PROJECT, ...mark }, cwd);
  const usual = findingsIn(at("/home/project"));

  test("has findings to compare", () => expect(usual.length).toBeGreaterThan(4));

  test.each(ABOVE)("has the same findings under %s", (above) => {
    expect(findingsIn(at(`/home/${above}/project`))).toEqual(usual);
    expect(findingsIn(at(`/home/${above}/deeper/project`))).toEqual(usual);
  });
});

test.each([".git/HEAD", "Chart.yaml"])("the name of a folder with %s says nothing", (mark) => {
  const at = (cwd: string) => findingsIn(workspaceWith({ ...PROJECT, [mark]: "name: ops\n" }, cwd));
  for (const name of ["fitness", "templates"]) expect(at(`/home/${name}`)).toEqual(at("/home/project"));
});

test("a broken source stops a prompt under a folder called fitness", async () => {
  const workspace = workspaceWith(
    { "good.adl": source("NEVER guess"), "broken.adl": PROJECT["broken.adl"] },
    "/fitness/repo",
  );
  expect(await promptOfPaths(workspace, [], { skill: ["good"] })).toHaveProperty("errors");
});

test("the editor follows the disk in a project under node_modules", () => {
  const { fileSystem, cwd } = workspaceWith({ "a.adl": "NEVER guess\n" }, "/node_modules/project");
  const live = new LiveWorkspace(fileSystem);
  live.setFolders([cwd]);
  live.loadNext();
  fileSystem.replaceFile(`${cwd}/a.adl`, "WHEN broken\n");
  live.diskChanged([`${cwd}/a.adl`]);
  expect(live.diagnosticsOf(`${cwd}/a.adl`).map(({ rule }) => rule.id)).toContain("missing-then");
});

test("a host's folder in the home folder can be checked on its own", () => {
  const workspace = workspaceWith(
    { "/home/.kiro/agents/a.json": "{ broken", "/home/.claude/skills/pods/SKILL.md": "Read.\n" },
    "/home/project",
  );
  expect(findingsIn(workspace, "../.kiro/agents")).toEqual(["../.kiro/agents/a.json invalid-yaml"]);
  // Only Claude Code loads a skill that has no front matter.
  for (const path of ["../.claude/skills", "../.claude/skills/pods", "../.claude/skills/pods/SKILL.md"])
    expect(findingsIn(workspace, path).join()).not.toContain("invalid-field");
});

describe("an extension in capitals", () => {
  const leak = `ALWAYS use ${TOKEN}`;
  test.each([
    ["a.ADL", source(leak)],
    ["a.Yaml", promptModule("a", leak)],
    ["a.YML", promptModule("a", leak)],
    [".kiro/agents/a.MD", `---\ndescription: Helps.\n---\n${leak}\n`],
    [".kiro/agents/a.JSON", JSON.stringify({ prompt: leak })],
  ])("changes no finding in %s", (name, text) => {
    const found = findingsIn(workspaceWith({ [name]: text }));
    expect(found).toContain(`${name} secret-in-prompt`);
    expect(found.map((line) => line.toLowerCase())).toEqual(findingsIn(workspaceWith({ [name.toLowerCase()]: text })));
  });

  test("is included and formatted", async () => {
    const workspace = workspaceWith({ "a.ADL": source('INCLUDE "part.ADL"'), "part.ADL": "NEVER  guess\n" });
    expect(await promptOfPaths(workspace, [], { skill: ["a"] })).toMatchObject({
      text: expect.stringContaining("NEVER  guess"),
    });
    expect(formatPaths(workspace, []).rewrites).toMatchObject([{ text: "NEVER guess\n" }]);
  });
});

test.each([
  "name: a\ndescription: Reconcile a ledger.\n---\n",
  "Title\n---\nname: a\ndescription: Reconcile a ledger.\n---\n",
])("front matter that does not start the file is the same mistake with CRLF: %j", (text) => {
  const [plain, windows] = ["\n", "\r\n"].map((end) =>
    findingsIn(workspaceWith({ "skills/a/SKILL.md": text.replaceAll("\n", end) })),
  );
  expect(plain).toEqual(["skills/a/SKILL.md unportable-frontmatter"]);
  expect(windows).toEqual(plain);
});

// Which skills a build takes, and what goes with each.
import { expect, test } from "vitest";
import { skillMd } from "../../../test/support/builds.ts";
import { CHART, source, TOKEN } from "../../../test/support/samples.ts";
import { Baseline } from "../src/baseline/baseline.ts";
import { buildProject } from "../src/operations/build.ts";
import { checkPaths } from "../src/operations/check.ts";
import { compilePaths } from "../src/operations/compile.ts";
import { promptOfPaths } from "../src/operations/prompt.ts";
import { findingsIn, textAt, workspaceWith } from "./in-memory.ts";

const OPS = { "adl.config.json": '{ "crew": "ops" }', "a.adl": source("NEVER guess") };

async function skillsOf(files, paths: string[] = []) {
  const built = await compilePaths(workspaceWith(files), paths, { target: "agent-skills" });
  return built.files?.flatMap(({ path }) => /^skills\/(.*)/.exec(path)?.[1] ?? []) ?? built.problems[0].message;
}

test.each([".claude/skills/mine/SKILL.md", "app/.agents/skills/mine/SKILL.md", ".cursor/skills/mine/SKILL.adl"])(
  "%s joins no crew, unless its folder is given",
  async (path) => {
    const workspace = workspaceWith({ ...OPS, [path]: skillMd("mine") });
    const manifestsOf = async (...paths: string[]) =>
      Buffer.from(
        (await compilePaths(workspace, paths, {})).files.find((file) => file.path.endsWith("manifests.yaml")).read(),
      ).toString();
    expect(await manifestsOf()).not.toContain("mine");
    expect((await promptOfPaths(workspace, [], { catalog: true })).text).not.toContain("mine");
    expect(await manifestsOf(".", path)).toContain("mine");
  },
);

test("a SKILL.adl is built in place, again and again, beside a skill that was written by hand", async () => {
  const workspace = workspaceWith({
    "adl.config.json": '{ "targets": { "agent-skills": ".claude" } }',
    ".claude/skills/notes/SKILL.adl": source("NEVER guess"),
    ".claude/skills/notes/page.md": "A page.\n",
    ".claude/skills/mine/SKILL.md": skillMd("mine", "Mine.\n", "own: field"),
  });
  await buildProject(workspace, [], {});
  workspace.fileSystem.replaceFile("/project/.claude/skills/notes/SKILL.adl", source("NEVER lie"));
  await buildProject(workspace, [], {});
  expect(textAt(workspace, ".claude/skills/notes/SKILL.md")).toContain("NEVER lie");
  expect(textAt(workspace, ".claude/skills/mine/SKILL.md")).toContain("own: field");
});

test("a file of a SKILL.adl that has moved into its output is never removed", async () => {
  const workspace = workspaceWith({
    "adl.config.json": '{ "targets": { "agent-skills": ".claude" } }',
    "skills/notes/SKILL.adl": source("NEVER guess"),
    "skills/notes/page.md": "A page.\n",
  });
  const { fileSystem } = workspace;
  await buildProject(workspace, [], {});
  fileSystem.rename("/project/skills/notes/SKILL.adl", "/project/.claude/skills/notes/SKILL.adl");
  fileSystem.remove("/project/skills/notes/page.md");
  await buildProject(workspace.with({}), [], {});
  fileSystem.remove("/project/.claude/skills/notes/SKILL.adl");
  await buildProject(workspace.with({}), [], {});
  expect(fileSystem.list("/project/.claude/skills/notes").map(({ name }) => name)).toEqual(["page.md"]);
});

test("what a skill carries into the output makes no project there", async () => {
  const workspace = workspaceWith({
    "adl.config.json": "{}",
    "SKILL.md": skillMd("project"),
    "assets/Chart.yaml": CHART,
  });
  const request = { target: "agent-skills", out: "out" };
  await buildProject(workspace, [], request);
  const { folders } = await buildProject(workspace.with({}), [], request);
  expect(folders[0].plan).toMatchObject({ writes: [], removals: [] });
  expect(
    workspace.fileSystem
      .list("/project/out/skills/project")
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["SKILL.md", "assets"]);
});

test("a SKILL.md that stands where the target would put it is left as it is", async () => {
  const mine = skillMd("mine", "Mine.\n", "own: field");
  const workspace = workspaceWith({ "a.adl": source("NEVER guess"), "skills/mine/SKILL.md": mine });
  await buildProject(workspace, [], { target: "agent-skills", out: "." });
  expect(textAt(workspace, "skills/mine/SKILL.md")).toBe(mine);
});

test.each([
  ["", "Pick one.", ["b/SKILL.md", "top/SKILL.md"]],
  ["", "Use [b](b/SKILL.md).", ["b/SKILL.md", "top/SKILL.md", "top/b/SKILL.md"]],
  ["skills/top/", "Pick one.", ["b/SKILL.md", "top/SKILL.md"]],
  ["skills/top/", "Read [b](b/SKILL.md).", ["top/SKILL.md", "top/b/SKILL.md"]],
])("a skill in one at %j that says %j", async (folder, body, built) =>
  expect(
    await skillsOf({ [`${folder}SKILL.md`]: skillMd("top", body), [`${folder}b/SKILL.md`]: skillMd("b") }),
  ).toEqual(built),
);

test("mirrors are one skill only if their files are the same too", async () => {
  const mirror = (host: string, page: string) => ({
    [`${host}/skills/a/SKILL.md`]: skillMd("a"),
    [`${host}/skills/a/p.md`]: page,
  });
  expect(await skillsOf({ ...mirror(".agents", "Ask."), ...mirror(".claude", "Ask.") })).toEqual([
    "a/SKILL.md",
    "a/p.md",
  ]);
  expect(await skillsOf({ ...mirror(".agents", "Ask."), ...mirror(".claude", "Do.") })).toContain(
    "different texts or files",
  );
});

test("a Git LFS pointer is not packed", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 9\n`;
  expect(await skillsOf({ "a/SKILL.md": skillMd("a"), "a/form.pdf": pointer })).toContain("Git LFS pointer");
});

test("a check finds a credential in a skill's files if a listed target packs them", () => {
  const found = (config: object) =>
    findingsIn(
      workspaceWith({
        "a/SKILL.md": skillMd("a"),
        "a/run.sh": `GH=${TOKEN}\n`,
        "adl.config.json": JSON.stringify(config),
      }),
    );
  expect(found({ targets: { kiro: "." } })).toEqual(["a/run.sh secret-in-prompt"]);
  for (const config of [{}, { targets: { a2a: "o" } }, { targets: { kiro: "." }, notSecrets: [TOKEN] }])
    expect(found(config)).toEqual([]);
});

test.each([
  ["{{- if .Values.write }}\nALWAYS write\n{{- end }}", {}, 1],
  ["ALWAYS stay in {{ .Release.Namespace }}", { "Chart.yaml": CHART }, 1],
  ["ALWAYS write {{ .Release.Namespace }} in a chart", {}, 0],
  [
    "ALWAYS write `{{ .Values.a }}`\n```\n{{ if .Values.b }}\n```\nNEVER print {{ .State }}",
    { "Chart.yaml": CHART },
    0,
  ],
])("a Helm action in a source: %j", (body, files, count) =>
  expect(
    findingsIn(workspaceWith({ "a.adl": source(body), ...files })).filter((each) => each.includes("placeholder")),
  ).toHaveLength(count),
);

test("a recorded overrun of a budget may shrink, and may not grow", () => {
  const notes = (count: number) => source("Read the events of the pod. ".repeat(count));
  const workspace = workspaceWith({ "adl.config.json": '{ "budgets": { "skill": 5 } }', "a.adl": notes(5) });
  const baseline = new Baseline(workspace, "known.json", true);
  baseline.update(checkPaths(workspace, []));
  const freshWith = (count: number) => {
    workspace.fileSystem.replaceFile("/project/a.adl", notes(count));
    return baseline.newAmong(checkPaths(workspace, [])).length;
  };
  expect([freshWith(4), freshWith(6)]).toEqual([0, 1]);
});

test("an unpacked repository is a project of its own, so that checking it reads nothing beside it", () => {
  const workspace = workspaceWith({
    "one/.github/a.txt": "",
    "one/a.adl": "WHEN broken\n",
    "two/b.adl": "WHEN broken\n",
  });
  expect(workspace.select(["one"]).flatMap(({ project }) => [...project.paths()])).toEqual(["/project/one/a.adl"]);
  expect(findingsIn(workspace)).toEqual(["one/a.adl missing-then", "two/b.adl missing-then"]);
});

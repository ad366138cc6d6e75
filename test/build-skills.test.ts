import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { describe, expect, test } from "vitest";
import { adl, findings, folderWith, writeFiles } from "./support/adl.ts";
import { built, outputOf, read, skillMd, TARGETS } from "./support/builds.ts";

const into = (target: string) => ["--target", target, "-o", "out"];
const frontMatterOf = (...path: string[]) => load(read(...path).split(/^---$/m)[1]);
const config = (settings: object) => ({ "adl.config.json": JSON.stringify(settings) });
const withFields = (...lines: string[]) => ["---", ...lines, "---", "Total each account.", ""].join("\n");
const FOLDERS = { "agent-skills": "out/skills", kiro: "out/.kiro/skills" };

describe.each(TARGETS)("%s carries a restriction or refuses", (target) => {
  const restrictions = [
    "disable-model-invocation: yes",
    "user-invocable: false",
    "disallowed-tools: [Bash, Write]",
    "disallowedTools: Bash",
    "hooks: {PreToolUse: [{matcher: Bash, hooks: [{type: command, command: ./guard.sh}]}]}",
  ];
  const settings = config({ crew: "ops", a2a: { url: "https://agents.example.com", version: "1" } });

  test.each(["a/SKILL.md", "a/SKILL.adl", "a.adl"])("in %s", (path) => {
    const fields = path.endsWith(".md") ? restrictions : restrictions.filter((field) => !field.includes("Tools"));
    const cwd = folderWith({ ...settings, [path]: skillMd("a", "NEVER guess\n", ...fields) });
    const { status, stderr } = adl(cwd, ["build", ...into(target)]);
    if (target in FOLDERS)
      expect(frontMatterOf(cwd, FOLDERS[target], "a/SKILL.md")).toMatchObject(load(fields.join("\n")));
    else expect([status, stderr.match(/less restricted/g)?.length]).toEqual([1, fields.length]);
  });

  test("but not a switch that restricts nothing", () => {
    const skill = skillMd("a", undefined, "disable-model-invocation: false", "disallowed-tools: []");
    built(folderWith({ ...settings, "a/SKILL.md": skill }), into(target));
  });
});

test("Claude Code's fields are kept, unless a named host refuses them", () => {
  const skill = (...more: string[]) => ({
    "a/SKILL.md": skillMd("a", undefined, "model: opus", "argument-hint: [year]", ...more),
  });
  const plain = folderWith(skill());
  built(plain, into("agent-skills"));
  expect(frontMatterOf(plain, "out/skills/a/SKILL.md")).toMatchObject({ model: "opus", "argument-hint": "[year]" });

  const upload = folderWith({ ...skill(), ...config({ hosts: ["claude-ai"] }) });
  expect(built(upload, into("agent-skills"))).toContain("claude.ai refuses these fields, so they are left out: model");
  expect(Object.keys(frontMatterOf(upload, "out/skills/a/SKILL.md"))).toEqual(["name", "description"]);

  const restricted = folderWith({ ...skill("disable-model-invocation: true"), ...config({ hosts: ["claude-ai"] }) });
  expect(adl(restricted, ["build", ...into("agent-skills")])).toMatchObject({ status: 1 });
});

test.each(Object.entries(FOLDERS))("%s holds the descriptions that only kagent cannot", (target, folder) => {
  const descriptions = [
    'It won\'t pass, or "is red"',
    'Use when: it\'s "red"',
    "a < b --- c",
    "Two\nlines",
    "é".repeat(600),
  ];
  const cwd = folderWith(
    Object.fromEntries(
      descriptions.map((text, at) => [
        `s${at}/SKILL.md`,
        withFields(`name: s${at}`, `description: ${JSON.stringify(text)}`),
      ]),
    ),
  );
  built(cwd, into(target));
  expect(descriptions.map((_, at) => frontMatterOf(cwd, folder, `s${at}/SKILL.md`).description)).toEqual(descriptions);
});

test("a description past 1,024 characters stops only a host that drops it", () => {
  const cwd = folderWith({ "a/SKILL.md": withFields("name: a", `description: ${"Total it. ".repeat(140)}`) });
  expect(built(cwd, into("agent-skills"))).toContain("against the Agent Skills specification");
  expect(adl(cwd, ["build", ...into("kiro")])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Kiro will drop"),
  });
});

test("a build mends the form of front matter, but does not guess at its fields", () => {
  const cwd = folderWith({
    ".agents/skills/a/SKILL.md": `\ufeff${withFields("name: My Ledger", "description: Use when: it's off")}`,
    "twice/SKILL.md": skillMd("twice", undefined, "user-invocable: true", "user-invocable: false"),
  });
  built(cwd, [".agents", ...into("kiro")]);
  expect(frontMatterOf(cwd, "out/.kiro/skills/a/SKILL.md")).toEqual({ name: "a", description: "Use when: it's off" });
  expect(adl(cwd, ["build", "twice", ...into("kiro")])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("twice"),
  });
});

test("--fix takes the byte order mark off a skill that Codex would drop", () => {
  const cwd = folderWith({
    ".agents/skills/a/SKILL.md": `\ufeff${skillMd("a")}`,
    ".agents/skills/b/SKILL.md": Buffer.from(`\ufeff\n${skillMd("b")}`, "utf16le"),
  });
  expect(adl(cwd, ["check", "--fix"]).status).toBe(0);
  for (const name of "ab")
    expect(readFileSync(join(cwd, `.agents/skills/${name}/SKILL.md`))).toEqual(Buffer.from(skillMd(name)));
});

test("mirrors and translations get one message, which says what path to give", () => {
  const cwd = folderWith({
    ...Object.fromEntries([..."abc"].map((name) => [`skills/${name}/SKILL.md`, skillMd(name)])),
    "docs/de/skills/a/SKILL.md": skillMd("a", "Lies die Ereignisse.\n"),
    "docs/de/skills/b/SKILL.md": skillMd("b", "Lies die Ereignisse.\n", "kaputt"),
    "docs/de/skills/c/SKILL.md": skillMd("c", "Lies die Ereignisse.\n"),
    "skills/d/SKILL.md": skillMd("d"),
  });
  const { status, stderr } = adl(cwd, ["build", ...into("agent-skills")]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/skills \(4\) and docs \(3\)[^]*adl build skills[^]*Found 1 error/);
  built(cwd, ["skills", ...into("agent-skills")]);
});

test("namesakes in two plugins get their plugins' names, also when only one is built again", () => {
  const plugin = (name: string, body = `Use ${name}.\n`) => ({
    [`${name}/.claude-plugin/plugin.json`]: "{}",
    [`${name}/skills/core/SKILL.md`]: skillMd("core", body),
  });
  const cwd = folderWith({ ...plugin("v4"), ...plugin("v5") });
  expect(built(cwd, into("agent-skills"))).toContain("v4-core and v5-core");
  writeFiles(cwd, plugin("v4", "Changed.\n"));
  built(cwd, ["v4", ...into("agent-skills")]);
  expect(outputOf(cwd, "out/skills")).toEqual({
    "v4-core/SKILL.md": skillMd("v4-core", "Changed.\n"),
    "v5-core/SKILL.md": skillMd("v5-core", "Use v5.\n"),
  });
});

test("errors in files that the target does not use do not stop it", () => {
  const cwd = folderWith({
    "a/SKILL.md": skillMd("a"),
    ".kiro/agents/broken.json": "{",
    "chart/Chart.yaml": "apiVersion: v2\nname: c\nversion: 0.1.0\n",
    "chart/templates/a.yaml": `apiVersion: kagent.dev/v1alpha2\nkind: Agent\nmetadata:\n  name: {{ required "a name" .Values.name }}\n`,
    "module.adl": "---\nkind: module\norder: first\n---\nNEVER guess\n",
    "agent.yaml": "apiVersion: kubemoot.ai/v1alpha1\nkind: Agent\nmetadata: [\n",
  });
  expect(findings(cwd).length).toBeGreaterThanOrEqual(3);
  const left = { status: 0, stderr: expect.stringContaining("are left out: chart") };
  expect(adl(cwd, ["build", ...into("agent-skills")])).toMatchObject(left);
  expect(adl(cwd, ["build", "a", ".kiro", "chart", ...into("kiro")])).toMatchObject(left);
});

test("a SKILL.adl has included text, bundled files and the fields of a SKILL.md", () => {
  const cwd = folderWith({
    "notes/SKILL.adl":
      '---\ndescription: Write release notes.\nlicense: MIT\nmetadata: {owner: docs}\n---\nINCLUDE "house.adl"\n',
    "notes/house.adl": "ALWAYS use British spelling\n",
    "notes/examples/a.md": "An example.\n",
  });
  built(cwd, into("agent-skills"));
  expect(outputOf(cwd, "out/skills/notes")).toEqual({
    "SKILL.md":
      '---\nname: notes\ndescription: "Write release notes."\nlicense: "MIT"\nmetadata:\n  owner: "docs"\n---\nALWAYS use British spelling\n',
    "examples/a.md": "An example.\n",
  });
});

test("adl stats counts the listing of a library", () => {
  const cwd = folderWith({
    "a/SKILL.md": skillMd("a"),
    "b/SKILL.md": skillMd("b"),
    ...config({ budgets: { catalog: 5 } }),
  });
  const [{ catalog }] = JSON.parse(adl(cwd, ["stats", "--format", "json"]).stdout).crews;
  expect(catalog.budget).toBe(5);
  expect(adl(cwd, ["check"]).stdout).toContain(`has ${catalog.tokens} tokens`);
});

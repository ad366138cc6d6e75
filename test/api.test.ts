import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, folderWith, ROOT, writeFiles } from "./support/adl.ts";
import { exampleWith, read, treeOf } from "./support/builds.ts";
import { codeBlockWith } from "./support/docs.ts";
import { commitAll } from "./support/git.ts";
import { promptModule, source } from "./support/samples.ts";

const { agentStats, check, compile, CompileError, diff, format, init, prompt, stats, UsageError } = createRequire(
  import.meta.url,
)("adl-toolchain");

const SOUND = { "skills/pods.adl": source("ALWAYS read the events") };
const FAULTY = { "skills/pods.adl": source("WHEN asked") };

const jsonOf = (cwd: string, ...args: string[]) => JSON.parse(adl(cwd, [...args, "--format", "json"]).stdout);

test("the documented example prints what it says", () => {
  const example = codeBlockWith("api.md", "import {");
  const cwd = folderWith({ ...SOUND, "example.mjs": example });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/adl-toolchain"), "junction");
  const promised = [...example.matchAll(/\/\/ (.*\n)/g)].map(([, line]) => line).join("");
  expect(execFileSync(process.execPath, ["example.mjs"], { cwd, encoding: "utf8" })).toBe(promised);
});

test("check gives what the command prints and the page shows", () => {
  const cwd = folderWith(FAULTY);
  expect(check(["."], { cwd })).toEqual(jsonOf(cwd, "check"));
  expect(check(["."], { cwd })).toEqual(JSON.parse(codeBlockWith("api.md", '"diagnostics"')));
  expect(() => check(["nowhere"], { cwd })).toThrow(UsageError);
});

test("check refuses an empty folder, as the command does", () => {
  const cwd = folderWith({ "notes.txt": "" });
  const { status, stderr } = adl(cwd, ["check"]);
  expect(status).toBe(2);
  expect(() => check(["."], { cwd })).toThrow(stderr.replace("error: ", "").trim());
  expect(check(["notes.txt"], { cwd }).summary.files).toBe(0);
});

test("compile gives the bytes that the command writes, and writes none", async () => {
  const cwd = folderWith(SOUND);
  const { files } = await compile(["skills"], { cwd, crew: "ops" });
  expect(readdirSync(cwd)).toEqual(["skills"]);
  adl(cwd, ["build", "--crew", "ops", "-o", "out"]);
  expect(files.map(({ path }) => path)).toContain("ops/skills/pods.txt");
  for (const { path, bytes } of files) expect(Buffer.from(bytes)).toEqual(readFileSync(join(cwd, "out", path)));
});

test("compile refuses inputs with errors, and what it cannot build", async () => {
  const error = await compile(["."], { cwd: folderWith(FAULTY), crew: "ops" }).catch((reason) => reason);
  expect(error).toBeInstanceOf(CompileError);
  expect(error.diagnostics).toMatchObject([{ rule: "missing-then", file: "skills/pods.adl", line: 4 }]);
  await expect(compile(["."], { cwd: folderWith(SOUND) })).rejects.toThrow(/crew/);
  await expect(compile(["."], { cwd: folderWith(SOUND), target: "toString" })).rejects.toThrow("there is no target");
});

test("format goes by the path, and keeps a byte order mark", () => {
  expect(format(promptModule("a", "NEVER  guess"), "a.yaml")).toBe(promptModule("a", "NEVER guess"));
  expect(format("NEVER  guess", "notes.txt")).toBe("NEVER  guess");
  expect(format("\uFEFFNEVER  guess\r\n")).toBe("\uFEFFNEVER guess\r\n");
});

test.each([
  [{ agent: "incident-lead" }, ["--agent", "incident-lead"], "ALWAYS state times in UTC"],
  [{ skill: ["crash-loop"] }, ["--skill", "crash-loop"], "crash-loop"],
  [{ catalog: true }, ["--catalog"], "metrics-reader"],
])("prompt with %j gives the text that the command prints", async (options, flags, words) => {
  const cwd = exampleWith();
  const { text } = await prompt(["."], { cwd, ...options });
  expect(text).toContain(words);
  expect(text).toBe(adl(cwd, ["prompt", ...flags]).stdout);
});

test("prompt says where each line is written", async () => {
  const cwd = exampleWith();
  const { text, sources } = await prompt(["."], { cwd, agent: "incident-lead", sources: true });
  const lines = text.split("\n");
  expect(sources[lines.indexOf("ALWAYS state times in UTC")]).toEqual({ file: "modules/ground-rules.adl", line: 9 });
  expect(sources[lines.indexOf("")]).toBeNull();
});

test("prompt refuses inputs with errors, an unknown agent, and a request for nothing", async () => {
  await expect(prompt(["."], { cwd: folderWith(FAULTY), skill: ["pods"] })).rejects.toThrow(CompileError);
  const cwd = exampleWith();
  await expect(prompt(["."], { cwd, agent: "nobody" })).rejects.toThrow(UsageError);
  await expect(prompt(["."], { cwd })).rejects.toThrow(UsageError);
});

test("stats and agentStats give what the command prints", async () => {
  const cwd = exampleWith();
  const counts = await stats(["."], { cwd });
  expect(counts.crews[0].agents).toHaveLength(3);
  expect(counts).toEqual(jsonOf(cwd, "stats"));
  expect(await agentStats("incident-lead", ["."], { cwd })).toEqual(jsonOf(cwd, "stats", "--agent", "incident-lead"));
  await expect(agentStats("nobody", ["."], { cwd })).rejects.toThrow(UsageError);
});

test("diff gives what the command prints, and refuses a missing revision", async () => {
  const cwd = exampleWith();
  commitAll(cwd);
  expect(await diff("HEAD", ["."], { cwd })).toMatchObject({ differs: false, rules: [] });
  const path = "modules/lead-role.adl";
  writeFiles(cwd, { [path]: `${read(cwd, path)}NEVER page the manager\n` });
  const changes = await diff("HEAD", ["."], { cwd });
  expect(changes).toMatchObject({ differs: true, rules: [{ change: "added", agents: ["incident-lead"] }] });
  expect(changes).toEqual(jsonOf(cwd, "diff", "HEAD"));
  await expect(diff("nowhere", ["."], { cwd })).rejects.toThrow(UsageError);
});

test("init writes the crew that the command writes, once", () => {
  const [cwd, byCommand] = [folderWith(), folderWith()];
  const { created } = init({ cwd, crew: "ops" });
  adl(byCommand, ["init", "--crew", "ops"]);
  expect(created).toContain("manifests/crew.yaml");
  expect(check(["."], { cwd }).diagnostics).toEqual([]);
  expect(init({ cwd, crew: "other" })).toEqual({ created: [], notes: [expect.stringContaining("left as it is")] });
  expect(treeOf(cwd)).toEqual(treeOf(byCommand));
});

test("init refuses a bad name, and a file that is in the way", () => {
  const cwd = folderWith();
  expect(() => init({ cwd, crew: "Not a name" })).toThrow(UsageError);
  expect(readdirSync(cwd)).toEqual([]);
  expect(init({ cwd, agentSkill: "skills" }).created).toEqual(["skills/writing-adl/SKILL.md"]);
  expect(() => init({ cwd, agentSkill: "skills" })).toThrow(UsageError);
});

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, folderWith, ROOT } from "./support/adl.ts";
import { codeBlockWith } from "./support/docs.ts";
import { promptModule, source } from "./support/samples.ts";

const { check, compile, CompileError, format, UsageError } = createRequire(import.meta.url)("adl-toolchain");

const SOUND = { "skills/pods.adl": source("ALWAYS read the events") };
const FAULTY = { "skills/pods.adl": source("WHEN asked") };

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
  expect(check(["."], { cwd })).toEqual(JSON.parse(adl(cwd, ["check", "--format", "json"]).stdout));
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

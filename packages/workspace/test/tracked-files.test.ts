import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, writeFiles } from "../../../test/support/adl.ts";
import { nodeFileSystem } from "../src/files/node-file-system.ts";
import { compilePaths } from "../src/operations/compile.ts";
import { Workspace } from "../src/projects/workspace.ts";
import { findingsIn } from "./in-memory.ts";

const BROKEN = "WHEN broken\n";
const LONG = `${"long-".repeat(30)}name`;
const TRACKED = ["a.draft.adl", `build/${LONG}.adl`, "build/é/b.adl"];
const UNTRACKED = ["b.draft.adl", "build/made.adl", "build-2/a.adl", "tmp/a.adl"];

function git(cwd: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    env,
    stdio: "pipe",
  });
}

function repository(...options: string[]) {
  const files = Object.fromEntries([...TRACKED, ...UNTRACKED].map((path) => [path, BROKEN]));
  const cwd = folderWith({ ...files, ".gitignore": "build*/\ntmp\n*.draft.adl\n", "own.adl": "NEVER guess\n" });
  git(cwd, "init", ...options);
  git(cwd, "add", "--force", ".gitignore", ...TRACKED);
  return cwd;
}

const filesIn = (cwd: string, ...paths: string[]) =>
  findingsIn(new Workspace({ cwd }), ...paths).map((found) => found.split(" ")[0]);

test.each([
  ["as it comes", ["status"]],
  ["with extended flags", ["update-index", "--skip-worktree", "a.draft.adl"]],
  ["of version 4", ["update-index", "--index-version", "4"]],
  ["that is split", ["update-index", "--split-index"]],
  ["with a cache of untracked files", ["update-index", "--force-untracked-cache"]],
])("ignored files are read if an index %s tracks them", (_, command) => {
  const cwd = repository();
  git(cwd, ...command);
  expect(filesIn(cwd)).toEqual(TRACKED);
});

test("so with a split index of version 4 that has changed since", () => {
  const cwd = repository();
  git(cwd, "update-index", "--index-version", "4", "--split-index");
  writeFiles(cwd, { "a.draft.adl": `${BROKEN}\n` });
  git(cwd, "-c", "splitIndex.maxPercentChange=100", "add", "--force", "a.draft.adl", "tmp");
  expect(filesIn(cwd)).toEqual([...TRACKED, "tmp/a.adl"]);
});

test("so with SHA-256", () => expect(filesIn(repository("--object-format=sha256"))).toEqual(TRACKED));

test("and in a second working tree", () => {
  const [cwd, other] = [repository(), join(folderWith(), "tree")];
  git(cwd, "commit", "-m", "Start");
  git(cwd, "worktree", "add", other);
  writeFiles(other, { "build/made.adl": BROKEN });
  expect(filesIn(other)).toEqual(TRACKED);
});

test.each<[string, (bytes: Buffer) => Buffer | string]>([
  ["empty", () => ""],
  ["other text", () => "<<<<<<< not an index\n"],
  ["cut in an entry", (bytes) => bytes.subarray(0, 100)],
  ["cut in its checksum", (bytes) => bytes.subarray(0, -5)],
  ["zeros after its header", (bytes) => bytes.fill(0, 12)],
  ["short of an entry in its count", (bytes) => bytes.fill(bytes[11] - 1, 11, 12)],
])("an index that is %s stops the check, until it is made anew", (_, damage) => {
  const cwd = repository();
  git(cwd, "commit", "-m", "Start");
  const index = join(cwd, ".git/index");
  writeFileSync(index, damage(readFileSync(index)));
  expect(() => filesIn(cwd)).toThrow(/index \(it is damaged\).*remove it and run git reset/);
  rmSync(index);
  git(cwd, "reset");
  expect(filesIn(cwd)).toEqual(TRACKED);
});

test("so does a split index that has lost its other half", () => {
  const cwd = repository();
  git(cwd, "update-index", "--split-index");
  for (const name of readdirSync(join(cwd, ".git")))
    if (name.startsWith("sharedindex.")) rmSync(join(cwd, ".git", name));
  expect(() => filesIn(cwd)).toThrow("cannot read");
});

test("a tracked link in an ignored folder is followed", () => {
  const cwd = repository();
  symlinkSync(folderWith({ "a.adl": BROKEN }), join(cwd, "tmp/linked"));
  git(cwd, "add", "--force", "tmp/linked");
  expect(filesIn(cwd)).toEqual([...TRACKED, "tmp/linked/a.adl"]);
});

test("an ignored folder that is named is still read whole", () =>
  expect(filesIn(repository(), "build")).toContain("build/made.adl"));

test("the configuration's ignore holds for tracked files", () => {
  const cwd = repository();
  writeFiles(cwd, { "adl.config.json": '{ "ignore": ["build/"] }' });
  expect(filesIn(cwd)).toEqual(["a.draft.adl"]);
});

test("no program that the repository names is run", () => {
  const cwd = repository();
  git(cwd, "config", "core.fsmonitor", "touch ran; false");
  expect(filesIn(cwd)).toEqual(TRACKED);
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("the index is not read unless something is ignored", () => {
  const cwd = repository();
  writeFileSync(join(cwd, ".gitignore"), "*.log\n");
  const read: string[] = [];
  const readBytes = (path, limit) => (read.push(path), nodeFileSystem.readBytes(path, limit));
  findingsIn(new Workspace({ cwd, fileSystem: { ...nodeFileSystem, readBytes } }));
  expect(read).toContain(`${cwd}/own.adl`);
  expect(read.filter((path) => path.includes("/.git/"))).toEqual([`${cwd}/.git/info/exclude`]);
});

test("what a checkout keeps out of git for itself is neither checked nor packed", async () => {
  const skill = "---\nname: tls\ndescription: Rotate TLS certificates.\n---\nRead the dates.\n";
  const cwd = folderWith({ "skills/tls/SKILL.md": skill, "skills/tls/notes.txt": "Mine.\n", "draft.adl": BROKEN });
  git(cwd, "init");
  writeFiles(cwd, { ".git/info/exclude": "notes.txt\ndraft.adl\n" });
  expect(filesIn(cwd)).toEqual([]);
  const built = await compilePaths(new Workspace({ cwd }), [], { target: "agent-skills" });
  const paths = built.files.map(({ path }) => path).filter((path) => path.includes("tls/"));
  expect(paths).toEqual([expect.stringMatching(/SKILL\.md$/)]);
});

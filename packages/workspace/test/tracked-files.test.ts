import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith, writeFiles } from "../../../test/support/adl.ts";
import { Baseline } from "../src/baseline/baseline.ts";
import { checkPaths } from "../src/operations/check.ts";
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

test("a damaged index stops the check, until it is made anew", () => {
  const cwd = repository();
  git(cwd, "commit", "-m", "Start");
  const index = join(cwd, ".git/index");
  writeFileSync(index, "<<<<<<< not an index\n");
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

function stubEnv(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

test("no program that the repository names is run", () => {
  const cwd = repository();
  const program = `touch ${cwd}/ran; false`;
  writeFiles(cwd, { ".gitattributes": "* filter=mine\n", "a.draft.adl": `${BROKEN}\n` });
  for (const key of ["core.fsmonitor", "core.pager", "filter.mine.clean"]) git(cwd, "config", key, program);
  expect(filesIn(cwd)).toEqual(TRACKED);
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("nor does a partial clone fetch the .gitignore that it has not checked out", () => {
  const origin = folderWith({ "a/own.adl": BROKEN, "b/.gitignore": "*.log\n" });
  git(origin, "init");
  git(origin, "add", ".");
  git(origin, "commit", "-m", "Start");
  git(origin, "config", "uploadpack.allowFilter", "true");
  const cwd = folderWith();
  git(cwd, "clone", "--filter=blob:none", "--sparse", `file://${origin}`, ".");
  git(cwd, "sparse-checkout", "set", "a");
  git(cwd, "config", "remote.origin.uploadpack", `touch ${cwd}/ran; false`);
  writeFiles(cwd, { "b/notes.txt": "" });
  expect(filesIn(cwd)).toEqual(["a/own.adl"]);
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("a check starts git once, however many projects and ignored files there are", () => {
  const cwd = folderWith({
    "a/adl.config.json": "{}",
    "a/a.adl": BROKEN,
    "b/adl.config.json": "{}",
    "b/b.adl": BROKEN,
  });
  writeFiles(cwd, { ".gitignore": "tmp/\n", "a/tmp/c.adl": BROKEN, "b/tmp/c.adl": BROKEN });
  git(cwd, "init");
  stubEnv("GIT_TRACE", join(cwd, ".git/trace"));
  expect(filesIn(cwd)).toEqual(["a/a.adl", "b/b.adl"]);
  expect(readFileSync(join(cwd, ".git/trace"), "utf8").match(/built-in/g)).toHaveLength(1);
});

test("without git the patterns decide, and the user is told", () => {
  const [cwd, warn] = [repository(), vi.fn()];
  stubEnv("PATH", cwd);
  expect(findingsIn(new Workspace({ cwd, warn }))).toEqual([]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("git is not on the PATH")]]);
});

test("the variables of another repository's commit hook change nothing", () => {
  const cwd = repository();
  stubEnv("GIT_INDEX_FILE", join(folderWith(), "index"));
  expect(filesIn(cwd)).toEqual(TRACKED);
});

test("another branch's working tree inside the checkout is read only if it is named", () => {
  const cwd = repository();
  git(cwd, "commit", "-m", "Start");
  git(cwd, "worktree", "add", ".claude/worktrees/feature");
  expect(filesIn(cwd)).toEqual(TRACKED);
  expect(filesIn(cwd, ".claude/worktrees/feature")).toHaveLength(TRACKED.length);
});

test("git gives a tracked file's run bit, whatever the disk says", () => {
  const cwd = repository();
  git(cwd, "update-index", "--chmod=+x", "a.draft.adl");
  const { repositories } = new Workspace({ cwd });
  const types = ["a.draft.adl", ".gitignore", "own.adl"].map((name) => repositories.trackedFile(join(cwd, name))?.type);
  expect(types).toEqual(["executable", "file", undefined]);
});

test("a baseline keeps the entries of what is not checked out", () => {
  const cwd = folderWith({ "a/a.adl": BROKEN, "b/b.adl": BROKEN, "c/c.adl": BROKEN });
  const update = () => {
    const workspace = new Workspace({ cwd });
    new Baseline(workspace, "known.json", true).update(checkPaths(workspace, []));
    return JSON.parse(readFileSync(join(cwd, "known.json"), "utf8")).findings.map(({ file }) => file);
  };
  git(cwd, "init");
  update();
  git(cwd, "add", ".");
  git(cwd, "commit", "-m", "Start");
  git(cwd, "rm", "c/c.adl");
  git(cwd, "sparse-checkout", "set", "a");
  expect(update()).toEqual(["a/a.adl", "b/b.adl"]);
});

test.each([
  [".git/info/exclude", "notes.txt\ndraft.adl\n", "."],
  [".git/everywhere", "notes.txt\ndraft.adl\n", "."],
  [".git/everywhere", "notes.txt\ndraft.adl\n", "linked"],
  [".gitignore", "skills/\ndraft.adl\n", "."],
])("what %s keeps out of git is neither checked nor packed (%j, from %s)", async (file, patterns, path) => {
  const skill = "---\nname: tls\ndescription: Rotate TLS certificates.\n---\nRead the dates.\n";
  const cwd = folderWith({ "skills/tls/SKILL.md": skill, "skills/tls/notes.txt": "Mine.\n", "draft.adl": BROKEN });
  git(cwd, "init");
  git(cwd, "add", "skills/tls/SKILL.md");
  git(cwd, "config", "core.excludesFile", join(cwd, ".git/everywhere"));
  writeFiles(cwd, { [file]: patterns });
  if (path !== ".") symlinkSync("skills", join(cwd, path));
  expect(filesIn(cwd)).toEqual([]);
  const built = await compilePaths(new Workspace({ cwd }), [path], { target: "agent-skills" });
  const paths = built.files.map(({ path }) => path).filter((path) => path.includes("tls/"));
  expect(paths).toEqual([expect.stringMatching(/SKILL\.md$/)]);
});

test("the commit hook checks the project of a file that the commit deletes, and no other", () => {
  const chart = (name: string) => ({
    [`${name}/adl.config.json`]: "{}",
    [`${name}/a.adl`]: BROKEN,
    [`${name}/b.txt`]: "",
  });
  const cwd = folderWith({ ...chart("one"), ...chart("two") });
  const checked = () => [...checkPaths(new Workspace({ cwd }), [], { staged: true }).paths];
  git(cwd, "init");
  git(cwd, "add", ".");
  git(cwd, "commit", "-m", "Start");
  expect(checked()).toEqual([]);
  git(cwd, "rm", "one/b.txt");
  expect(checked()).toEqual([join(cwd, "one/a.adl")]);
});

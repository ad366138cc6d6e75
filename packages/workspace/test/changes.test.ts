// `adl diff` misses no change, and sees none in a checkout that nobody has touched.
import { chmodSync, renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runsOf } from "../../../test/support/runs.ts";
import { SEED } from "../../../test/fuzz/seeded.ts";
import { folderWith, writeFiles, type Files } from "../../../test/support/adl.ts";
import { exampleWith, manifest, read, skillMd, TARGETS, treeOf } from "../../../test/support/builds.ts";
import { commitAll, run } from "../../../test/support/git.ts";
import { agent, promptModule, source } from "../../../test/support/samples.ts";
import { buildProject } from "../src/operations/build.ts";
import { compilePaths } from "../src/operations/compile.ts";
import { diffPaths } from "../src/operations/diff/diff.ts";
import { buildStream } from "../src/operations/stream.ts";
import { Workspace } from "../src/projects/workspace.ts";

const git = (cwd: string, ...args: string[]) => run(cwd, "git", ["-c", "protocol.file.allow=always", ...args]);
const diffIn = async (cwd: string, base = "HEAD", ...paths: string[]) =>
  (await diffPaths(new Workspace({ cwd }), base, paths, {})).diff;

function committed(files: Files) {
  const cwd = folderWith(files);
  commitAll(cwd);
  return cwd;
}

function changed(before: Files, after: Files) {
  const cwd = committed(before);
  writeFiles(cwd, after);
  return cwd;
}

const MORE = {
  "library/tls/SKILL.md": skillMd("tls", "Read the dates.\n", "license: MIT"),
  "library/tls/references/dates.md": "Compare them with today.\n",
  "library/tls/scripts/dates.sh": "openssl x509 -dates\n",
  "manifests/server.yaml": manifest("MCPServer", "cluster", { args: ["serve", "--read-only"] }, { labels: {} }),
  "modules/spare.adl": "---\nkind: module\n---\nNEVER hurry\n",
};

/** The bytes of every target, or why it has none. */
async function outputsOf(cwd: string) {
  const workspace = new Workspace({ cwd });
  const builds = [...TARGETS.map((target) => compilePaths(workspace, [], { target })), buildStream(workspace, [], {})];
  const outcomes = await Promise.allSettled(builds);
  return outcomes.map(
    ({ value }) =>
      value?.files
        ?.map(({ path, read, executable }) => `${path} ${executable} ${Buffer.from(read()).toString("latin1")}`)
        .join() ?? value?.text,
  );
}

test("whatever changes the bytes of a target is a difference, also when its own path is given", async () => {
  const cwd = exampleWith(MORE);
  const files = treeOf(cwd);
  commitAll(cwd);
  const before = await outputsOf(cwd);
  expect(before).not.toContain(undefined);
  const inLines = (edit) => (path: string, at: number) => {
    const lines = read(cwd, path).split("\n");
    writeFiles(cwd, { [path]: lines.toSpliced(at % lines.length, 1, ...edit(lines[at % lines.length])).join("\n") });
  };
  const edits = [
    inLines(() => []),
    inLines((line: string) => [line, line]),
    inLines((line: string) => [`${line} `]),
    inLines((line: string) => [line.replace(/\w+(?=\W*$)/, "other")]),
    inLines((line: string) => [line.replace(/\d+|true|false/, "7")]),
    (path: string) => rmSync(join(cwd, path)),
    (path: string) => chmodSync(join(cwd, path), 0o755),
    (path: string) => renameSync(join(cwd, path), join(cwd, path.replace(/(\.\w+)$/, "2$1"))),
  ];
  let differing = 0;
  const paths = fc.constantFrom(...Object.keys(files));
  const property = fc.asyncProperty(
    paths,
    fc.nat(edits.length - 1),
    fc.noBias(fc.nat(999)),
    fc.boolean(),
    async (path, edit, at, isGiven) => {
      git(cwd, "reset", "--hard", "--quiet");
      git(cwd, "clean", "-fdq");
      edits[edit](path, at);
      if ((await outputsOf(cwd)).every((output, target) => output === before[target])) return;
      differing++;
      // A refusal is no pass either.
      const diff = await diffIn(cwd, "HEAD", ...(isGiven ? [path] : [])).catch(
        (error) => void expect(error.name).toBe("UsageError"),
      );
      expect(diff?.differs, path).not.toBe(false);
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: runsOf(60) });
  expect(differing).toBeGreaterThan(runsOf(60) / 3);
});

function withSubmodule(cwd: string) {
  git(
    cwd,
    "submodule",
    "--quiet",
    "add",
    committed({ "shared/SKILL.md": skillMd("shared", "NEVER force.\n") }),
    "vendor",
  );
  commitAll(cwd);
}

function checkOutAgain(cwd: string, attributes: string) {
  writeFiles(cwd, { ".git/info/attributes": attributes });
  git(cwd, "add", "--renormalize", "library");
  git(cwd, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "Filter", "--allow-empty");
  rmSync(join(cwd, "library"), { recursive: true });
  git(cwd, "checkout", "--", "library");
}

/** Each leaves the checkout as git would call it unchanged. One that gives a folder moves on to that one. */
const STATES: Record<string, (cwd: string) => unknown> = {
  "a submodule": withSubmodule,
  "a filter": (cwd) => {
    git(cwd, "config", "filter.shift.clean", "tr a-y b-z");
    git(cwd, "config", "filter.shift.smudge", "tr b-z a-y");
    checkOutAgain(cwd, "library/** filter=shift eol=crlf\n");
  },
  "a partial clone": (cwd) => {
    const clone = folderWith();
    git(cwd, "config", "uploadpack.allowFilter", "true");
    git(clone, "clone", "--quiet", "--filter=blob:none", `file://${cwd}`, ".");
    return clone;
  },
  "a global ignore file": (cwd) => {
    writeFiles(cwd, { ".git/everywhere": "*.local.*\n", "a.local.adl": source("NEVER guess") });
    git(cwd, "config", "core.excludesFile", join(cwd, ".git/everywhere"));
  },
  "new times": (cwd) => utimesSync(join(cwd, "modules/spare.adl"), 1, 1),
  "a split index": (cwd) => git(cwd, "update-index", "--split-index"),
  "a working tree inside": (cwd) => git(cwd, "worktree", "add", "--quiet", ".claude/worktrees/feature"),
  "another clone inside": (cwd) => git(cwd, "clone", "--quiet", committed({ "b.adl": source("NEVER lie") }), "other"),
  "a sparse checkout": (cwd) => git(cwd, "sparse-checkout", "set", "modules", "manifests", "tools"),
};

test("an untouched checkout has no difference, in any state", async () => {
  const names = Object.keys(STATES);
  const property = fc.asyncProperty(fc.subarray(names, { minLength: 2 }), async (states) => {
    let cwd = exampleWith(MORE);
    commitAll(cwd);
    for (const state of states) {
      const moved = STATES[state](cwd);
      if (state === "a partial clone") cwd = moved as string;
    }
    expect((await diffIn(cwd)).differs).toBe(false);
    // Now the earlier side is read too, and must differ in nothing else.
    writeFiles(cwd, { "notes.txt": "Notes.\n" });
    expect((await diffIn(cwd)).differs).toBe(false);
  });
  await fc.assert(property, { seed: SEED, numRuns: names.length + 6, examples: names.map((name) => [[name]]) });
});

test("a rule that goes to another module has moved, with who gains and loses it", async () => {
  const modules = (a: string[], b: string[]) => ({
    "a.yaml": promptModule("a", "NEVER lie", ...a),
    "b.yaml": promptModule("b", "ALWAYS ask", ...b),
  });
  const agents = { "agents.yaml": [agent("x", "a"), agent("y", "b"), agent("z", "a", "b")].join("---\n") };
  const cwd = changed({ ...agents, ...modules(["NEVER delete"], []) }, modules([], ["NEVER delete"]));
  expect(await diffIn(cwd)).toMatchObject({
    rules: [{ change: "moved", before: { file: "a.yaml" }, after: { file: "b.yaml" }, gainedBy: ["y"], lostBy: ["x"] }],
    notCompared: [],
  });
  expect((await diffIn(cwd, "HEAD", "b.yaml")).rules.flatMap((rule) => rule.agents)).toContain("y");
});

test("a module with no agent here is compared, and a line outside every resource is listed", async () => {
  const file = (rule: string, size: number) => ({
    "a.yaml": `${promptModule("a", rule)}---\nkind: Deployment\nreplicas: ${size}\n`,
  });
  expect(await diffIn(changed(file("NEVER lie", 1), file("NEVER lie twice", 2)))).toMatchObject({
    rules: [{ change: "changed", agents: [] }],
    notCompared: [{ file: "a.yaml", lines: [10] }],
  });
});

test("the servers that Kiro's agents share are listed when they change", async () => {
  const servers = (autoApprove: string[]) => ({
    ".kiro/settings/mcp.json": JSON.stringify({ mcpServers: { q: { command: "x", autoApprove } } }),
  });
  const kiro = { ".kiro/agents/a.json": '{ "name": "a", "prompt": "Be brief.", "includeMcpJson": true }' };
  const cwd = changed({ ...kiro, ...servers([]) }, servers(["*"]));
  expect((await diffIn(cwd)).notCompared).toMatchObject([{ file: ".kiro/settings/mcp.json" }]);
});

describe("rights", () => {
  const rightsIn = async (cwd: string) =>
    (await diffIn(cwd)).fields.flatMap(({ name, areRights, removed, added }) =>
      areRights ? [...removed.map((line) => `${name} - ${line}`), ...added.map((line) => `${name} + ${line}`)] : [],
    );

  test("of a renamed skill are all shown, on both sides", async () => {
    const cwd = changed(
      { "a/SKILL.md": skillMd("a", "Read.\n", "disable-model-invocation: true") },
      { "b/SKILL.md": skillMd("b", "Read.\n", "allowed-tools: Bash(*)") },
    );
    rmSync(join(cwd, "a"), { recursive: true });
    expect(await rightsIn(cwd)).toEqual(["b + allowed-tools: Bash(*)", "a - disable-model-invocation: true"]);
  });

  test("of a server are shown whole, without its credentials", async () => {
    const server = (...args: string[]) => ({
      "s.json": manifest("MCPServer", "s", { args, env: [{ name: "PIN", value: "1234" }] }),
    });
    const cwd = changed(
      { "a.yaml": agent("a"), ...server("--read-only") },
      server("--password", "plain", "--token=word", "http://a:word@h"),
    );
    expect(await rightsIn(cwd)).toEqual([
      "s - args: [--read-only]",
      "s + args: [--password, …, --token=…, http://a:…@h]",
    ]);
  });

  test("show a switch beside a name that says secret, and hide a random word that nothing names", async () => {
    const server = (...args: string[]) => ({ "s.json": manifest("MCPServer", "s", { args }) });
    const cwd = changed(
      { "a.yaml": agent("a"), ...server("--no-auth", "--read-only", "--port", "80") },
      server("--no-auth", "--allow-write", "--auth", "none", "-k", "Xq7vLp2Rk9TzWm4B"),
    );
    expect(await rightsIn(cwd)).toEqual([
      "s - args: [--no-auth, --read-only, --port, 80]",
      "s + args: [--no-auth, --allow-write, --auth, none, -k, …]",
    ]);
  });

  test("name the tools that are left to an agent which had all", async () => {
    const withTools = (enabledTools: string[]) => ({ "a.yaml": manifest("Agent", "a", { enabledTools }) });
    expect(await rightsIn(changed(withTools([]), withTools(["rm"])))).toContain("a + enabledTools: rm");
  });

  test("hide a plain word beside a name that says secret, however it is written", async () => {
    const spec = {
      args: ["Authorization: Bearer word", "srv --password 'two words' --env=TOKEN=word --read-only"],
      credentials: { pin: "word", type: "basic" },
      limits: { maxTokens: 400 },
    };
    const cwd = changed({ "a.yaml": agent("a") }, { "s.json": manifest("MCPServer", "s", spec) });
    expect(await rightsIn(cwd)).toEqual([
      "s + args: [Authorization: Bearer …, srv --password … --env=TOKEN=… --read-only]",
      "s + credentials.pin: …",
      "s + credentials.type: basic",
      "s + limits.maxTokens: 400",
    ]);
  });

  test("do not gain a list of tools that the environment replaces", async () => {
    const own = `${agent("a")}  enabledTools: [read]\n`;
    const env = "  deployment: { env: [{ name: KUBEMOOT_ENABLED_TOOLS, value: write }] }\n";
    expect(await rightsIn(changed({ "a.yaml": own }, { "a.yaml": own + env }))).toEqual([
      "a + deployment.env: {name: KUBEMOOT_ENABLED_TOOLS, value: …}",
    ]);
  });

  test("include an approval that the configuration drops", async () => {
    const config = (more = {}) => ({ "adl.config.json": JSON.stringify({ tools: { k: ["pods_delete"] }, ...more }) });
    const cwd = changed(
      { "a.yaml": `${agent("a")}  enabledTools: [pods_delete]\n`, ...config() },
      config({ harmlessTools: ["k/*"] }),
    );
    expect(await rightsIn(cwd)).toEqual([
      "a - tool k/pods_delete: needs approval",
      "a + tool k/pods_delete: runs unasked",
      "adl.config.json + harmlessTools: k/*",
    ]);
  });
});

test("a submodule is compared, or listed if it is not checked out", async () => {
  const cwd = committed({ "a.adl": source("NEVER guess") });
  withSubmodule(cwd);
  writeFiles(cwd, { "vendor/shared/SKILL.md": skillMd("shared", "ALWAYS force.\n") });
  commitAll(join(cwd, "vendor"));
  commitAll(cwd);
  expect((await diffIn(cwd, "HEAD~1", "vendor")).rules).toMatchObject([{ after: { text: "ALWAYS force." } }]);
  git(cwd, "submodule", "--quiet", "deinit", "vendor");
  expect(await diffIn(cwd, "HEAD~1")).toMatchObject({ rules: [], notCompared: [{ file: "vendor" }] });
});

test("a link that leads elsewhere now is followed to where it led", async () => {
  const cwd = folderWith({
    "adl.config.json": '{ "ignore": ["/texts"] }',
    "texts/a.txt": source("NEVER lie"),
    "texts/b.txt": source("ALWAYS lie"),
  });
  symlinkSync("texts/a.txt", join(cwd, "a.adl"));
  commitAll(cwd);
  rmSync(join(cwd, "a.adl"));
  symlinkSync("texts/b.txt", join(cwd, "a.adl"));
  expect((await diffIn(cwd)).rules).toMatchObject([{ before: { text: "NEVER lie" }, after: { text: "ALWAYS lie" } }]);
});

describe("a link", () => {
  const listedIn = async (cwd: string, ...paths: string[]) =>
    (await diffIn(cwd, "HEAD", ...paths)).notCompared.map(({ file }) => file);

  test("that gives a host another skill is listed", async () => {
    const cwd = committed({
      "v1/a/SKILL.md": skillMd("a", "Ask.\n"),
      "v2/a/SKILL.md": skillMd("a", "Act.\n"),
      ".claude/notes.txt": "",
    });
    symlinkSync("../v1", join(cwd, ".claude/skills"));
    expect(await listedIn(cwd)).toEqual([".claude/skills"]);
    commitAll(cwd);
    rmSync(join(cwd, ".claude/skills"));
    symlinkSync("../v2", join(cwd, ".claude/skills"));
    expect(await listedIn(cwd)).toEqual([".claude/skills"]);
  });

  test("out of a skill's folder makes the files behind it count", async () => {
    const cwd = folderWith({
      "a/SKILL.md": skillMd("a", "Ask.\n"),
      "b/SKILL.md": skillMd("b", "Act.\n"),
      "shared/x.md": "Never.\n",
    });
    symlinkSync("../shared", join(cwd, "a/references"));
    commitAll(cwd);
    writeFiles(cwd, { "shared/x.md": "Always.\n", "notes.txt": "" });
    for (const path of [".", "a"]) expect(await listedIn(cwd, path)).toEqual(["shared/x.md"]);
    const { diff, notes } = await diffPaths(new Workspace({ cwd }), "HEAD", ["b"], {});
    expect([diff.differs, notes]).toEqual([false, [expect.stringContaining("changed outside b")]]);
  });
});

test.each(["--assume-unchanged", "--skip-worktree"])("an edit that %s hides from git is compared", async (flag) => {
  const cwd = committed({ "a.adl": source("NEVER lie") });
  git(cwd, "update-index", flag, "a.adl");
  expect((await diffIn(cwd)).differs).toBe(false);
  writeFiles(cwd, { "a.adl": source("ALWAYS lie") });
  expect((await diffIn(cwd)).rules).toMatchObject([{ after: { text: "ALWAYS lie" } }]);
});

test("a file may take the place of a folder", async () => {
  const cwd = committed({ "a/SKILL.md": skillMd("a", "Ask.\n"), "a/run/x.sh": "ls\n" });
  rmSync(join(cwd, "a/run"), { recursive: true });
  writeFiles(cwd, { "a/run": "ls\n" });
  expect((await diffIn(cwd)).files).toMatchObject([{ change: "added" }, { change: "removed" }]);
});

test("a manifest that the kustomization beside it does not list is built with a note", async () => {
  const cwd = folderWith({
    "a.yaml": manifest("PromptModule", "a", { content: "NEVER lie" }),
    "kustomization.yaml": "resources: []\n",
  });
  const { notes } = await buildStream(new Workspace({ cwd }), [], {});
  expect(notes).toContainEqual(expect.stringContaining("does not deploy them: a.yaml"));
});

describe("a build in a checkout that lacks some sources", () => {
  async function sparse(target: string) {
    const cwd = folderWith({
      "adl.config.json": '{ "crew": "ops" }',
      "a/a.adl": source("NEVER guess"),
      "b/b.adl": source("NEVER lie"),
    });
    const build = (check = false) => buildProject(new Workspace({ cwd }), [], { target, out: "out", check });
    await build();
    commitAll(cwd);
    git(cwd, "sparse-checkout", "set", "a", "out");
    writeFiles(cwd, { "a/a.adl": source("NEVER wait") });
    return { cwd, build };
  }

  test("keeps their output", async () => {
    const { cwd, build } = await sparse("agent-skills");
    await build();
    expect(read(cwd, "out/skills/a/SKILL.md")).toContain("NEVER wait");
    git(cwd, "sparse-checkout", "disable");
    expect((await build(true)).folders[0].plan).toMatchObject({ writes: [], removals: [], conflicts: [] });
    expect((await diffIn(cwd)).notCompared.map(({ file }) => file)).toEqual([
      "out/.adl-build.json",
      "out/skills/a/SKILL.md",
    ]);
  });

  test("refuses where one file holds them with the rest", async () =>
    await expect((await sparse("kubemoot")).build()).rejects.toThrow("b/b.adl, which this checkout lacks"));
});

import { sourceOf } from "@adl/model";
import { LiveWorkspace } from "@adl/workspace";
import { workspaceWith } from "../../workspace/test/in-memory.ts";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { adl, folderWith, writeFiles } from "../../../test/support/adl.ts";
import { commitAll, run } from "../../../test/support/git.ts";
import { AGENT, CREW, FRAGMENT, manifest, MODULES, SKILL, SOURCE } from "./editor-crew.ts";
import { checked, LanguageClient } from "./language-client.ts";

const MISTAKE = "WHEN a pod is Pending read its events\n";
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

test("every kind of input gets what adl check finds, opened or not", async () => {
  const client = await LanguageClient.start({
    ...under("é crew", { ...CREW, [SKILL]: CREW[SKILL].replace("NEVER", "NEVR").replaceAll("\n", "\r\n") }),
    "loose/😀.adl": `ALWAYS be brief 😀\n${MISTAKE}`,
    ".claude/skills/pdf/SKILL.md": "\uFEFF---\nname: PDF\n---\nRead it.\n",
    ".kiro/agents/a.json": '{ "name": 3 }',
    "kagent.yaml": "apiVersion: kagent.dev/v1alpha2\nkind: Agent\nmetadata:\n  name: A_b\nspec: {}\n",
  });
  const expected = checked(client.folder);
  const files = new Set(expected.map(({ file }) => file));
  expect(files.size).toBeGreaterThanOrEqual(5);
  expect(await client.diagnostics()).toEqual(expected);
  for (const file of files) await client.open(file, client.textOf(file).replace("\uFEFF", ""));
  expect(await client.diagnostics()).toEqual(expected);
});

test("a diagnostic links to a page that exists, and carries its help", async () => {
  const client = await LanguageClient.start({ "a.adl": MISTAKE });
  await client.diagnostics();
  const { codeDescription, relatedInformation } = client.published.get("a.adl").find(({ severity }) => severity === 1);
  expect(readFileSync(fileURLToPath(codeDescription.href), "utf8")).toMatch(/^## missing-then\n/);
  expect(relatedInformation[0].message).toMatch(/^help: .*THEN/);
});

test("renaming a module in an unsaved buffer flags its agent until the buffer is closed", async () => {
  const client = await LanguageClient.start(CREW);
  expect(await client.problems()).toEqual([]);
  await client.open(MODULES, CREW[MODULES].replace("name: read-only", "name: hands-off"));
  expect(await client.problems()).toContain(`${AGENT}:11 unknown-reference`);
  await client.close(MODULES);
  expect(await client.problems()).toEqual([]);
});

test("in a large project a file's own findings come first, and the rest follow", async () => {
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, number) => [`other/${number}.yaml`, "a: 1\n"]));
  const client = await LanguageClient.start({ ...CREW, ...many });
  const sent = [];
  client.connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
    if (uri === client.uriOf(AGENT)) sent.push(diagnostics.map(({ code }) => code));
  });
  await client.open(AGENT, `${CREW[AGENT].replace("read-only", "absent")}  domains: 3\n`);
  await client.diagnostics();
  expect(sent.at(-1)).toEqual(["unknown-reference", "invalid-field"]);
  // On a busy machine the project may have been loaded before the file was opened.
  expect([[], [["invalid-field"]]]).toContainEqual(sent.slice(0, -1));
});

test("in a large project a clean file has its result before the project is loaded", () => {
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, number) => [`other/${number}.yaml`, "a: 1\n"]));
  const workspace = new LiveWorkspace(workspaceWith({ ...CREW, ...many }).fileSystem);
  workspace.setFolders(["/project"]);
  workspace.setBuffer(sourceOf(`/project/${AGENT}`, CREW[AGENT]));
  expect(workspace.firstDiagnosticsOf(`/project/${AGENT}`)).toEqual([]);
  expect(workspace.loaded).toEqual([]);
});

test("a slip of a name is found and dropped as that name changes in another file", async () => {
  const client = await LanguageClient.start({ ...CREW, [SKILL]: `${CREW[SKILL]}    ALWAYS ask the node-docter\n` });
  expect(await client.problems()).toEqual([]);
  await client.open(AGENT, CREW[AGENT].replace("pod-doctor", "node-doctor"));
  expect(await client.problems()).toEqual([`${SKILL}:16 unknown-name`]);
  await client.open(AGENT, CREW[AGENT].replace("pod-doctor", "node-docter"));
  expect(await client.problems()).toEqual([]);
});

test("a broken document takes nothing else down", async () => {
  const client = await LanguageClient.start(CREW);
  await client.open(MODULES, CREW[MODULES].replace("order: 10", "order: [10").replace("NEVER", "NEVR"));
  expect((await client.problems()).map((problem) => problem.replace(/:\d+/, ""))).toEqual([
    `${MODULES} invalid-yaml`,
    `${MODULES} misspelled-keyword`,
  ]);
});

test("files and folders that are created, changed, moved and deleted are followed", async () => {
  const client = await LanguageClient.start(CREW);
  const expectSameAsCheck = async (count) => {
    expect(await client.diagnostics()).toEqual(checked(client.folder));
    expect(await client.problems()).toHaveLength(count);
  };
  await client.diagnostics();
  expect(client.registrations[0].registerOptions.watchers).toEqual([{ globPattern: "**/*" }]);
  await client.write({ "new/a.adl": MISTAKE });
  await expectSameAsCheck(1);
  renameSync(join(client.folder, "new"), join(client.folder, "moved"));
  await client.report("new", 3);
  await client.report("moved", 1);
  await expectSameAsCheck(1);
  await client.write({ ".gitignore": "moved/\n" });
  await expectSameAsCheck(0);
  await client.remove(FRAGMENT);
  expect(await client.problems()).toEqual([`${SOURCE}:5 unknown-reference`]);
  await client.write({ [FRAGMENT]: CREW[FRAGMENT] });
  await expectSameAsCheck(0);
  await client.write({ "inner/adl.config.json": "{}", "inner/b.adl": MISTAKE });
  await expectSameAsCheck(1);
  await client.remove("inner");
  await expectSameAsCheck(0);
});

test("a file that is deleted or moved while open leaves the project, unless it has unsaved changes", async () => {
  const client = await LanguageClient.start(CREW);
  for (const path of [FRAGMENT, SOURCE]) await client.open(path);
  renameSync(join(client.folder, "skills"), join(client.folder, "sk2"));
  await client.report("skills", 3);
  await client.report("sk2", 1);
  expect(await client.diagnostics()).toEqual(checked(client.folder));
  await client.remove(FRAGMENT);
  expect(await client.problems()).toEqual(["sk2/disk-full.adl:5 unknown-reference"]);
  await client.open(SOURCE, `${CREW[SOURCE]}ALWAYS say so\n`);
  expect((await client.problems()).join()).toContain("duplicate-resource");
  await client.open(SOURCE, CREW[SOURCE]);
  await client.write({ [FRAGMENT]: CREW[FRAGMENT] });
  expect(await client.diagnostics()).toEqual(checked(client.folder));
});

test("a target's own errors are shown once, until they are fixed", async () => {
  const skill = "---\ndescription: Diagnose slow DNS.\n---\nALWAYS ask first\n";
  const client = await LanguageClient.start({
    "a.adl": skill,
    "b.adl": skill.replace("---\n", "---\ncrew: ops\n").replace("slow DNS", "full disks"),
  });
  const build = () => client.request("adl/checkBuild", { root: client.uriOf("."), target: "kubemoot" });
  const errors = async () =>
    (await client.diagnostics())
      .filter(({ severity }) => severity === "error")
      .map(({ file, rule }) => `${file} ${rule}`);
  await build();
  expect(await errors()).toEqual(["a.adl kubemoot"]);
  await client.write({ "adl.config.json": '{ "crew": "ops" }' });
  await expect.poll(errors, { timeout: 20_000 }).toEqual([]);
  await client.write({ "a.adl": skill + MISTAKE });
  await build();
  expect(await errors()).toEqual(["a.adl missing-then"]);
});

test("a build with no target tries those of the configuration", async () => {
  const config = '{ "crew": "ops", "targets": { "agent-skills": "out/skills", "a2a": "out/card" } }';
  const client = await LanguageClient.start({
    "adl.config.json": config,
    "a.adl": "---\ndescription: Diagnose slow DNS.\n---\nALWAYS ask first\n",
  });
  const root = client.uriOf(".");
  await client.diagnostics();
  expect((await client.request("adl/targets", { root })).configured).toEqual(["agent-skills", "a2a"]);
  await client.request("adl/checkBuild", { root });
  expect(new Set(await client.problems())).toEqual(new Set(["adl.config.json:1 a2a"]));
});

test("a command finds the project around any file, and learns that a build needs a crew", async () => {
  const skill = "---\ndescription: Diagnose slow DNS.\n---\nALWAYS ask first\n";
  const client = await LanguageClient.start({ ...under("one", CREW), "two/adl.config.json": "{}", "two/a.adl": skill });
  const names = async (path) =>
    (await client.request("adl/projects", { around: client.uriOf(path) })).map(({ name }) => name);
  expect(await names("one/values.yaml")).toEqual(["one"]);
  expect(await names("README.md")).toEqual(["one", "two"]);
  const check = (target) => client.request("adl/checkBuild", { root: client.uriOf("two"), target });
  for (const target of ["kubemoot", "helm", "a2a"])
    expect((await check(target)).question).toMatchObject({ flag: "crew", choices: [] });
  expect(await check("agent-skills")).toEqual({});
});

test("each project keeps the errors of its own last build, whose advice names no flag", async () => {
  const project = { "adl.config.json": "{}", "a.adl": "---\ndescription: Diagnose slow DNS.\n---\nALWAYS ask first\n" };
  const client = await LanguageClient.start(
    { ...under("one", project), ...under("two", project) },
    { options: { buildCommand: "build" } },
  );
  await client.diagnostics();
  for (const root of ["one", "two"])
    await client.request("adl/checkBuild", { root: client.uriOf(root), target: "kubemoot" });
  await expect.poll(() => client.problems()).toEqual(["one/a.adl:1 kubemoot", "two/a.adl:1 kubemoot"]);
  expect(JSON.stringify(client.published.get("one/a.adl"))).toMatch(
    /help: run ADL: Build Project, which asks for the crew, set/,
  );
});

test("a build that two crews would share asks for one, and a new skill is given those of its project", async () => {
  const skill = (crew) =>
    CREW[SKILL].replace("crew: ops", `crew: ${crew}\n  namespace: ${crew}`).replace(/\{\{.*\}\}/, crew);
  const client = await LanguageClient.start({ "a.yaml": skill("ops"), "b.yaml": skill("dev") });
  const root = client.uriOf(".");
  const check = (crew?) => client.request("adl/checkBuild", { root, target: "kiro", crew });
  expect(await check()).toEqual({ question: { flag: "crew", choices: ["dev", "ops"], needsOwnFolder: true } });
  expect(await check("ops")).toEqual({});
  expect(await client.request("adl/crewNames", { root })).toEqual(["dev", "ops"]);
});

test("the other place of a finding is marked by a hint that links back, for as long as the finding stands", async () => {
  const module = (order, rule) => `---\nkind: module\norder: ${order}\n---\n${rule}\n`;
  const client = await LanguageClient.start({
    "early.adl": module(1, "ALWAYS be brief"),
    "late.adl": module(2, "NEVER restart the pod"),
    "a.yaml": manifest("Agent", "a", "  promptRefs: [early, late]\n"),
  });
  const hints = async () => {
    await client.diagnostics();
    return client.published
      .get("early.adl")
      .filter(({ severity }) => severity === 4)
      .map(({ code, range, data, relatedInformation: [link] }) => [
        code,
        range.start.line,
        data.severity,
        client.describe(link.location),
      ]);
  };
  await client.open("early.adl", module(1, "\nALWAYS restart the pod"));
  expect(await hints()).toEqual([["conflicting-rules", 5, 1, "late.adl:5 NEVER restart the pod"]]);
  expect(await client.problems()).toEqual(["late.adl:5 conflicting-rules"]);
  await client.write({ "late.adl": module(2, "NEVER guess") });
  expect(await hints()).toEqual([]);
});

test.runIf(process.platform === "linux")(
  "the folders inside one that was moved in are followed, with no report from the editor",
  async () => {
    const client = await LanguageClient.start({ "lib/db/a.adl": MISTAKE });
    await client.diagnostics();
    renameSync(join(client.folder, "lib"), join(client.folder, "library"));
    await client.report("lib", 3);
    await client.report("library", 1);
    expect(await client.problems()).toEqual(["library/db/a.adl:1 missing-then"]);
    rmSync(join(client.folder, "library/db/a.adl"));
    writeFiles(client.folder, { "library/db/deep/b.adl": MISTAKE });
    await expect.poll(() => client.problems(), { timeout: 20_000 }).toEqual(["library/db/deep/b.adl:1 missing-then"]);
  },
);

test("the configuration and its tool lists are followed, and a fault in them is shown there", async () => {
  const client = await LanguageClient.start({ ...CREW, "a.adl": MISTAKE });
  expect(await client.problems()).toEqual(["a.adl:1 missing-then"]);
  await client.write({
    "adl.config.json": CREW["adl.config.json"].replace('"rules": {', '"rules": { "missing-then": "off",'),
  });
  expect(await client.problems()).toEqual([]);
  await client.write({ "tools.json": CREW["tools.json"].replace('"tail"', '"lines"') });
  expect(await client.diagnostics()).toEqual(checked(client.folder));
  expect(await client.problems()).toHaveLength(1);
  await client.write({ "adl.config.json": '{\n  "rules": 3\n}' });
  expect(await client.problems()).toContain("adl.config.json:2 undefined");
  await client.write({ "adl.config.json": CREW["adl.config.json"], "tools.json": CREW["tools.json"] });
  expect(await client.problems()).toEqual(["a.adl:1 missing-then"]);
});

test("workspace folders come and go, and a file outside them is checked while it is open", async () => {
  const files = { "one/a.adl": MISTAKE, "two/b.adl": MISTAKE, "three/c.adl": MISTAKE, "three/d.adl": MISTAKE };
  const client = await LanguageClient.start(files, { roots: ["one"] });
  expect(await client.problems()).toEqual(["one/a.adl:1 missing-then"]);
  const [one, two] = ["one", "two"].map((name) => [{ name, uri: client.uriOf(name) }]);
  await client.connection.sendNotification("workspace/didChangeWorkspaceFolders", {
    event: { added: two, removed: one },
  });
  await client.open("three/c.adl");
  expect(await client.problems()).toEqual(["three/c.adl:1 missing-then", "two/b.adl:1 missing-then"]);
  await client.close("three/c.adl");
  expect(await client.problems()).toEqual(["two/b.adl:1 missing-then"]);
});

test("a folder inside a chart sees the whole chart", async () => {
  const client = await LanguageClient.start(CREW, { roots: ["templates"] });
  await client.open(SKILL, CREW[SKILL].replace("tail=", "tial="));
  expect(await client.problems()).toEqual([expect.stringContaining(`${SKILL}:14 `)]);
  await expect.poll(() => JSON.stringify(client.registrations)).toContain(client.uriOf("."));
});

test("an ignored copy is checked while it is open, and flags nothing in the original", async () => {
  const copy = CREW[SKILL].replace("NEVER", "NEVR");
  const client = await LanguageClient.start({ ...CREW, ".gitignore": "tmp/\n", "tmp/copy.yaml": copy });
  await client.open("tmp/copy.yaml");
  const problems = await client.problems();
  expect(problems).toContain("tmp/copy.yaml:15 misspelled-keyword");
  expect(problems.filter((problem) => !problem.startsWith("tmp/"))).toEqual([]);
  await client.close("tmp/copy.yaml");
  expect(await client.problems()).toEqual([]);
});

test("an ignored fragment is checked only while something includes it", async () => {
  const client = await LanguageClient.start({ ...CREW, ".gitignore": "fragments/\n", [FRAGMENT]: MISTAKE });
  expect(await client.problems()).toContain(`${FRAGMENT}:1 missing-then`);
  await client.write({ [SOURCE]: CREW[SOURCE].replace(/INCLUDE.*\n/, "") });
  expect(await client.diagnostics()).toEqual(checked(client.folder));
  expect(client.published.get(FRAGMENT)).toEqual([]);
});

test("a buffer that was never saved joins its project", async () => {
  const client = await LanguageClient.start(CREW);
  await client.open("templates/new.yaml", "");
  await client.open("templates/new.yaml", manifest("Agent", "second", "  promptRefs: [read-only, absent]\n"));
  expect(await client.problems()).toContain("templates/new.yaml:8 unknown-reference");
  await client.close("templates/new.yaml");
  expect(await client.problems()).toEqual([]);
  expect(existsSync(join(client.folder, "templates/new.yaml"))).toBe(false);
});

test("in YAML that is not ours the server says and offers nothing", async () => {
  const client = await LanguageClient.start(CREW);
  const at = await client.open(
    "ci.yaml",
    "kind: ConfigMap\napiVersion: v1\ndata:\n  content: |\n    WHEN a‸ b\n  x: [\n",
  );
  const params = { ...at, range: { start: at.position, end: at.position }, context: { diagnostics: [] }, newName: "x" };
  const methods = `completion hover signatureHelp definition references prepareRename rename documentSymbol foldingRange
    semanticTokens/full formatting codeAction codeLens adl/preview adl/status`.split(/\s+/);
  for (const method of methods) expect(await client.request(method, params), method).toBeNull();
  expect(client.published.has("ci.yaml")).toBe(false);
});

test("the server exits with 0 after a shutdown, and with 1 when its input ends without one", async () => {
  const client = await LanguageClient.start({});
  const exited = new Promise((resolve) => client.process.on("exit", resolve));
  await client.connection.sendRequest("shutdown");
  await client.connection.sendNotification("exit");
  expect(await exited).toBe(0);
  expect(adl(client.folder, ["lsp"], { input: "" })).toEqual({ status: 1, stdout: "", stderr: "" });
});

test("an agent's prompt file is followed, in its buffer and on the disk", async () => {
  const [agent, prompt] = [".kiro/agents/a.json", "prompts/a.txt"];
  const client = await LanguageClient.start({
    [agent]: '{ "prompt": "file://../../prompts/a.txt" }',
    [prompt]: "Help.\n",
  });
  const broken = `DEFINE COMPONENT pods\n${MISTAKE}`;
  await client.open(prompt, broken);
  expect(await client.problems()).toEqual([`${prompt}:2 missing-then`]);
  await client.close(prompt);
  expect(await client.problems()).toEqual([]);
  await client.remove(prompt);
  expect(await client.problems()).toEqual([`${agent}:1 broken-link`]);
  await client.write({ [prompt]: broken });
  expect(await client.problems()).toEqual([`${prompt}:2 missing-then`]);
  expect(await client.diagnostics()).toEqual(checked(client.folder));
  expect(adl(client.folder, ["check", prompt]).stdout).toContain("missing-then");
  await client.write({ [agent]: "{}" });
  expect(await client.problems()).toEqual([]);
});

test.each([".", "../second"])("what git tracks and excludes is followed, in the working tree %s", async (tree) => {
  const first = join(folderWith({ "first/.gitignore": "drafts/\n" }), "first");
  commitAll(first);
  run(first, "git", ["worktree", "add", "--quiet", "../second"]);
  const folder = join(first, tree);
  writeFiles(folder, { "drafts/a.adl": MISTAKE, "b.adl": MISTAKE });
  const client = await LanguageClient.start(folder);
  const pathOf = (name) =>
    relative(folder, resolve(folder, run(folder, "git", ["rev-parse", "--git-path", name]).trim()));
  expect(await client.problems()).toEqual(["b.adl:1 missing-then"]);
  run(folder, "git", ["add", "-f", "drafts/a.adl"]);
  await client.report(pathOf("index"), 2);
  expect(await client.problems()).toEqual(["b.adl:1 missing-then", "drafts/a.adl:1 missing-then"]);
  await client.write({ [pathOf("info/exclude")]: "b.adl\n" });
  expect(await client.problems()).toEqual(["drafts/a.adl:1 missing-then"]);
  await expect.poll(() => client.registrations.length).toBe(tree === "." ? 1 : 3);
});

test("a damaged git index is named once, and the other files are still checked", async () => {
  const files = { ".git/index": "damaged", ".gitignore": "drafts/\n", "drafts/a.adl": "WHEN a\n", "b.adl": "WHEN b\n" };
  const client = await LanguageClient.start(files);
  const shown: string[] = [];
  client.connection.onNotification("window/showMessage", ({ message }) => void shown.push(message));
  expect(await client.diagnostics()).toContainEqual(expect.objectContaining({ file: "b.adl", rule: "missing-then" }));
  expect(shown).toEqual([expect.stringContaining(".git/index (it is damaged)")]);
});

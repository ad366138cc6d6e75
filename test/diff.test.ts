import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { adl, folderWith, writeFiles, type Files } from "./support/adl.ts";
import { manifest, skillMd, treeOf } from "./support/builds.ts";
import { commitAll, run } from "./support/git.ts";
import { agent, promptModule, source, TOKEN } from "./support/samples.ts";

const CREW = {
  "agents.yaml": `${agent("nodes", "style", "tone")}---\n${agent("disks", "style")}`,
  "style.yaml": promptModule(
    "style",
    "NEVER guess a name",
    "WHEN a pod is down:",
    "  - read its events",
    "ALWAYS use UTC",
  ),
  "tone.yaml": promptModule("tone", "ALWAYS be brief"),
};

function changed(before: Files, after: Files) {
  const cwd = folderWith(before);
  commitAll(cwd);
  writeFiles(cwd, after);
  return cwd;
}

function diffIn(cwd: string, ...args: string[]) {
  const { stdout, stderr } = adl(cwd, ["diff", "--format", "json", ...(args.length > 0 ? args : ["HEAD"])]);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

const rulesIn = (cwd: string, ...args: string[]) =>
  diffIn(cwd, ...args).rules.map(
    ({ change, before, after = before, agents }) => `${change} ${after.file}:${after.line} ${after.text} → ${agents}`,
  );

describe("rules", () => {
  test("each is shown once, with its line and the agents that it reaches", () => {
    const style = promptModule(
      "style",
      "WHEN a pod is down:",
      "  - read its last events",
      "ALWAYS use UTC",
      "NEVER sleep",
    );
    expect(rulesIn(changed(CREW, { "style.yaml": style }))).toEqual([
      "removed style.yaml:7 NEVER guess a name → disks,nodes",
      "changed style.yaml:8 - read its last events → disks,nodes",
      "added style.yaml:10 NEVER sleep → disks,nodes",
    ]);
  });

  test("one that leaves its WHEN has moved, although its words are the same", () => {
    const cwd = changed(
      { "a.adl": source("WHEN a pod is down:", "  NEVER wait") },
      { "a.adl": source("WHEN a pod is down:", "NEVER wait") },
    );
    expect(rulesIn(cwd)).toEqual(["moved a.adl:5 NEVER wait → "]);
  });

  test("one in a fragment is shown at the fragment, once for all skills", () => {
    const skill = source('INCLUDE "f.adl"');
    const cwd = changed(
      { "a.adl": skill, "b.adl": skill, "f.adl": "NEVER guess\n" },
      { "f.adl": "NEVER guess\nNEVER lie\n" },
    );
    expect(diffIn(cwd).rules).toMatchObject([
      { change: "added", after: { file: "f.adl", line: 2 }, skills: ["a", "b"] },
    ]);
  });

  test("a module that an agent stops loading takes its rules from that agent only", () => {
    const cwd = changed(CREW, { "agents.yaml": `${agent("nodes", "style")}---\n${agent("disks", "style")}` });
    expect(rulesIn(cwd)).toEqual(["removed tone.yaml:7 ALWAYS be brief → nodes"]);
  });

  test("a new agent does not repeat the rules that others have", () => {
    const { rules, members } = diffIn(changed(CREW, { "more.yaml": agent("logs", "tone") }));
    expect({ rules, members }).toMatchObject({
      rules: [],
      members: [{ change: "added", name: "logs", modules: ["tone"] }],
    });
  });
});

test("a change that leaves every text the same is listed, unless no reader has a use for the file", () => {
  const cwd = changed({ ...CREW, "package.json": "{}" }, { "package.json": "[]", "README.md": "Notes.\n" });
  expect(adl(cwd, ["diff", "HEAD", "--exit-code"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No text .*\n$/),
  });
  renameSync(join(cwd, "style.yaml"), join(cwd, "manner.yaml"));
  expect(adl(cwd, ["diff", "HEAD", "--exit-code"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^Not compared\n.*\n! manner.yaml\n! style.yaml\n/),
  });
});

test("tools, order, descriptions, tokens and new findings", () => {
  const withTools = (tools: string) => `${agent("nodes", "style", "tone")}  enabledTools: [${tools}]\n`;
  const cwd = changed(
    {
      ...CREW,
      "agents.yaml": withTools("a_get, a_list"),
      "s/pods/SKILL.md": skillMd("pods"),
      "old.adl": source("WHEN asked say so"),
    },
    {
      "agents.yaml": withTools("a_get, z_delete"),
      "tone.yaml": `${promptModule("tone", "ALWAYS be brief", "WHEN in doubt ask")}  order: 1\n`,
      "s/pods/SKILL.md": skillMd("pods").replace("Diagnose", "Explain"),
    },
  );
  expect(diffIn(cwd)).toMatchObject({
    differs: true,
    tools: [
      { change: "gained", tool: "z_delete", agents: ["nodes"] },
      { change: "lost", tool: "a_list" },
    ],
    order: [{ kind: "modules", of: ["nodes"], before: ["style", "tone"], after: ["tone", "style"] }],
    descriptions: [{ name: "pods", after: expect.stringMatching(/^Explain/) }],
    tokens: [
      { kind: "agent", name: "nodes" },
      { kind: "catalog", name: "ops" },
    ],
    findings: [{ rule: "missing-then", file: "tone.yaml", line: 8 }],
  });
  expect([adl(cwd, ["diff", "HEAD"]).status, adl(cwd, ["diff", "HEAD", "--exit-code"]).status]).toEqual([0, 1]);
});

test("an agent whose list is emptied gains every tool", () => {
  const cwd = changed(
    { ...CREW, "agents.yaml": `${agent("nodes", "tone")}  enabledTools: [a_get]\n` },
    { "agents.yaml": agent("nodes", "tone") },
  );
  expect(diffIn(cwd).tools).toEqual([{ change: "gained", tool: "*", agents: ["nodes"] }]);
});

test.each(["pretty", "markdown", "json"])("%s shows no secret and no control character", (format) => {
  const cwd = changed(CREW, {
    "a.adl": source(`ALWAYS use ${TOKEN} \u001b[2J`).replace("Diagnose", `With ${TOKEN} fix`),
  });
  const { stdout } = adl(cwd, ["diff", "HEAD", "--format", format]);
  expect(stdout).toContain("ALWAYS use ***");
  expect([stdout.includes(TOKEN.slice(4)), stdout.includes("\u001b")]).toEqual([false, false]);
});

test("in Markdown, no text can leave its code block", () => {
  const cwd = changed(CREW, { "a.adl": source("```", "<img src=x> @everyone", "```") });
  const outside = adl(cwd, ["diff", "HEAD", "--format", "markdown"]).stdout.replace(/^(`{3,})diff\n[^]*?^\1$/gm, "");
  expect(outside).toContain("### Rules");
  expect(outside).not.toMatch(/img|@|`/);
});

describe("the earlier side", () => {
  test("is the merge base, and reading it changes nothing", () => {
    const cwd = changed(CREW, {});
    run(cwd, "git", ["checkout", "--quiet", "-b", "ahead"]);
    writeFiles(cwd, { "tone.yaml": promptModule("tone", "ALWAYS be thorough") });
    commitAll(cwd);
    run(cwd, "git", ["checkout", "--quiet", "-"]);
    writeFiles(cwd, { "style.yaml": `${CREW["style.yaml"]}    NEVER sleep\n` });
    const before = treeOf(cwd);
    expect(rulesIn(cwd, "ahead")).toEqual(["added style.yaml:11 NEVER sleep → disks,nodes"]);
    expect(treeOf(cwd)).toEqual(before);
  });

  test("may lack a path, or be the only one to have it", () => {
    const cwd = changed({ "old/a.adl": source("NEVER guess") }, { "new/b.adl": source("NEVER lie") });
    rmSync(join(cwd, "old"), { recursive: true });
    expect(diffIn(cwd, "HEAD", "new").members).toMatchObject([{ change: "added", name: "b" }]);
    expect(diffIn(cwd, "HEAD", "old").members).toMatchObject([{ change: "removed", name: "a" }]);
    expect(adl(cwd, ["diff", "HEAD", "neither"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no such file"),
    });
  });

  test("has its links, and the tracked files that .gitignore matches", () => {
    const cwd = folderWith({ "shared/pods/SKILL.md": skillMd("pods"), "crew/build/a.adl": source("NEVER guess") });
    symlinkSync("../shared/pods", join(cwd, "crew/pods"));
    commitAll(cwd);
    writeFiles(cwd, { ".gitignore": "build/\n" });
    commitAll(cwd);
    expect(diffIn(cwd, "HEAD", "crew").differs).toBe(false);
  });

  test("says what to do if git does not have it", () => {
    const cwd = changed(CREW, { "a.adl": source("NEVER guess") });
    commitAll(cwd);
    const clone = folderWith();
    run(clone, "git", ["clone", "--quiet", "--depth=1", pathToFileURL(cwd).href, "."]);
    const refusal = (words: string) => ({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
    expect(adl(clone, ["diff", "HEAD~1"])).toMatchObject(refusal("git fetch --unshallow"));
    expect(adl(cwd, ["diff", "--", "--output=x"])).toMatchObject(refusal("name a branch, tag or commit"));
    expect(adl(folderWith(CREW), ["diff", "HEAD"])).toMatchObject(refusal("no git history"));
  });
});

test("a document that cannot be read stops it, since its rules would look removed", () => {
  const cwd = changed(CREW, { "tone.yaml": `${CREW["tone.yaml"]}  order: [\n` });
  expect(adl(cwd, ["diff", "HEAD"])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("invalid-yaml"),
  });
});

describe("what is not a prompt's text", () => {
  const pretty = (cwd: string) => adl(cwd, ["diff", "HEAD", "--exit-code"]);

  test("a skill's lifted restriction, and a wider permission", () => {
    const skill = (...fields: string[]) => ({ "skills/pods/SKILL.md": skillMd("pods", "Read.\n", ...fields) });
    const cwd = changed(
      skill("disable-model-invocation: true", "allowed-tools: [Read]"),
      skill("allowed-tools: [Bash, Read]"),
    );
    expect(pretty(cwd)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(
        "Rights\n  skill pods\n- disable-model-invocation: true\n+ allowed-tools: Bash\n",
      ),
    });
  });

  test("a Kiro agent's tools, while its prompt is shown only as rules and its variables not at all", () => {
    const kiro = (tools: string[], prompt: string, PIN: string) => ({
      ".kiro/agents/a.json": JSON.stringify({
        name: "a",
        tools,
        prompt,
        mcpServers: { db: { command: "db", env: { PIN } } },
      }),
    });
    const cwd = changed(kiro(["read"], "NEVER guess", "1234"), kiro(["read", "shell"], "NEVER lie", "5678"));
    expect(diffIn(cwd).fields).toMatchObject([
      { name: "a", removed: ["mcpServers.db.env.PIN: …"], added: ["tools: shell", "mcpServers.db.env.PIN: …"] },
    ]);
  });

  test("modules, and a manifest's text, are not shown again as fields", () => {
    const skill = (content: string) => manifest("Skill", "pods", { content });
    const cwd = changed(
      { ...CREW, "skill.json": skill("NEVER guess") },
      { "agents.yaml": `${agent("nodes", "style")}---\n${agent("disks", "tone")}`, "skill.json": skill("NEVER lie") },
    );
    expect(diffIn(cwd)).toMatchObject({ differs: true, fields: [] });
  });

  test("the files of a skill, but not what a checkout does to them", () => {
    const inSkill = (files: Files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [`skills/pods/${path}`, text]));
    const cwd = changed(
      inSkill({
        "SKILL.md": skillMd("pods"),
        "a.md": "Ask first.\n",
        "gone.sh": "ls\n",
        "same.md": "a\nb\n",
        ".gitattributes": "same.md eol=crlf\n",
        ".gitignore": "*.log\n",
      }),
      inSkill({ "same.md": "a\r\nb\r\n", "run.log": "noise\n" }),
    );
    expect(pretty(cwd).status).toBe(0);
    writeFiles(cwd, inSkill({ "a.md": "Never ask.\n", "scripts/new.sh": "ls\n" }));
    rmSync(join(cwd, "skills/pods/gone.sh"));
    expect(pretty(cwd).stdout).toContain(
      "Files\n! a.md of the skill pods is changed\n- gone.sh of the skill pods is removed\n+ scripts/new.sh of the skill pods is added\n",
    );
  });
});

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { adl, findings, folderWith, writeFiles } from "./support/adl.ts";
import { agent, CHART, promptModule, source, TOKEN } from "./support/samples.ts";

const BASELINE = ["--baseline", "baseline.json"];
const update = (folder: string, ...paths: string[]) =>
  adl(folder, ["check", ...BASELINE, "--update-baseline", ...paths]);
const recorded = (folder: string) => readFileSync(join(folder, "baseline.json"), "utf8");

describe("a baseline", () => {
  test("hides what it records, through moved lines and formatting, and nothing else", () => {
    const folder = folderWith({ "a.adl": source("WHEN  asked say so") });
    expect(update(folder).status).toBe(0);
    writeFiles(folder, { "a.adl": source("WHEN told do it", "NEVER guess", "WHEN asked say so") });
    expect(findings(folder, ...BASELINE)).toEqual(["a.adl:4 missing-then"]);
    expect(adl(folder, ["check", ...BASELINE]).stdout).toContain("1 error. The baseline holds 1 known finding.");
  });

  test("does not cover a further copy of a known finding, here or in another file", () => {
    const folder = folderWith({ "a.adl": "WHEN asked say so\n" });
    update(folder);
    writeFiles(folder, {
      "a.adl": "WHEN asked say so\nDEFINE COMPONENT b\nWHEN asked say so\n",
      "b.adl": "WHEN asked say so\n",
    });
    expect(findings(folder, ...BASELINE)).toEqual(["a.adl:3 missing-then", "b.adl:1 missing-then"]);
  });

  test("works from any folder", () => {
    const folder = folderWith({ "skills/a.adl": "WHEN asked say so\n" });
    update(folder);
    expect(findings(join(folder, "skills"), "--baseline", "../baseline.json")).toEqual([]);
  });

  test("keeps the entries of files that an update did not check, while they exist", () => {
    const folder = folderWith({ "a.adl": "WHEN a say so\n", "b.adl": "WHEN b say so\n", "c.adl": "WHEN c say so\n" });
    update(folder);
    writeFiles(folder, { "a.adl": "WHEN a THEN say so\n" });
    rmSync(join(folder, "c.adl"));
    update(folder, "a.adl");
    expect(JSON.parse(recorded(folder))).toMatchObject({
      version: 2,
      findings: [{ file: "b.adl", rule: "missing-then", fingerprint: expect.any(String), count: 1 }],
    });
  });

  test("tells one secret from the next by only 16 bits, and holds nothing else of it", () => {
    const [first, second] = [TOKEN, TOKEN.replace("q7", "w8")].map((token) => {
      const folder = folderWith({ "a.adl": `ASERT the token is ${token}\n` });
      update(folder);
      return recorded(folder);
    });
    const withoutMark = (text: string) => text.replace(/"secret":"[\da-f]{4}"/, "");
    expect(first).toContain("misspelled-keyword");
    expect(first).not.toBe(second);
    expect(withoutMark(first)).toBe(withoutMark(second));
  });

  test.each([
    ['{ "name": "my-package" }', "is not a baseline"],
    ["<<<<<<< HEAD", "is not a baseline"],
    ['{ "version": 3 }', "a baseline of version 3"],
  ])("is not written over %s", (text, message) => {
    const folder = folderWith({ "a.adl": "NEVER guess\n", "baseline.json": text });
    expect(update(folder)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(recorded(folder)).toBe(text);
  });

  test.each([
    [BASELINE, "no such baseline"],
    [["--update-baseline"], "needs --baseline"],
  ])("must be named and exist: %j", (args, message) => {
    const run = adl(folderWith({ "a.adl": "NEVER guess\n" }), ["check", ...args]);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test.each([
  [[], 0],
  [["--max-warnings", "1"], 0],
  [["--max-warnings", "0"], 1],
  [["--max-warnings", "0", "--severity", "error"], 1],
  [["--max-warnings", "few"], 2],
])("one warning with %j exits %i", (args, status) => {
  const folder = folderWith({
    "a.adl": "WHEN asked say so\n",
    "adl.config.json": '{"rules":{"missing-then":"warning"}}',
  });
  expect(adl(folder, ["check", ...args]).status).toBe(status);
});

describe("configuration", () => {
  test("sets levels and leaves files out", () => {
    const folder = folderWith({
      "adl.config.json": '{ "rules": { "missing-then": "info", "misspelled-keyword": "off" }, "ignore": ["old/"] }',
      "a.adl": source("WHEN asked say so", "ASERT it is short"),
      "old/b.yaml": agent("b", "nowhere"),
    });
    expect(findings(folder)).toEqual([]);
    expect(findings(folder, "--severity", "info")).toEqual(["a.adl:4 missing-then"]);
  });

  test.each([
    [
      '{\n  "rules": { "missing-than": "off" }\n}',
      /adl\.config\.json:2:\d+: there is no rule "missing-than".*"missing-then"/,
    ],
    ['{\n  "ignroe": []\n}', /adl\.config\.json:2:\d+: .*ignroe.*"ignore"/],
    ['{ "rules": { "missing-then": "loud" } }', /adl\.config\.json:1:\d+: .*off, info, warning or error/],
    ['{\n  "rules": {},\n}', /adl\.config\.json:3:1: not valid JSON/],
  ])("points at the mistake in %j", (config, message) => {
    const run = adl(folderWith({ "adl.config.json": config, "a.adl": "NEVER guess\n" }), ["check"]);
    expect(run).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});

describe("an ignore comment", () => {
  test("covers the next line of a source, or the whole file", () => {
    const folder = folderWith({
      "a.adl": "# adl-ignore missing-then -- on purpose\nWHEN asked say so\nWHEN told do it\n",
      "b.adl": "# adl-ignore-file missing-then\nWHEN asked say so\nWHEN told do it\nASERT it is short\n",
    });
    expect(findings(folder)).toEqual(["a.adl:3 missing-then", "b.adl:4 misspelled-keyword"]);
  });

  test("covers the key or the document below it in a manifest", () => {
    const [a, b, c] = ["a", "b", "c"].map((name) => promptModule(name, "WHEN asked say so"));
    const comment = "# adl-ignore missing-then\n";
    const text = [a.replace("  content:", `  ${comment}  content:`), comment + b, c].join("---\n");
    expect(findings(folderWith({ "a.yaml": text }))).toEqual(["a.yaml:25 missing-then"]);
  });

  test("is reported if it names no rule, or would reach a model", () => {
    const folder = folderWith({
      "a.adl": "# adl-ignore missing-than\nNEVER guess\n",
      "b.yaml": promptModule("b", "# adl-ignore missing-then", "NEVER guess"),
    });
    expect(findings(folder)).toEqual(["a.adl:1 invalid-ignore", "b.yaml:7 invalid-ignore"]);
  });
});

test("--whole-projects reports on the project of a file, and on no other", () => {
  const folder = folderWith({
    "ops/Chart.yaml": CHART,
    "ops/templates/module.yaml": promptModule("renamed", "NEVER guess"),
    "ops/templates/agent.yaml": agent("nodes", "style"),
    "web/Chart.yaml": CHART,
    "web/a.adl": "WHEN asked say so\n",
  });
  expect(findings(folder, "ops/templates/module.yaml")).toEqual([]);
  expect(findings(folder, "--whole-projects", "ops/templates/module.yaml")).toEqual([
    "ops/templates/agent.yaml:8 unknown-reference",
  ]);
});

test("in a monorepo each chart has its own names and its nearest configuration", () => {
  const chart = (name: string) => ({
    [`crews/${name}/Chart.yaml`]: CHART,
    [`crews/${name}/templates/style.yaml`]: promptModule("style", "WHEN asked say so"),
  });
  const folder = folderWith({
    ...chart("ops"),
    ...chart("support"),
    "adl.config.json": '{ "rules": { "missing-then": "off" } }',
    "crews/support/adl.config.json": "{}",
  });
  expect(findings(folder)).toEqual(["crews/support/templates/style.yaml:7 missing-then"]);
});

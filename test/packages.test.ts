// Rules that another repository shares, as an npm package or a submodule.
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, findings, folderWith, writeFiles } from "./support/adl.ts";
import { read, skillMd, treeOf } from "./support/builds.ts";
import { commitAll, run } from "./support/git.ts";
import { follow } from "./support/guide.ts";
import { agent, source } from "./support/samples.ts";

const PACKAGE = "node_modules/@acme/rules";
const crewIncluding = (path: string) => ({
  "adl.config.json": '{ "crew": "ops" }',
  "agent.yaml": agent("clerk", "base"),
  "base.adl": `---\nkind: module\n---\nINCLUDE "${path}"\n`,
});
const promptIn = (cwd: string) => adl(cwd, ["prompt", "--agent", "clerk"]).stdout;

test("two repositories share rules through a tarball, as the guide says", { timeout: 120_000 }, () => {
  const top = folderWith();
  writeFiles(top, { "refunds/.npmrc": `offline=true\naudit=false\ncache=${join(top, "cache")}\n` });
  const cwd = follow("docs/guides/share-rules.md", top);
  expect(adl(cwd, ["prompt", "--agent", "specialist"]).stdout).toContain("ALWAYS quote the evidence");
  expect(adl(cwd, ["build", "-o", "-"]).stdout).toContain("name: late-orders");
  const diff = () => adl(cwd, ["diff", "HEAD"], { env: { npm_config_cache: join(top, "cache") } }).stdout;
  expect(diff()).toMatch(/- version: 1\.0\.0\n\+ version: 1\.1\.0[^]*coordinator and specialist\n\+ +2 +NEVER cite/);
  rmSync(join(top, "rules/acme-rules-1.0.0.tgz"));
  rmSync(join(top, "cache"), { recursive: true, force: true });
  expect(diff()).toMatch(/\+ version: 1\.1\.0[^]*The text of @acme\/rules was not compared/);
});

test("a diff shows the files of a package's skill that its new version changes", { timeout: 60_000 }, () => {
  const top = folderWith({
    "rules/skills/pdf/SKILL.md": skillMd("pdf", "Run the scripts.\n"),
    "rules/skills/pdf/scripts/same.sh": "true\n",
    "crew/.npmrc": "offline=true\naudit=false\ncache=../cache\n",
    "crew/.gitignore": "node_modules\n",
    "crew/package.json": "{}",
    "crew/adl.config.json": '{ "sources": ["rules"] }',
  });
  const cwd = join(top, "crew");
  const install = (version: string) => {
    writeFiles(top, {
      "rules/package.json": JSON.stringify({ name: "rules", version }),
      "rules/skills/pdf/scripts/fill.sh": `echo ${version}\n`,
    });
    run(join(top, "rules"), "npm", ["pack", "--silent"]);
    run(cwd, "npm", ["install", "--silent", `../rules/rules-${version}.tgz`]);
  };
  install("1.0.0");
  commitAll(cwd);
  install("1.1.0");
  expect(JSON.parse(adl(cwd, ["diff", "HEAD", "--format", "json"]).stdout).files).toMatchObject([
    { change: "changed", path: "scripts/fill.sh" },
  ]);
});

test("a package is found above the project, through its exports, and finds its own dependencies", () => {
  const top = folderWith({
    [`${PACKAGE}/package.json`]: '{ "exports": { "./*.adl": { "adl": "./src/*.adl" } } }',
    [`${PACKAGE}/src/evidence.adl`]: 'NEVER guess\nINCLUDE "tone/calm.adl"\n',
    [`${PACKAGE}/node_modules/tone/calm.adl`]: "ALWAYS stay calm\n",
    "node_modules/tone/calm.adl": "ALWAYS shout\n",
  });
  writeFiles(join(top, "crew"), crewIncluding("@acme/rules/evidence.adl"));
  expect(promptIn(join(top, "crew"))).toBe("NEVER guess\nALWAYS stay calm\n");
});

test("a package may be a link, as pnpm and npm link make it", () => {
  const store = folderWith({ "evidence.adl": 'INCLUDE "inner.adl"\n', "inner.adl": "NEVER guess\n" });
  const cwd = folderWith(crewIncluding("@acme/rules/evidence.adl"));
  mkdirSync(join(cwd, "node_modules/@acme"), { recursive: true });
  symlinkSync(store, join(cwd, PACKAGE), "junction");
  expect(promptIn(cwd)).toBe("NEVER guess\n");
});

test("a package cannot include the project's files", () => {
  const cwd = folderWith({
    ...crewIncluding("@acme/rules/a.adl"),
    [`${PACKAGE}/a.adl`]: 'INCLUDE "../../../private.adl"\n',
    "private.adl": "NEVER tell\n",
  });
  expect(adl(cwd, ["prompt", "--agent", "clerk"])).toMatchObject({ status: 1, stdout: "" });
});

test("nothing in a package or a submodule is fixed or formatted", () => {
  const untidy = source("NEVER   guess", "ASERT it is so");
  const cwd = folderWith({
    "adl.config.json": '{ "crew": "ops", "sources": ["@acme/rules"] }',
    [`${PACKAGE}/a.adl`]: untidy,
    "vendor/b.adl": untidy,
    "vendor/.git": "gitdir: ../elsewhere\n",
    "own.adl": untidy,
  });
  adl(cwd, ["check", "--fix", "--unsafe-fixes"]);
  adl(cwd, ["fmt"]);
  expect(treeOf(cwd)).toMatchObject({ [`${PACKAGE}/a.adl`]: untidy, "vendor/b.adl": untidy });
  expect(read(cwd, "own.adl")).toContain("NEVER guess\nASSERT");
});

test("a listed package that is not installed stops a build, which would drop its skills", () => {
  const cwd = folderWith({
    "adl.config.json": '{ "crew": "ops", "sources": ["@acme/rules"] }',
    "a.adl": source("NEVER guess"),
  });
  expect(adl(cwd, ["build"])).toMatchObject({ status: 2, stderr: expect.stringContaining("run npm install") });
});

test("an untouched checkout with a package has no findings and no difference", () => {
  const cwd = folderWith({
    ...crewIncluding("@acme/rules/a.adl"),
    [`${PACKAGE}/a.adl`]: "NEVER guess\n",
    ".gitignore": "node_modules\n",
  });
  commitAll(cwd);
  expect(findings(cwd)).toEqual([]);
  expect(adl(cwd, ["diff", "HEAD", "--exit-code"]).status).toBe(0);
});

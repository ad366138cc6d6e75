// `adl import` on plain manifests. Charts need Helm, and are in real/import.test.ts.
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { expect, test } from "vitest";
import { adl, findings, folderWith, ROOT, type Files } from "./support/adl.ts";
import { AWKWARD_BODIES, manifest, read, treeOf } from "./support/builds.ts";
import { commitAll } from "./support/git.ts";
import { agent, CHART, promptModule, SAVED_AS } from "./support/samples.ts";

const SHARED = ["ALWAYS quote the order number", "NEVER invent an amount", "NEVER share a card number"];
const CREW = `# Licensed to all.

---
${agent("clerk", "style", "care")}---
# Agreed with legal.
${promptModule("style", "ALWAYS answer first", ...SHARED)}---
${promptModule("care", ...SHARED, "ALWAYS name the currency")}---
apiVersion: kubemoot.ai/v1alpha1
kind: Skill
metadata:
  name: damaged
  namespace: shop
  labels: { kubemoot.ai/crew: ops, version: "1.0" }
  annotations: { owner: finance }
spec:
  order: 5 # before the others
  description: >-
    Decide on a refund for goods
    that arrived damaged.
  content: |-
    ALWAYS ask for a photo
`;

/** Imports, and holds the build to what it gave before. */
function imported(files: Files, ...flags: string[]) {
  const cwd = folderWith(files);
  const stream = () => loadAll(adl(cwd, ["build", "-o", "-"]).stdout);
  const before = stream();
  const run = adl(cwd, ["import", ...flags]);
  expect(run).toMatchObject({ status: 0, stderr: "" });
  expect(before).not.toEqual([]);
  expect(stream()).toEqual(before);
  return { cwd, report: run.stdout };
}

test.each(Object.entries({ LF: (text: string) => text, ...SAVED_AS }))(
  "manifests saved with %s move, with their metadata and comments",
  (_, save) => {
    const { cwd, report } = imported({ "crew.yaml": save(CREW) });
    expect(report).toContain("Moved 2 modules and 1 skill, and left 0.");
    expect(read(cwd, "modules/style.adl")).toContain("# Agreed with legal.");
    expect(read(cwd, "skills/damaged.adl")).toMatch(/# before the others\r?\norder: 5/);
  },
);

test("a module with no label gets none from the configuration's crew", () => {
  const { cwd } = imported({ "crew.yaml": CREW, "adl.config.json": '{ "crew": "ops" }' });
  expect(read(cwd, "modules/style.adl")).toContain("crew: ''");
  expect(read(cwd, "crew.yaml")).toMatch(/^# Licensed to all\./);
});

test("every text keeps its bytes", () => {
  const files = AWKWARD_BODIES.map((content, at) => [`m${at}.json`, manifest("PromptModule", `m${at}`, { content })]);
  expect(imported(Object.fromEntries(files)).report).toContain(`Moved ${files.length} modules`);
});

test("shared blocks are named, and become fragments on request", () => {
  expect(imported({ "crew.yaml": CREW }).report).toContain("in 2 texts: care and style");
  const { cwd } = imported({ "crew.yaml": CREW }, "--fragments");
  expect(read(cwd, "fragments/quote-order-number.adl")).toBe(`${SHARED.join("\n")}\n`);
  expect(read(cwd, "modules/care.adl")).toContain('INCLUDE "../fragments/quote-order-number.adl"\nALWAYS name');
});

test("a dry run gives the same report, and a second import changes nothing", () => {
  const cwd = folderWith({ "crew.yaml": CREW });
  const dry = adl(cwd, ["import", "--dry-run"]).stdout;
  expect(Object.keys(treeOf(cwd))).toEqual(["crew.yaml"]);
  expect(adl(cwd, ["import"]).stdout.split("Moved")[0]).toBe(dry.split("Would move")[0]);
  const once = treeOf(cwd);
  expect(adl(cwd, ["import"]).status).toBe(0);
  expect(treeOf(cwd)).toEqual(once);
});

test.each([
  ["already exists", { "modules/style.adl": "NEVER shout\n" }],
  ["a kustomization lists it", { "kustomization.yaml": "resources: [crew.yaml]\n" }],
])("a manifest stays, with the reason: %s", (reason, files) => {
  const cwd = folderWith({ "crew.yaml": CREW, ...files });
  expect(adl(cwd, ["import"]).stdout).toMatch(new RegExp(`crew.yaml:\\d+: module style: .*${reason}`));
  expect(read(cwd, "crew.yaml")).toContain("ALWAYS answer first");
  expect(treeOf(cwd)).toMatchObject(files);
});

test("in one folder of a repository, nothing is written outside it", () => {
  const top = folderWith({ "shop/crew.yaml": CREW, "other/a.adl": "NEVER guess\n" });
  commitAll(top);
  expect(adl(join(top, "shop"), ["import"]).stdout).toContain("Moved 2 modules and 1 skill");
  expect(readdirSync(top).sort()).toEqual([".git", "other", "shop"]);
  expect(adl(top, ["prompt", "--agent", "clerk"]).stdout).toContain("ALWAYS answer first");
});

test("if one file cannot be written, none is", () => {
  const files = { "crew.yaml": CREW, skills: "A file, where a folder is needed.\n" };
  const cwd = folderWith(files);
  expect(adl(cwd, ["import"]).status).toBe(2);
  expect(treeOf(cwd)).toEqual(files);
});

test("without Helm, a chart is left as it is", () => {
  const files = { "Chart.yaml": CHART, "templates/crew.yaml": CREW };
  const cwd = folderWith(files);
  expect(adl(cwd, ["import"], { env: { PATH: "" } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("an import runs Helm"),
  });
  expect(treeOf(cwd)).toEqual(files);
});

test("the API imports, and reports as data", async () => {
  const api = createRequire(import.meta.url)(join(ROOT, "dist/api.cjs"));
  const cwd = folderWith({ "crew.yaml": CREW });
  const before = findings(cwd).length;
  const { moved, left } = await api.importManifests(["."], { cwd });
  expect({ sources: moved.map(({ source }) => source), left }).toEqual({
    sources: ["modules/style.adl", "modules/care.adl", "skills/damaged.adl"],
    left: [],
  });
  expect(findings(cwd)).toHaveLength(before);
  await expect(api.importManifests(["missing"], { cwd })).rejects.toBeInstanceOf(api.UsageError);
});

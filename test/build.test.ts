import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { adl, findings, folderWith } from "./support/adl.ts";
import {
  AWKWARD_BODIES,
  built,
  documentsIn,
  exampleWith,
  manifest,
  read,
  skillMd,
  TARGETS,
  outputOf,
  treeOf,
} from "./support/builds.ts";
import { codeBlockWith } from "./support/docs.ts";
import { agent, CHART, DESCRIPTION, promptModule, SAVED_AS, source } from "./support/samples.ts";

test("the example is clean", () => {
  expect(findings(exampleWith(), "--severity", "info")).toEqual([]);
});

test.each(TARGETS)("the example builds for %s to the same bytes anywhere, and the output is clean", (target) => {
  const [first, second] = [exampleWith(), exampleWith()];
  built(first, ["--target", target], { env: { TZ: "Pacific/Auckland" } });
  built(second, ["--target", target], { env: { TZ: "America/Lima" } });
  expect(treeOf(first, "build/adl", target)).toEqual(treeOf(second, "build/adl", target));
  if (target !== "a2a") expect(findings(first, `build/adl/${target}`)).toEqual([]);
});

describe("the kubemoot target", () => {
  const crew = {
    "skills.yaml": [
      manifest("Skill", "a2", { description: "Second.", content: "two" }),
      manifest("Skill", "a10", { description: "First.", content: "ten\n" }, { annotations: { team: "sre" }, uid: "1" }),
      manifest("Skill", "z", { description: "Earliest.", content: "z", order: -1 }),
    ].join("---\n"),
    "agents.yaml": [agent("worker", "style", "rules"), promptModule("rules", "Be exact.")].join("---\n"),
    "style.adl": "---\nkind: module\n---\n\nBe brief.\n",
  };

  test("writes what the operator derives", () => {
    const cwd = folderWith(crew);
    built(cwd, ["-o", "out"]);
    const { "configmap.yaml": configMap, "manifests.yaml": manifests, ...texts } = treeOf(cwd, "out/ops");
    expect(texts).toEqual({
      "agents/worker/system.txt": "Be exact.\n\n\nBe brief.\n",
      "catalog.txt": "- worker\n\nSkills available:\n- z: Earliest.\n- a10: First.\n- a2: Second.\n",
      "skills/a10.txt": "ten\n",
      "skills/a2.txt": "two",
      "skills/skills-index.txt": "z: Earliest.\na10: First.\na2: Second.",
      "skills/z.txt": "z",
    });
    expect(configMap + manifests).not.toMatch(/namespace|uid/);
    expect(documentsIn(cwd, "out/ops/configmap.yaml")).toMatchObject([
      { metadata: { name: "crew-ops-skills" }, data: treeOf(cwd, "out/ops/skills") },
    ]);
    const resources = documentsIn(cwd, "out/ops/manifests.yaml");
    expect(resources.map(({ metadata }) => metadata.name)).toEqual(["z", "a10", "a2", "rules", "style"]);
    expect(resources[1].metadata.annotations).toEqual({ team: "sre" });
  });

  test("its manifests, on standard input, give the same skills", () => {
    const skills = AWKWARD_BODIES.map((content, at) => manifest("Skill", `s${at}`, { content }));
    const cwd = folderWith({ "skills.yaml": skills.join("---\n") });
    built(cwd, ["-o", "first", "-n", "prod"]);
    built(cwd, ["-", "-o", "second"], { input: read(cwd, "first/ops/manifests.yaml") });
    expect(outputOf(cwd, "second")).toEqual(outputOf(cwd, "first"));
    expect(AWKWARD_BODIES.map((_, at) => read(cwd, `second/ops/skills/s${at}.txt`))).toEqual(AWKWARD_BODIES);
    expect(documentsIn(cwd, "second/ops/configmap.yaml")[0].metadata.namespace).toBe("prod");
  });

  test.each(Object.entries(SAVED_AS).slice(0, 4))("files saved as %s give the same output", (_, save) => {
    const clean = folderWith(crew);
    const saved = folderWith(
      Object.fromEntries(Object.entries(crew).map(([path, text]) => [`é b/${path}`, save(text)])),
    );
    for (const cwd of [clean, saved]) built(cwd, ["-o", "out"]);
    expect(outputOf(saved, "out")).toEqual(outputOf(clean, "out"));
  });

  test("refuses skills that pass the ConfigMap's limit together", () => {
    const body = "Some prose to read.\n".repeat(30_000);
    const cwd = folderWith({ "a/SKILL.md": skillMd("a", body), "b/SKILL.md": skillMd("b", body) });
    expect(adl(cwd, ["build", "--crew", "ops"])).toMatchObject({ status: 1, stderr: expect.stringContaining("1 MiB") });
  });
});

describe("what is built", () => {
  test("a source needs a crew, which --crew gives", () => {
    const cwd = folderWith({ "a.adl": source("Read the events.") });
    expect(adl(cwd, ["build"])).toMatchObject({ status: 1, stderr: expect.stringContaining("--crew") });
    expect(adl(cwd, ["build", "--crew", "../x"]).stderr).toContain('the crew name "../x"');
    built(cwd, ["--crew", "ops"]);
    expect(read(cwd, "build/adl/kubemoot/ops/skills/a.txt")).toBe("Read the events.\n");
  });

  test("--crew picks one crew, whatever is wrong with another", () => {
    const broken = manifest("Skill", "b", { content: "ASERT it" }, { labels: { "kubemoot.ai/crew": "web" } });
    const cwd = folderWith({ "skills.yaml": `${manifest("Skill", "a", {})}---\n${broken}` });
    expect(adl(cwd, ["build"]).status).toBe(1);
    expect(adl(cwd, ["build", "--crew", "opz"])).toMatchObject({ status: 2, stderr: expect.stringContaining("ops") });
    built(cwd, ["--crew", "ops", "-o", "out"]);
    expect(Object.keys(treeOf(cwd, "out")).filter((path) => path.includes("web"))).toEqual([]);
  });

  test("a module keeps its own namespace", () => {
    const module = manifest("PromptModule", "m", { content: "Be brief." }, { namespace: "shared" });
    const cwd = folderWith({ "all.yaml": `${manifest("Skill", "a", {})}---\n${module}` });
    built(cwd, ["-o", "out"]);
    expect(documentsIn(cwd, "out/ops/manifests.yaml").map(({ metadata }) => metadata.namespace)).toEqual([
      undefined,
      "shared",
    ]);
  });

  test("a crew in two namespaces is refused until one is chosen", () => {
    const skills = ["dev", "prod"].map((namespace) => manifest("Skill", "a", { content: namespace }, { namespace }));
    const cwd = folderWith({ "skills.yaml": skills.join("---\n") });
    expect(adl(cwd, ["build"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--namespace") });
    built(cwd, ["-n", "prod", "-o", "out"]);
    expect(read(cwd, "out/ops/skills/a.txt")).toBe("prod");
  });

  test.each([
    ["broken YAML", { "b.yaml": `${promptModule("m", "x")}  - [\n` }, "invalid-yaml"],
    ["a skill named ../x", { "b.yaml": manifest("Skill", "../x", {}) }, "invalid-field"],
    ["a Skill with no label", { "b.yaml": manifest("Skill", "b", {}, { labels: {} }) }, "missing-crew-label"],
    ["an error in a fragment", { "b.adl": source('INCLUDE "c.adl"'), "c.adl": "ASERT it\n" }, "misspelled-keyword"],
    [
      "a skill named ../x, with the rule off",
      { "b.yaml": manifest("Skill", "../x", {}), "adl.config.json": '{"rules":{"invalid-field":"off"}}' },
      "cannot be a path",
    ],
  ])("%s stops the build before it writes", (_, files, words) => {
    const cwd = folderWith({ "a.yaml": manifest("Skill", "a", {}), ...files });
    const run = adl(cwd, ["build", "--crew", "ops"]);
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
    expect(existsSync(join(cwd, "build"))).toBe(false);
  });

  test("errors in scenarios do not stop it", () => {
    const fitness = manifest("CrewFitness", "f", { crewRef: "ops", testRef: "t", testContent: "ASSERT(it works)" });
    const cwd = folderWith({ "a.yaml": `${manifest("Skill", "a", {})}---\n${fitness}`, "fitness/b.adl": "ASSERT x\n" });
    expect(findings(cwd, "--severity", "error").length).toBeGreaterThan(1);
    expect(built(cwd)).toContain("Built 6 files");
  });

  test("a kustomization needs kustomize only if it holds something that the target carries", () => {
    const env = { PATH: "" };
    const cwd = folderWith({
      "a.adl": source("NEVER guess"),
      "deploy/m.yaml": manifest("PromptModule", "m", { content: "NEVER lie" }),
      "deploy/kustomization.yaml": "resources: [m.yaml]\nnamePrefix: dev-\n",
    });
    expect(adl(cwd, ["build"], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("neither kustomize nor kubectl is on the PATH; install one"),
    });
    built(cwd, ["--target", "agent-skills"], { env });
  });

  test("a chart needs helm only if its templates hold a part of the crew", () => {
    const env = { PATH: "" };
    const templated = folderWith({ "Chart.yaml": CHART, "templates/a.yaml": manifest("Skill", "a", {}) });
    expect(adl(templated, ["build"], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("helm is not on the PATH"),
    });
    const cwd = folderWith({ "Chart.yaml": CHART, "a.adl": source("Read the events.") });
    built(cwd, ["--target", "helm", "--crew", "ops", "-o", "."], { env });
    expect(built(cwd, ["--crew", "ops"], { env })).toContain("Built 5 files");
    expect(read(cwd, "Chart.yaml")).toBe(CHART);
  });

  test("exclude leaves a skill out, and says so", () => {
    const cwd = exampleWith({}, { kubemoot: { exclude: ["crash-loop"] } });
    expect(built(cwd, ["-o", "out"])).toContain("kubemoot.exclude: crash-loop");
    expect(read(cwd, "out/on-call/catalog.txt")).not.toContain("crash-loop");
  });

  test("a missing path cannot be built, and a file that is not ours is skipped", () => {
    const cwd = folderWith({ "notes.txt": DESCRIPTION });
    expect(adl(cwd, ["build", "nowhere"]).status).toBe(2);
    expect(adl(cwd, ["build"]).status).toBe(2);
    expect(built(cwd, ["notes.txt"])).toContain("Nothing to build");
  });
});

test("the commands and the configuration in the manual work on the example", () => {
  const cwd = exampleWith({ "adl.config.json": codeBlockWith("building.md", '"registry"') });
  const commands = [
    ["building.md", "--target kiro"],
    ["prompts.md", "adl prompt --agent"],
    ["prompts.md", "adl stats"],
  ].flatMap(([page, words]) => codeBlockWith(page, words).replace(/ *#.*/g, "").trim().split("\n"));
  for (const command of commands) expect(adl(cwd, command.split(" ").slice(1)), command).toMatchObject({ status: 0 });
});

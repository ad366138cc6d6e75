// A build equals what the real Helm would install, or the real kustomize would make, or it refuses.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { describe, expect, test } from "vitest";
import { adl, folderWith, writeFiles } from "../support/adl.ts";
import { documentsIn, manifest } from "../support/builds.ts";
import { commitAll } from "../support/git.ts";
import { agent, CHART, promptModule } from "../support/samples.ts";
import { fromConda, helmBin, withPath } from "./programs.ts";

const skill = (name: string, metadata = {}) => manifest("Skill", name, {}, metadata);
const byName = (documents) =>
  documents.filter((one) => one?.kind === "Skill").sort((a, b) => a.metadata.name.localeCompare(b.metadata.name));

describe("kustomize", () => {
  const base = {
    "base/a.yaml": skill("a"),
    "base/retired.yaml": skill("retired"),
    "base/kustomization.yaml": "resources: [a.yaml]\n",
  };
  const overlay = (name: string, more = "") => ({
    [`${name}/kustomization.yaml`]: `namespace: ${name}\nresources: [../base]\n${more}`,
  });
  const bin = () => fromConda("kustomize", "kustomize", "kustomize");
  const run = (cwd: string, ...args: string[]) => adl(cwd, args, { env: withPath(bin()) });
  const patch = (target: string) =>
    `patches: [{target: ${target}, patch: '[{"op": "replace", "path": "/spec/content", "value": "Ask."}]'}]\n`;

  test.each([
    ["a base alone", "base", overlay("prod")],
    ["one overlay of two", "prod", { ...overlay("prod"), ...overlay("dev", "namePrefix: dev-\n") }],
    [
      "labels and annotations",
      "prod",
      overlay("prod", "commonLabels: {team: a}\nlabels: [{pairs: {tier: b}}]\ncommonAnnotations: {owner: c}\n"),
    ],
    ["a patch of another kind", "prod", overlay("prod", patch("{kind: Deployment}"))],
    ["a patch by name", ".", overlay("prod", patch("{name: a}"))],
    ["a patch by pattern", "prod", overlay("prod", patch("{kind: Sk.*}"))],
    ["a prefix", "prod", overlay("prod", "namePrefix: p-\n")],
    ["a file of a patched base", "base/a.yaml", overlay("prod", patch("{name: a}"))],
  ])("%s is built as kustomize makes it", (_, path, files) => {
    const cwd = folderWith({ ...base, ...files });
    const kustomize = join(bin(), "kustomize");
    const made = loadAll(
      execFileSync(kustomize, ["build", path === "base" ? path : "prod"], { cwd, encoding: "utf8", stdio: "pipe" }),
    );
    expect(run(cwd, "build", path, "-o", "out").status).toBe(0);
    expect(byName(documentsIn(cwd, "out/ops/manifests.yaml"))).toEqual(byName(made));
  });

  test.each([
    ["a misspelt key", { "prod/kustomization.yaml": "namespace: prod\nresouces: [../base]\n" }],
    ["broken YAML", { "prod/kustomization.yaml": "namespace: prod\nresources: [../base\n" }],
    ["two overlays", { ...overlay("prod"), ...overlay("dev") }],
    ["a missing resource", { "prod/kustomization.yaml": "resources: [../base, absent.yaml]\n" }],
  ])("%s is refused", (_, files) => {
    expect(run(folderWith({ ...base, ...files }), "build", "-o", "out")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("kustomiz"),
    });
  });

  const server = {
    "base/s.yaml": manifest("MCPServer", "s", { args: ["serve"] }),
    "base/kustomization.yaml": "resources: [a.yaml, s.yaml]\n",
  };
  const readOnly = `patches: [{target: {kind: MCPServer}, patch: '[{"op": "add", "path": "/spec/args/-", "value": "--read-only"}]'}]\n`;

  test("a stream has a server as its overlay patches it, and is for that overlay's namespace only", () => {
    const cwd = folderWith({ ...base, ...server, ...overlay("prod", readOnly) });
    expect(run(cwd, "build", "prod", "-o", "-").stdout).toContain("--read-only");
    expect(run(cwd, "build", "prod", "-o", "-", "-n", "staging")).toMatchObject({ status: 2, stdout: "" });
  });

  test("a skill that an overlay deletes leaves the output", () => {
    const cwd = folderWith({
      ...base,
      "base/kustomization.yaml": "resources: [a.yaml, retired.yaml]\n",
      ...overlay("prod"),
    });
    run(cwd, "build", "prod", "-o", "out");
    const deletion = JSON.stringify("$patch: delete\nkind: Skill\nmetadata: {name: retired}");
    writeFiles(cwd, overlay("prod", `patches: [{target: {name: retired}, patch: ${deletion}}]\n`));
    expect(run(cwd, "build", "prod", "-o", "out").stdout).toContain("1 removed");
  });

  test("a finding that the author has silenced stays silent", () => {
    const cwd = folderWith({
      "a.yaml": `# adl-ignore-file missing-then\n${promptModule("m", "WHEN in doubt, ask")}---\n${agent("a", "m")}`,
      "kustomization.yaml": "resources: [a.yaml]\n",
      "adl.config.json": '{ "rules": { "missing-then": "error" } }',
    });
    expect(run(cwd, "prompt", "--agent", "a")).toMatchObject({ status: 0, stdout: "WHEN in doubt, ask\n" });
  });

  test("adl diff follows an overlay that is a project of its own to its base and its component", () => {
    const component = (patches: string) => ({
      "part/kustomization.yaml": `apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n${patches}`,
    });
    const prod = { ...overlay("prod", "components: [../part]\n"), "prod/adl.config.json": "{}" };
    const cwd = folderWith({ ...base, ...server, ...prod, ...component(readOnly) });
    commitAll(cwd);
    writeFiles(cwd, component(readOnly.replace("read-only", "write")));
    expect(run(cwd, "diff", "HEAD").stdout).toContain("+ args: [serve, --write]");
    expect(run(cwd, "diff", "HEAD", "part", "--exit-code").status).toBe(1);
  });

  test("adl diff compares each overlay of a base", () => {
    const cwd = folderWith({ ...base, ...server, ...overlay("prod", readOnly), ...overlay("dev") });
    commitAll(cwd);
    writeFiles(cwd, overlay("prod"));
    const diffOf = (...paths: string[]) => JSON.parse(run(cwd, "diff", "HEAD", "--format", "json", ...paths).stdout);
    expect(diffOf()).toMatchObject({ fields: [{ name: "s (prod)", added: ["args: [serve]"] }], notCompared: [] });
    expect(diffOf("dev").differs).toBe(false);
  });

  test("adl diff names the overlay that comes or goes, and not the one that stays", () => {
    const cwd = folderWith({ ...base, ...overlay("prod") });
    commitAll(cwd);
    const overlaysIn = () => new Set(run(cwd, "diff", "HEAD").stdout.match(/\((?:dev|prod)\)/g));
    writeFiles(cwd, overlay("dev"));
    expect(overlaysIn()).toEqual(new Set(["(dev)"]));
    commitAll(cwd);
    rmSync(join(cwd, "dev"), { recursive: true });
    expect(overlaysIn()).toEqual(new Set(["(dev)"]));
  });
});

describe("Helm", () => {
  const hook = (name: string, events: string) => skill(name, { annotations: { "helm.sh/hook": events } });
  const guarded = (api: string) =>
    `{{ if .Capabilities.APIVersions.Has "${api}" }}\n${skill("guarded").replaceAll("}}", "} }")}{{ end }}\n`;
  const build = (cwd: string) => adl(cwd, ["build", "-o", "out"], { env: withPath(helmBin()) });
  const namesIn = (documents) => byName(documents).map(({ metadata }) => metadata.name);

  test("hooks, capabilities, .helmignore and files outside templates/ count as in an install", () => {
    const cwd = folderWith({
      "Chart.yaml": CHART,
      ".helmignore": "*-old.yaml\n/templates/drafts/\n",
      "templates/live.yaml": skill("live"),
      "templates/live-old.yaml": skill("live"),
      "templates/.hidden.yaml": skill("live"),
      "templates/drafts/live.yaml": skill("live"),
      "templates/other.txt": skill("other"),
      "templates/early.yaml": hook("early", "pre-install"),
      "templates/probe.yaml": hook("probe", "test"),
      "templates/guarded.yaml": guarded("kubemoot.ai/v1alpha1/Skill"),
      "examples/sample.yaml": skill("sample"),
    });
    const flags = ["template", ".", "--skip-tests", "--api-versions", "kubemoot.ai/v1alpha1/Skill"];
    const installed = loadAll(execFileSync(join(helmBin(), "helm"), flags, { cwd, encoding: "utf8" }));
    expect(adl(cwd, ["check"]).stdout).not.toContain("duplicate-resource");
    expect(build(cwd).status).toBe(0);
    expect(namesIn(documentsIn(cwd, "out/ops/manifests.yaml"))).toEqual(namesIn(installed));
    expect(namesIn(installed)).toEqual(["early", "guarded", "live", "other"]);
  });

  test("a crew that depends on another API is refused until the configuration decides", () => {
    const files = {
      "Chart.yaml": CHART,
      "templates/live.yaml": skill("live"),
      "templates/guarded.yaml": guarded("metrics.example.com/v1"),
    };
    expect(build(folderWith(files))).toMatchObject({ status: 2, stderr: expect.stringContaining("helm.apiVersions") });
    const cwd = folderWith({
      ...files,
      "adl.config.json": '{"helm": {"apiVersions": {"metrics.example.com/v1": true}}}',
    });
    expect(build(cwd).status).toBe(0);
    expect(namesIn(documentsIn(cwd, "out/ops/manifests.yaml"))).toEqual(["guarded", "live"]);
  });
});

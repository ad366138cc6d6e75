// A build equals what the real Helm would install, or the real kustomize would make, or it refuses.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { describe, expect, test } from "vitest";
import { adl, folderWith } from "../support/adl.ts";
import { documentsIn, manifest } from "../support/builds.ts";
import { CHART } from "../support/samples.ts";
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
  ])("%s is built as kustomize makes it", (_, path, files) => {
    const cwd = folderWith({ ...base, ...files });
    const kustomize = join(fromConda("kustomize", "kustomize", "kustomize"), "kustomize");
    const made = loadAll(execFileSync(kustomize, ["build", path], { cwd, encoding: "utf8", stdio: "pipe" }));
    expect(adl(cwd, ["build", path, "-o", "out"]).status).toBe(0);
    expect(byName(documentsIn(cwd, "out/ops/manifests.yaml"))).toEqual(byName(made));
  });

  test.each([
    ["a patch by name", overlay("prod", patch("{name: a}"))],
    ["a patch by pattern", overlay("prod", patch("{kind: Sk.*}"))],
    ["a prefix", overlay("prod", "namePrefix: p-\n")],
    ["two overlays", { ...overlay("prod"), ...overlay("dev") }],
    ["a missing resource", { "prod/kustomization.yaml": "resources: [../base, absent.yaml]\n" }],
  ])("%s is refused", (_, files) => {
    expect(adl(folderWith({ ...base, ...files }), ["build", "-o", "out"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("kustomiz"),
    });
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

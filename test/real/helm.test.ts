import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { describe, expect, test } from "vitest";
import { adl, findings, folderWith, writeFiles } from "../support/adl.ts";
import { AWKWARD_BODIES, built, exampleWith, read, outputOf } from "../support/builds.ts";
import { agent, CHART, promptModule, source } from "../support/samples.ts";
import { CORPUS, fromConda, helmBin, withPath } from "./programs.ts";

describe.each([
  ["Helm 3", () => fromConda("helm3", "helm", "kubernetes-helm=3")],
  ["Helm 4", helmBin],
])("%s", (_, bin) => {
  const options = () => ({ env: { ...withPath(bin()), HELM_NAMESPACE: "of-the-context" } });
  const helm = (cwd: string, ...args: string[]) => execFileSync(join(bin(), "helm"), args, { cwd, encoding: "utf8" });

  test("renders each body and description of the helm target exactly", () => {
    const description = 'Read {{{ .State }}, <no value> and "quotes".';
    const sources = AWKWARD_BODIES.map((body, at) => [
      `s${at}.adl`,
      `---\ndescription: ${JSON.stringify(description)}\n---\n${body}`,
    ]);
    const cwd = folderWith(Object.fromEntries(sources));
    built(cwd, ["--target", "helm", "--crew", "ops", "-o", "chart"]);
    helm(cwd, "lint", "chart");
    const specs = loadAll(helm(cwd, "template", "chart")).map(({ spec }) => spec);
    expect(specs).toEqual(AWKWARD_BODIES.map((content) => ({ description, content })));
    built(cwd, ["--crew", "ops", "-o", "from-sources"], options());
    built(cwd, ["chart", "-o", "from-chart"], options());
    expect(outputOf(cwd, "from-chart")).toEqual(outputOf(cwd, "from-sources"));
  });

  test("a chart and the sources beside it are one crew, and a source stands in for its copy", () => {
    const cwd = exampleWith({ "Chart.yaml": CHART });
    built(cwd, ["-o", "plain"]);
    writeFiles(cwd, {
      "templates/agents.yaml": read(cwd, "manifests/agents.yaml").replaceAll("crew: on-call", 'crew: {{ "on-call" }}'),
    });
    rmSync(join(cwd, "manifests/agents.yaml"));
    built(cwd, ["--target", "helm", "-o", "."]);
    expect(findings(cwd)).toEqual([]);
    built(cwd, ["-o", "rendered"], options());
    expect(outputOf(cwd, "rendered")).toEqual(outputOf(cwd, "plain"));
    writeFiles(cwd, { "modules/lead-role.adl": "---\nkind: module\n---\nEdited.\n" });
    expect(adl(cwd, ["prompt", "--agent", "incident-lead"], options()).stdout).toMatch(/\n\nEdited.\n$/);
  });

  test("a chart that takes its sources from the folder above builds them once", () => {
    const cwd = folderWith({
      "skills/a.adl": source("Read the events."),
      "chart/Chart.yaml": CHART,
      "chart/adl.config.json": '{"crew":"ops","sources":["../skills"]}',
      "chart/templates/agent.yaml": `${agent("worker", "m")}---\n${promptModule("m", "Be brief.")}`,
    });
    built(cwd, ["--target", "helm", "-o", "chart"]);
    built(cwd, ["-o", "out"], options());
    expect(read(cwd, "out/ops/catalog.txt")).toMatch(/^- worker\n\nSkills available:\n- a: /);
  });

  test("values come from the configuration, then -f, then --set", () => {
    const cwd = folderWith({
      "Chart.yaml": CHART,
      "adl.config.json": '{"helm":{"values":"one.yaml","release":"blue"}}',
      "one.yaml": "a: 1\nb: 1\nc: 1\n",
      "t,wo.yaml": "b: 2\nc: 2\n",
      "templates/all.yaml": `${agent("worker", "m")}---\n${promptModule("m", "Is {{ .Values.a }}{{ .Values.b }}{{ .Values.c }} {{ .Release.Name }} {{ .Release.Namespace }}")}`,
    });
    const prompt = (...args: string[]) => adl(cwd, ["prompt", "--agent", "worker", ...args], options()).stdout;
    expect(prompt()).toBe("Is 111 blue default\n");
    expect(prompt("-f", "t,wo.yaml", "--set", "c=3", "-n", "prod")).toBe("Is 123 blue prod\n");
  });

  test("an error is shown at the template's own line, and Helm's own failure is passed on", () => {
    const template = `{{/* one\ntwo */ -}}\n${promptModule("m", "ASERT it")}`;
    const cwd = folderWith({ "Chart.yaml": CHART, "templates/m.yaml": template });
    expect(adl(cwd, ["build"], options())).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--> templates/m.yaml:9:5"),
    });
    writeFiles(cwd, { "templates/m.yaml": promptModule("m", '{{ required "tone is needed" .Values.tone }}') });
    expect(adl(cwd, ["build"], options())).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("tone is needed"),
    });
  });

  test.runIf(CORPUS).each(["the chart", "standard input"])("a real crew from %s gives the operator's bytes", (from) => {
    const cwd = folderWith();
    const chart = join(CORPUS, "homelab-pilot-crew");
    const args = [chart, "-f", join(chart, "values-skills.yaml")];
    if (from === "the chart") built(cwd, [...args, "-o", "."], options());
    else built(cwd, ["-", "-o", "."], { input: helm(cwd, "template", ...args) });
    const expected = read(CORPUS, "expected/homelab-pilot.sha256");
    const sums = expected.replace(
      /^\w+ {2}(.*)/gm,
      (_, path) => `${createHash("sha256").update(read(cwd, path)).digest("hex")}  ${path}`,
    );
    expect(sums).toBe(expected);
    expect(read(cwd, "homelab-pilot/configmap.yaml").includes("\n  namespace:")).toBe(from !== "the chart");
  });
});

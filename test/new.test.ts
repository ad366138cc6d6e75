import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, findings, folderWith } from "./support/adl.ts";
import { manifest } from "./support/builds.ts";

test("starters pass the check and are formatted, alone and together", () => {
  const folder = folderWith();
  const starters = [
    ["skill", "pending-pods", "skills"],
    ["skill", "demo", "skills"],
    ["skill", "my-skill", "skills"],
    ["skill", "x", "skills"],
    ["module", "style", "modules"],
    ["scenario", "coordinator-health", "fitness"],
  ];
  for (const [kind, name, place] of starters) {
    expect(adl(folder, ["new", kind, name]).stdout).toBe(`Created ${join(place, name)}.adl\n`);
  }
  expect(adl(folder, ["check"]).stdout).toBe("10 rules, all read.\nChecked 6 files: no problems.\n");
  expect(adl(folder, ["fmt", "--check"]).status).toBe(0);
});

test("takes a folder and a crew", () => {
  const folder = folderWith();
  adl(folder, ["new", "skill", "disks", "-o", "crews/ops", "--crew", "ops"]);
  expect(readFileSync(join(folder, "crews/ops/disks.adl"), "utf8")).toContain('\ncrew: "ops"\n');
});

test("never overwrites", () => {
  const folder = folderWith({ "skills/disks.adl": "mine" });
  const run = adl(join(folder, "skills"), ["new", "skill", "disks"]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("disks.adl already exists") });
  expect(readFileSync(join(folder, "skills/disks.adl"), "utf8")).toBe("mine");
});

test.each(["../x", "Pending Pods", "a--b", "skills-index", "a".repeat(64)])("refuses the name %s", (name) => {
  const folder = folderWith();
  expect(adl(folder, ["new", "skill", name]).status).toBe(2);
  expect(readdirSync(folder)).toEqual([]);
});

const CHART = {
  "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 0.1.0\n",
  "values.yaml": "crew: desk\n",
  "templates/agents/clerk.yaml": `apiVersion: kubemoot.ai/v1alpha1
kind: Agent
metadata:
    name: clerk
    namespace: {{ .Release.Namespace }}
    labels:
        {{- include "shop.labels" . | nindent 8 }}
        kubemoot.ai/crew: {{ .Values.crew | quote }}
        kubemoot.ai/role: tooler
spec: {}
`,
};

test("a new agent joins the crew with its module, and has no tools", () => {
  const folder = folderWith();
  adl(folder, ["init", "--crew", "refunds"]);
  expect(adl(folder, ["new", "agent", "fraud"]).stdout).toBe(
    "Created manifests/agent-fraud.yaml\nCreated modules/fraud-role.adl\n",
  );
  expect(findings(folder, "--severity", "info")).toEqual([]);
  expect(adl(folder, ["prompt", "--agent", "fraud"]).stdout).toContain("DEFINE COMPONENT fraud-role");
  expect(adl(folder, ["prompt", "--catalog"]).stdout).toContain("- fraud");
  expect(adl(folder, ["new", "agent", "specialist"])).toMatchObject({ status: 2, stdout: "" });
});

test("in a chart, it is deployed as the other agents are", () => {
  const folder = folderWith(CHART);
  expect(adl(folder, ["new", "agent", "fraud"]).stderr).toContain("--target helm");
  expect(readFileSync(join(folder, "templates/agents/agent-fraud.yaml"), "utf8")).toContain(`
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "shop.labels" . | nindent 4 }}
    kubemoot.ai/crew: {{ .Values.crew | quote }}
spec:`);
});

test("among several crews, it needs to be told one", () => {
  const folder = folderWith({
    "a/a.yaml": manifest("Agent", "a", {}),
    "b/b.yaml": manifest("Crew", "web", {}, { labels: {} }),
  });
  expect(adl(folder, ["new", "agent", "c"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--crew") });
  expect(adl(folder, ["new", "agent", "c", "--crew", "ops"]).stdout).toContain("Created a/agent-c.yaml");
});

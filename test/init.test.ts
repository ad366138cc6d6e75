import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { agentSkill } from "../scripts/generated-files.js";
import { folderWith } from "./support/adl.ts";
import { treeOf } from "./support/builds.ts";

const run = (cwd, args) =>
  spawnSync(process.execPath, [resolve("dist/adl.cjs"), ...args.split(" ")], { cwd, encoding: "utf8" });

test("a new crew checks clean, and streams whole", () => {
  const cwd = folderWith({});
  expect(run(cwd, "init --crew ops").status).toBe(0);
  expect(run(cwd, "check --max-warnings 0").status).toBe(0);
  const kinds = run(cwd, "build -o -").stdout.match(/(?<=^kind: ).*/gm);
  expect(kinds).toEqual(["Crew", "PromptModule", "PromptModule", "Skill", "ConfigMap", "Agent", "Agent"]);
  expect(run(cwd, "build -o - --target a2a")).toMatchObject({ status: 2, stdout: "" });
  expect(run(cwd, "init --crew other").stdout).toBe("");
});

test("an existing project gets only a configuration, with its tool lists", () => {
  const cwd = folderWith({
    "a.adl": "ALWAYS be brief\n",
    "tools/k8s.json": '{"tools":[{"name":"a","inputSchema":{}}]}',
  });
  expect(run(cwd, "init").stdout).toBe("Created adl.config.json\n");
  expect(JSON.parse(readFileSync(join(cwd, "adl.config.json"), "utf8"))).toEqual({ tools: { k8s: "tools/k8s.json" } });
});

test("the skill for coding agents is installed once, and checks clean", () => {
  const cwd = folderWith({});
  expect(run(cwd, "init --agent-skill skills").stdout).toBe("Created skills/writing-adl/SKILL.md\n");
  expect(run(cwd, "check --max-warnings 0").status).toBe(0);
  expect(run(cwd, "init --agent-skill skills").status).toBe(2);
});

test("npm run generate has built that skill from its source", async () => {
  expect(readFileSync("packages/workspace/src/operations/agent-skill.json", "utf8")).toBe(await agentSkill());
});

const crewNamed = (name: string) =>
  `apiVersion: kubemoot.ai/v1alpha1\nkind: Crew\nmetadata:\n  name: ${name}\nspec: {}\n`;
const chartWith = (name: string) => ({
  "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 0.1.0\n",
  "values.yaml": "crew: { name: desk }\n",
  "templates/crew.yaml": crewNamed(name),
});

test.each([
  ["desk", { "crew.yaml": crewNamed("desk") }],
  ["desk", chartWith('{{ .Values.crew.name | default "other" | quote }}')],
  ["other", chartWith('{{ .Values.unset | default "other" }}')],
  ["shop", chartWith("{{ default .Chart.Name .Values.unset }}")],
  [undefined, chartWith("{{ .Values.crew.name | upper }}")],
  [undefined, chartWith("{{ .Release.Name }}")],
  [undefined, { "a/crew.yaml": crewNamed("desk"), "b/crew.yaml": crewNamed("web") }],
])("the crew of an existing project is taken to be %s", (crew, files) => {
  const cwd = folderWith(files);
  expect(run(cwd, "init").status).toBe(0);
  expect(JSON.parse(readFileSync(join(cwd, "adl.config.json"), "utf8"))).toEqual({ crew });
});

test("a new crew is about no subject but its own", () => {
  const cwd = folderWith({});
  run(cwd, "init --crew refunds");
  expect(Object.values(treeOf(cwd)).join()).not.toMatch(/pod|kubernetes|cluster/i);
});

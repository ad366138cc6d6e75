import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { agentSkill } from "../scripts/generated-files.js";
import { folderWith } from "./support/adl.ts";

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

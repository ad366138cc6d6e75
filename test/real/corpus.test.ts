import { readFileSync } from "node:fs";
import { join } from "node:path";
import { walk } from "@adl/parser";
import { Workspace } from "@adl/workspace";
import { describe, expect, test } from "vitest";
import { plantMistakes } from "../mutation/run.ts";
import { findings, folderWith } from "../support/adl.ts";
import { CORPUS } from "./programs.ts";

describe.skipIf(!CORPUS)("crews by other authors", () => {
  const corpus = CORPUS ?? "";
  const crew = join(corpus, "homelab-pilot-crew");
  // The chart names agents that another chart installs.
  const external = [
    "k8s-services",
    "k8s-storage",
    "k8s-scaling",
    "k8s-config",
    "k8s-nodes",
    "obs-metrics",
    "nvidia-gpu-history",
    "nvidia-gpu-meta",
  ];
  const configWith = (settings: object) =>
    join(folderWith({ "adl.config.json": JSON.stringify({ external, ...settings }) }), "adl.config.json");
  const withCatalogue = () => configWith({ tools: { kubernetes: join(corpus, "mcp/kubernetes.json") } });

  test("the Kubemoot chart has its real defects and nothing else, with or without a tool catalogue", () => {
    const inModule = (name: string, rule: string, ...lines: number[]) =>
      lines.map((line) => `templates/promptmodule-${name}.yaml:${line} ${rule}`);
    const defects = (...onlyWithCatalogue: number[]) => [
      "fitness/smoke-greeting.adl:26 vacuous-assertion",
      "fitness/smoke-out-of-scope.adl:14 vacuous-assertion",
      ...inModule("analyst-review", "tool-claim", 20),
      ...inModule("coordinator", "step-order", 18),
      ...inModule("coordinator", "duplicate-rule", 260),
      ...inModule("discussion", "impossible-condition", 35),
      ...inModule("discussion", "tool-not-enabled", 120),
      ...inModule("specialists", "tool-claim", ...onlyWithCatalogue, 195, 196, 394),
    ];
    expect(findings(crew, "--config", configWith({}))).toEqual(defects());
    expect(findings(crew, "--config", withCatalogue())).toEqual(defects(39));
  });

  test.each(["kagent", "agent-skills"])("%s is clean", (folder) => expect(findings(join(corpus, folder))).toEqual([]));

  test("every line that starts with WHEN is a rule in the tree", () => {
    const [{ project, paths }] = new Workspace({ cwd: crew }).select(["."]);
    let lines = 0;
    for (const path of paths) {
      const starts = new Set<number>();
      for (const { tree, content } of project.syntaxOf(path)!.syntax!.bodies) {
        walk(
          tree.statements,
          (node) => node.kind === "when" && node.separator && starts.add(content.fileStart(node.start)),
        );
      }
      for (const { index } of readFileSync(path, "utf8").matchAll(/(?<=^ +)WHEN /gm)) {
        expect(starts, `${path}@${index}`).toContain(index);
        lines++;
      }
    }
    console.log(`${lines} lines start with WHEN`);
    expect(lines).toBeGreaterThan(450);
  });

  test("at least 98% of planted mistakes are found, by the right rule and on the right line", () => {
    const { planted, missed, total } = plantMistakes(crew, withCatalogue());
    console.log(planted, `found ${total - missed.length} of ${total}`, missed);
    expect(Object.keys(planted)).toHaveLength(6);
    expect(missed.length / total).toBeLessThanOrEqual(0.02);
  });
});

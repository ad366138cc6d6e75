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
  const withCatalogue = () =>
    join(
      folderWith({ "adl.config.json": JSON.stringify({ tools: { kubernetes: join(corpus, "mcp/kubernetes.json") } }) }),
      "adl.config.json",
    );

  test("the Kubemoot chart has its three real defects and nothing else, with or without a tool catalogue", () => {
    const defects = [
      "fitness/smoke-greeting.adl:26 vacuous-assertion",
      "fitness/smoke-out-of-scope.adl:14 vacuous-assertion",
      "templates/promptmodule-discussion.yaml:120 tool-not-enabled",
    ];
    expect(findings(crew)).toEqual(defects);
    expect(findings(crew, "--config", withCatalogue())).toEqual(defects);
  });

  test.each(["kagent", "agent-skills"])("%s is clean", (folder) => expect(findings(join(corpus, folder))).toEqual([]));

  test("every line that starts with WHEN is a rule in the tree", () => {
    const [{ project, paths }] = new Workspace({ cwd: crew }).select(["."]);
    let rules = 0;
    for (const path of paths) {
      const starts = new Set<number>();
      for (const { tree, content } of project.syntaxOf(path)!.syntax!.bodies) {
        walk(
          tree.statements,
          (node) => node.kind === "when" && node.separator && starts.add(content.fileStart(node.start)),
        );
      }
      for (const { index } of readFileSync(path, "utf8").matchAll(/(?<=^ +)WHEN /gm))
        expect(starts, `${path}@${index}`).toContain(index);
      rules += starts.size;
    }
    console.log(`${rules} WHEN rules`);
    expect(rules).toBeGreaterThan(450);
  });

  test("at least 98% of planted mistakes are found, by the right rule and on the right line", () => {
    const { planted, missed, total } = plantMistakes(crew, withCatalogue());
    console.log(planted, `found ${total - missed.length} of ${total}`, missed);
    expect(Object.keys(planted)).toHaveLength(6);
    expect(missed.length / total).toBeLessThanOrEqual(0.02);
  });
});

import { REGISTRY } from "@adl/hosts";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { compilePaths } from "../src/operations/compile.ts";
import { promptOfPaths } from "../src/operations/prompt.ts";
import { workspaceWith } from "./in-memory.ts";

const head = (kind: string, name: string, crew = "ops") =>
  `apiVersion: kubemoot.ai/v1alpha1\nkind: ${kind}\nmetadata: {name: ${name}, labels: {kubemoot.ai/crew: ${crew}}}\n`;
const skill = (spec: string) => `${head("Skill", "s")}spec:\n  description: Rotate TLS certificates.\n${spec}\n`;
const source = (body: string, fields = "") =>
  `---\ndescription: Rotate TLS certificates.\ncrew: ops\n${fields}---\n${body}`;

async function build(files: Record<string, string>, request: object = {}, config: object = {}, paths = ["."]) {
  const a2a = { url: "https://agents.example.com", version: "1" };
  const workspace = workspaceWith({ "adl.config.json": JSON.stringify({ a2a, ...config }), ...files });
  const outcome = await compilePaths(workspace, paths, request);
  if (!("files" in outcome)) return undefined;
  return Object.fromEntries(outcome.files.map(({ path, read }) => [path, new TextDecoder().decode(read())]));
}

/** Each project with the author's bytes, or with nothing where no build can be right. */
const PROJECTS: [string, Record<string, string>, string?][] = [
  [
    "a plain block",
    { "s.yaml": skill("  content: |\n    NEVER run {{.State}} ${HOME}") },
    "NEVER run {{.State}} ${HOME}\n",
  ],
  ["a folded block", { "s.yaml": skill("  content: >\n    NEVER lie.\n    ALWAYS ask.") }, "NEVER lie. ALWAYS ask.\n"],
  [
    "an indented INCLUDE",
    { "s.adl": source('WHEN it is late THEN:\n  INCLUDE "f.adl"\n'), "f.adl": "ALWAYS ask\r\n\r\nNEVER lie\r\n" },
    "WHEN it is late THEN:\n  ALWAYS ask\n\n  NEVER lie\n",
  ],
  ["a template with no chart", { "templates/s.yaml": skill("  content: NEVER run {{ .State }}") }],
  ["a branch with no chart", { "templates/s.yaml": `{{ if .Values.a }}\n${skill("  content: NEVER lie")}{{ end }}` }],
  ["a key that stands twice", { "s.yaml": skill("  content: NEVER lie\n  content: NEVER ask") }],
  ["a list for a body", { "s.yaml": skill("  content: [NEVER lie]") }],
  ["a missing fragment", { "s.adl": source('NEVER lie\nINCLUDE "f.adl"\n') }],
  ["a cycle", { "s.adl": source('INCLUDE "f.adl"\n'), "f.adl": 'INCLUDE "f.adl"\n' }],
  [
    "a DEFINE that captures",
    { "s.adl": source('INCLUDE "f.adl"\nNEVER lie\n'), "f.adl": "DEFINE COMPONENT a\nALWAYS ask\n" },
  ],
  ["a broken skill beside it", { "s.adl": source("NEVER lie\n"), "t.adl": "---\ndescription: [\n---\nNEVER ask\n" }],
  ["a blank in a field", { "s.adl": source("NEVER lie\n", 'tags: ["${TEAM}"]\n') }],
  ["a blank in a label", { "s.yaml": skill("  content: NEVER lie").replace("labels: {", "labels: {team: {{TEAM}}, ") }],
];

const SILENCES = [[], ...[...REGISTRY.rules.keys()].map((id) => [id]), [...REGISTRY.rules.keys()]];
const silencing = (ids: string[]) => ({ rules: Object.fromEntries(ids.map((id) => [id, "off"])) });

test.each(PROJECTS)("with any rule silenced, %s is built as written or refused", async (_, files, body) => {
  const isSource = "s.adl" in files;
  for (const ids of SILENCES) {
    for (const target of ids.length === 1 ? ["kubemoot"] : REGISTRY.targets.keys()) {
      // That target writes only sources.
      if (target === "helm" && !isSource) continue;
      const output = await build(files, { target }, silencing(ids));
      if (body === undefined) expect(output, `${target} without ${ids.join()}`).toBeUndefined();
      else if (ids.length > 1) expect(output, target).toBeDefined();
      const bodies = Object.entries(output ?? {}).filter(([path]) => /\/s\.(?!zip$)\w+$|\/SKILL\.md$/.test(path));
      const template = output?.["templates/adl/ops.yaml"];
      if (template) bodies.push(["template", load(template.slice(template.indexOf("---"))).spec.content]);
      // A card holds no body.
      if (output && target !== "a2a") expect(bodies, target).not.toEqual([]);
      for (const [, text] of bodies) expect(text.replace(/^---\n[^]*?\n---\n+/, "")).toBe(body);
    }
  }
  const workspace = workspaceWith({ "adl.config.json": JSON.stringify(silencing(SILENCES.at(-1))), ...files });
  const prompt = await promptOfPaths(workspace, ["."], { skill: ["s"] });
  if (body === undefined) expect(prompt).not.toHaveProperty("text");
  else expect(prompt).toMatchObject({ text: expect.stringContaining(body) });
});

test("a crew's output has only its own modules, and another's errors do not stop it", async () => {
  const bare = (name: string, content = "NEVER lie") =>
    `${head("PromptModule", name).replace(/, labels.*/, "}")}spec: {content: ${content}}\n---\n`;
  const agent = (crew: string, refs: string) => `${head("Agent", crew, crew)}spec: {promptRefs: [${refs}]}\n---\n`;
  const output = await build(
    {
      "shared.yaml": bare("common") + bare("loaded-by-dev", "WHEN broken"),
      "ops/crew.yaml": agent("ops", "common") + bare("beside-ops"),
      "dev/crew.yaml": agent("dev", "common, loaded-by-dev") + bare("beside-dev"),
      "ops/labelled.yaml": `${head("PromptModule", "labelled-dev", "dev")}spec: {content: WHEN broken}\n`,
    },
    { crew: "ops" },
  );
  expect(output?.["ops/manifests.yaml"].match(/(?<=^ {2}name: ).*/gm)).toEqual(["beside-ops", "common"]);
});

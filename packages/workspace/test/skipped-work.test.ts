// A check leaves out work that cannot change its findings. These tests hold it to both halves of that.

import * as parser from "@adl/parser";
import { fileURLToPath } from "node:url";
import { beforeEach, expect, test, vi } from "vitest";
import { casesInFolder, withoutMarks } from "../../checker/test/case-files.ts";
import { kagentAgent } from "../../hosts/src/kagent/checks/examples.ts";
import { checkPaths } from "../src/operations/check.ts";
import { findingsIn, workspaceWith } from "./in-memory.ts";
import { manifest } from "./memory.ts";

vi.mock("@adl/parser", async (original) => {
  const real = await original<typeof parser>();
  return {
    ...real,
    parseAdl: vi.fn(real.parseAdl),
    parseYamlStream: vi.fn(real.parseYamlStream),
    parseYamlDocument: vi.fn(real.parseYamlDocument),
  };
});
beforeEach(() => void vi.clearAllMocks());

const skill = (body: string) => `---\nname: notes\ndescription: Write release notes.\n---\n${body}\n`;
const configMap =
  "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: prompts }\ndata: { main: 'WHEN a THEN b. WHEN c' }\n";

test("no rule has prose parsed, and its links are checked all the same", () => {
  const body = "You should NEVER guess. See [the log](log.md).\n\n```sql\nCASE WHEN a THEN b\n```";
  expect(findingsIn(workspaceWith({ "skills/notes/SKILL.md": skill(body) }))).toEqual([
    "skills/notes/SKILL.md broken-link",
  ]);
  expect(parser.parseAdl).not.toHaveBeenCalled();
});

test("rules among prose are still compared", () => {
  const files = { "skills/notes/SKILL.md": skill("Some words.\n\n- ALWAYS use tables\n- NEVER use tables") };
  expect(findingsIn(workspaceWith(files))).toEqual(["skills/notes/SKILL.md conflicting-rules"]);
});

test("a ConfigMap is not parsed while no agent takes text from one", () => {
  expect(findingsIn(workspaceWith({ "a.yaml": configMap, "skills/notes/SKILL.md": skill("Be brief.") }))).toEqual([]);
  expect(parser.parseYamlStream).not.toHaveBeenCalled();
});

const agentUsing = (name: string) => kagentAgent(`systemMessageFrom: { type: ConfigMap, name: ${name}, key: main }`);

test.each([
  ["a.yaml", "name: prompts", "prompts"],
  ["z.yaml", 'labels: { name: other }, "name": "prompts"', "prompts"],
  ["a.yaml", "labels: { app: &app prompts }, name: *app", "prompts"],
  ["templates/a.yaml", 'name: "{{ .Release.Name }}-prompts"', '"{{ .Release.Name }}-prompts"'],
])("a ConfigMap in %s with %s is checked once an agent does", (path, metadata, name) => {
  const files = { [path]: configMap.replace("name: prompts", metadata), "templates/m.yaml": agentUsing(name) };
  expect(findingsIn(workspaceWith(files))).toEqual([`${path} missing-then`]);
});

test("only the ConfigMaps that an agent names are parsed", () => {
  findingsIn(workspaceWith({ "a.yaml": configMap, "m.yaml": agentUsing("others") }));
  expect(vi.mocked(parser.parseYamlStream).mock.calls.map(([text]) => text)).toEqual([agentUsing("others")]);
});

test.each([
  ["base/kustomization.yaml", "resources: [../apps/skill.yaml]"],
  ["apps/kustomization.yaml", "resources: [skill.yaml]"],
  ["kustomization.yaml", "resources: [apps/./skill.yaml]"],
])("only the kustomization that may list a resource is parsed, such as %s", (path, resources) => {
  const unlabelled = manifest("Skill", "logs", "description: Read the logs of a pod.", "content: Read them.").replace(
    /, labels: {.*?}/,
    "",
  );
  const others = "resources: [../shared/deployment.yaml]\n";
  const files = { "apps/skill.yaml": unlabelled, "others/kustomization.yaml": others };
  expect(findingsIn(workspaceWith(files))).toEqual(["apps/skill.yaml missing-crew-label"]);
  expect(
    findingsIn(workspaceWith({ ...files, [path]: `${resources}\ncommonLabels: { kubemoot.ai/crew: ops }\n` })),
  ).toEqual([]);
  expect(parser.parseYamlDocument).not.toHaveBeenCalledWith(others);
});

test("advice that the configuration raises is found at the default level", () => {
  const files = {
    "adl.config.json": '{ "rules": { "host-substitution": "warning", "unportable-frontmatter": "warning" } }',
    "skills/notes/SKILL.md": skill("Run `awk '{print $1}'`.").replace("Write", "|-\n  Write"),
  };
  expect(findingsIn(workspaceWith(files))).toEqual([
    "skills/notes/SKILL.md unportable-frontmatter",
    "skills/notes/SKILL.md host-substitution",
  ]);
});

test.each(["info", "warning"] as const)(
  "a skill that is linked into a host's folder has the higher level, from %s up",
  (severity) => {
    const files = { "skills/notes/SKILL.md": skill("Run `awk '{print $1}'`."), ".claude/skills": "-> ../skills" };
    const { diagnostics } = checkPaths(workspaceWith(files), [], { severity });
    expect(diagnostics.map((found) => [found.ruleId, found.severity])).toEqual([["host-substitution", "warning"]]);
  },
);

test("a skill that is not asked about is not compared with its agents", () => {
  const files = {
    "a.yaml": manifest("Skill", "logs", "description: Read the logs of a pod.", "content: ALWAYS delete pods"),
    "b.yaml": manifest("PromptModule", "rules", "content: NEVER delete pods"),
    "c.yaml": manifest("Agent", "reader", "description: Reads logs.", "promptRefs: [rules]"),
  };
  const parsesOfSkill = () => vi.mocked(parser.parseAdl).mock.calls.filter(([text]) => text.includes("ALWAYS")).length;
  expect(findingsIn(workspaceWith(files), "b.yaml")).toEqual([]);
  expect(parsesOfSkill()).toBe(1);
  expect(findingsIn(workspaceWith(files), "a.yaml")).toEqual(["a.yaml conflicting-rules"]);
});

test("each file of a project has the same findings when it is asked about alone", () => {
  const folder = fileURLToPath(new URL("../../checker/test/cases", import.meta.url));
  const cases = casesInFolder(folder).filter(({ files }) => Object.keys(files).length > 1);
  expect(cases.length).toBeGreaterThan(50);
  for (const { title, files: marked } of cases) {
    const { files } = withoutMarks(marked);
    const findingsOf = (path: string, wholeProjects: boolean) =>
      checkPaths(workspaceWith(files), [path], { severity: "info", wholeProjects })
        .diagnostics.filter(({ file }) => file.path === `/project/${path}`)
        .map(({ start, message }) => `${start} ${message}`);
    for (const path of Object.keys(files))
      expect(findingsOf(path, false), `${title}: ${path}`).toEqual(findingsOf(path, true));
  }
});

test("a SKILL.md that names its crew meets the crew's agents when it is asked about alone", () => {
  const files = {
    "skills/notes/SKILL.md": skill("ALWAYS delete pods").replace("\n---", "\nmetadata: { adl-crew: ops }\n---"),
    "b.yaml": manifest("PromptModule", "rules", "content: NEVER delete pods"),
    "c.yaml": manifest("Agent", "reader", "description: Reads logs.", "promptRefs: [rules]"),
  };
  expect(findingsIn(workspaceWith(files), "skills/notes")).toEqual(["skills/notes/SKILL.md conflicting-rules"]);
});

import { allOfKind, sourceOf } from "@adl/model";
import { applyEdits } from "@adl/parser";
import { expect, test } from "vitest";
import { diagnosticsIn, projectOf, ROOT } from "../../checker/test/harness.ts";
import { kiroSkills } from "../src/kiro/runtime/skills.ts";

const frontMatter = (yaml: string) => `---\n${yaml}\n---\nHelp.\n`;
const RULE = "{ capability: shell, effect: ask }";

test.each([
  [
    "a.md",
    frontMatter(`permissions:\n  - ${RULE}\nmodel: m`),
    frontMatter(`permissions:\n  rules:\n    - ${RULE}\nmodel: m`),
  ],
  [
    "a.md",
    frontMatter("permissions: # why\n- capability: shell\n\n  effect: ask").replaceAll("\n", "\r\n"),
    frontMatter("permissions: # why\n  rules:\n  - capability: shell\n\n    effect: ask").replaceAll("\n", "\r\n"),
  ],
  ["a.md", frontMatter(`permissions: [${RULE}]`), frontMatter(`permissions: { rules: [${RULE}] }`)],
  ["a.json", '{ "permissions": [] }', '{ "permissions": { "rules": [] } }'],
])("a bare list of permissions is put under rules: %s %j", (name, text, fixed) => {
  const check = (written: string) => diagnosticsIn(projectOf({ [`.kiro/agents/${name}`]: written }));
  const [only, ...others] = check(text);
  expect([only.fix.safe, others]).toEqual([true, []]);
  expect(applyEdits(text, only.fix.edits)).toBe(fixed);
  expect(check(fixed)).toEqual([]);
});

test("a prompt's path from the workspace is mended", () => {
  const text = '{ "prompt": "file://./prompts/a.md" }';
  const [{ fix }] = diagnosticsIn(projectOf({ ".kiro/agents/team/a.json": text, "prompts/a.md": "Help.\n" }));
  expect(applyEdits(text, fix.edits)).toBe('{ "prompt": "file://../../../prompts/a.md" }');
});

test("a resource past Kiro's size is reported", () => {
  const files = { ".kiro/agents/a.json": '{ "resources": ["file://notes.md"] }', "notes.md": "word ".repeat(10_001) };
  expect(diagnosticsIn(projectOf(files))).toMatchObject([{ message: expect.stringContaining("50,000") }]);
});

test("a file is a prompt exactly while an agent names it, and its edits reach that agent", () => {
  const [agent, prompt] = [".kiro/agents/a.json", ".kiro/agents/words.md"];
  const naming = '{ "prompt": "file://words.md" }';
  const project = projectOf(
    { "adl.config.json": '{ "budgets": { "agent": 5 } }', [agent]: naming, [prompt]: "Help." },
    true,
  );
  const after = (path: string, text: string) => {
    project.setFile(sourceOf(`${ROOT}/${path}`, text));
    const agents = project.resources.filter(({ kind }) => kind === "agent").map(({ name }) => name);
    return [agents, diagnosticsIn(project).map(({ file, rule }) => `${file.path.slice(ROOT.length + 1)} ${rule.id}`)];
  };
  expect(after(prompt, "Help.")).toEqual([["a"], []]);
  expect(after(prompt, "Help with all that the user asks for.")).toEqual([["a"], [`${agent} token-budget`]]);
  expect(after(agent, "{}")).toEqual([["a", "words"], [`${prompt} token-budget`]]);
  expect(after(agent, naming)).toEqual([["a"], [`${agent} token-budget`]]);
});

test.each([
  ["*a*a", 1],
  ["**", 1],
  [`${"*a".repeat(14)}*b`, 0],
])("the resource %s names %i skills, and soon", (glob, count) => {
  const name = "a".repeat(60);
  const { view } = projectOf({
    ".kiro/agents/a.json": JSON.stringify({ resources: [`skill://.kiro/skills/${glob}/SKILL.md`] }),
    [`.kiro/skills/${name}/SKILL.md`]: frontMatter(`name: ${name}\ndescription: Diagnose a pod.`),
  });
  const [agent] = allOfKind(view, "agent");
  expect(kiroSkills(view, agent)).toHaveLength(count);
});

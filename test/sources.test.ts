import { expect, test } from "vitest";
import { adl, folderWith } from "./support/adl.ts";
import { exampleWith, read } from "./support/builds.ts";
import { codeBlockWith } from "./support/docs.ts";
import { agent, promptModule } from "./support/samples.ts";

const markedLines = (cwd: string, ...args: string[]) =>
  adl(cwd, ["prompt", "--sources", ...args])
    .stdout.split("\n")
    .map((line) => /^(?:(\S+):(\d+))? *│ ?(.*)/.exec(line))
    .flatMap((match) => (match ? [{ file: match[1], line: Number(match[2]), text: match[3] }] : []));

test.each([
  ["--agent", "cluster-inspector"],
  ["--skill", "crash-loop", "--skill", "pending-pod"],
])("prompt --sources %s %s marks each line with where it is written", (...args) => {
  const cwd = exampleWith();
  const lines = markedLines(cwd, ...args);
  const plain = adl(cwd, ["prompt", ...args]).stdout;
  expect(lines.map(({ text }) => `${text}\n`).join("")).toBe(plain);
  const unmarked = lines.filter(({ file, text }) => !file && text !== "").map(({ text }) => text);
  expect(unmarked.filter((text) => !/^(?:Skills context|--- Skill:)/.test(text))).toEqual([]);
  const marked = lines.filter(({ file }) => file);
  expect(new Set(marked.map(({ file }) => file)).size).toBeGreaterThan(2);
  for (const { file, line, text } of marked) expect(read(cwd, file).split("\n")[line - 1]).toBe(text);
});

test("a line that two modules have is marked with each in turn", () => {
  const cwd = folderWith({
    "a.yaml": promptModule("a", "Be brief."),
    "b.yaml": promptModule("b", "Be kind.", "Be brief."),
    "agent.yaml": agent("nodes", "b", "a"),
  });
  const marked = markedLines(cwd, "--agent", "nodes").filter(({ file }) => file);
  expect(marked.map(({ file, line }) => `${file}:${line}`)).toEqual(["a.yaml:7", "b.yaml:7", "b.yaml:8"]);
});

test("a catalog's lines lead to its members", () => {
  expect(markedLines(exampleWith(), "--catalog")).toContainEqual({
    file: "skills/crash-loop.adl",
    line: 2,
    text: expect.stringMatching(/^- crash-loop: /),
  });
});

test("stats --agent breaks a prompt down by module and component", () => {
  const cwd = folderWith({
    "a.yaml": promptModule(
      "a",
      "Be brief.",
      "DEFINE COMPONENT logs",
      "NEVER guess",
      "DEFINE COMPONENT pods",
      "ALWAYS look",
    ),
    "b.yaml": promptModule("b", "Be kind."),
    "agent.yaml": agent("nodes", "b", "a"),
  });
  const statsOf = (...args: string[]) => JSON.parse(adl(cwd, ["stats", "--format", "json", ...args]).stdout);
  const { tokens, modules } = statsOf("--agent", "nodes");
  expect(modules).toMatchObject([
    { name: "a", components: [{ name: "" }, { name: "logs" }, { name: "pods" }] },
    { name: "b", components: [{ name: "", tokens: 3 }] },
  ]);
  expect(tokens).toBe(statsOf().crews[0].agents[0].tokens);
  expect(Math.abs(modules[0].tokens + modules[1].tokens - tokens)).toBeLessThanOrEqual(1);
  expect(adl(cwd, ["stats", "--agent", "node"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"nodes"?'),
  });
});

test("the manual's breakdown is what adl prints", () => {
  const { stdout } = adl(exampleWith(), ["stats", "--agent", "cluster-inspector"]);
  expect(stdout).toBe(codeBlockWith("prompts.md", "tokens in every call"));
});

import { describe, expect, test } from "vitest";
import { adl, folderWith } from "./support/adl.ts";
import { exampleWith, manifest } from "./support/builds.ts";
import { agent, promptModule, TOKEN } from "./support/samples.ts";

const CREW = {
  "a.yaml": manifest("Skill", "a", { description: "First.", content: "hello world" }),
  "b.yaml": manifest("Skill", "b", { description: "Second.", content: "two\n" }),
  "agents.yaml": [agent("worker", "z", "x"), promptModule("x", "Ex."), promptModule("z", "Why.")].join("---\n"),
};
const kagentAgent = (systemMessage: string) =>
  JSON.stringify({
    apiVersion: "kagent.dev/v1alpha2",
    kind: "Agent",
    metadata: { name: "helper" },
    spec: {
      type: "Declarative",
      declarative: {
        systemMessage,
        promptTemplate: { dataSources: [{ name: "kagent-builtin-prompts", alias: "builtin" }] },
      },
    },
  });

describe("adl prompt", () => {
  test.each([
    [["--agent", "worker"], "Ex.\n\n\nWhy.\n"],
    [
      ["--skill", "b", "--skill", "a"],
      "Skills context for this discussion:\n\n--- Skill: b ---\ntwo\n\n\n--- Skill: a ---\nhello world\n\n",
    ],
    [["--catalog"], "- worker\n\nSkills available:\n- a: First.\n- b: Second.\n"],
    [["--agent", "helper"], "I am helper."],
    [["--agent", "team/planner"], "Plan first.\n"],
    [["--agent", "reviewer"], "Review it.\n"],
  ])("%j prints the exact text", (args, stdout) => {
    const cwd = folderWith({
      ...CREW,
      "helper.json": kagentAgent("I am {{.AgentName}}."),
      ".kiro/agents/team/planner.md": "---\ntools: [read]\n---\nPlan first.\n",
      ".kiro/agents/reviewer.json": '{"prompt":"file://../review.md"}',
      ".kiro/review.md": "Review it.\n",
    });
    const stderr = args.includes("worker") ? expect.stringMatching(/^note: .*Kubemoot appends .*the date.*\n$/) : "";
    expect(adl(cwd, ["prompt", ...args])).toEqual({ status: 0, stdout, stderr });
  });

  test.each([
    [[], "say what to print"],
    [["--agent", "wroker"], 'did you mean "worker"'],
    [["--skill", "c", "--catalog"], "cannot be used with"],
  ])("%j cannot run", (args, words) => {
    expect(adl(folderWith(CREW), ["prompt", ...args])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(words),
    });
  });

  test("a kagent prompt that cannot be known is an error, never wrong text", () => {
    const run = adl(folderWith(), ["prompt", "-", "--agent", "helper"], { input: kagentAgent("{{.AgentNamespace}}") });
    expect(run).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("AgentNamespace") });
  });

  test("a built-in prompt that is not among the inputs stays an include, with a note", () => {
    const cwd = folderWith({ "a.json": kagentAgent('I am {{.AgentName}}. {{include "builtin/skills-usage"}}') });
    const stderr = expect.stringMatching(/not whole.*kagent-builtin-prompts.*builtin\/skills-usage/);
    const stdout = 'I am helper. {{include "builtin/skills-usage"}}';
    expect(adl(cwd, ["prompt", "--agent", "helper"])).toEqual({ status: 0, stdout, stderr });
    const counted = adl(cwd, ["stats", "--format", "json"]);
    expect(counted.stderr).toEqual(stderr);
    expect(JSON.parse(counted.stdout).crews[0].agents).toMatchObject([{ bytes: stdout.length, incomplete: stderr }]);
  });

  test("only an error in the text itself stops it, and a secret is never printed", () => {
    const cwd = folderWith({ ...CREW, "b.yaml": manifest("Skill", "b", { content: `Use ${TOKEN}` }) });
    expect(adl(cwd, ["prompt", "--skill", "a"]).status).toBe(0);
    const run = adl(cwd, ["prompt", "--skill", "b"]);
    expect(run).toMatchObject({ status: 1, stdout: "" });
    expect(run.stderr).not.toContain(TOKEN);
  });
});

describe("adl stats", () => {
  test("gives tokens and bytes as JSON", () => {
    const stats = JSON.parse(adl(folderWith(CREW), ["stats", "--format", "json"]).stdout);
    expect(stats).toMatchObject({
      tokenizer: "o200k_base",
      crews: [
        {
          name: "ops",
          agents: [{ name: "worker", bytes: 11 }],
          skills: [{ name: "a", tokens: 2, bytes: 11 }, { name: "b" }],
          configMap: { bytes: 11 + 4 + "a: First.\nb: Second.".length, limit: 1048576 },
        },
      ],
    });
  });

  test("draws bars, largest first, and marks what is over budget", () => {
    const { stdout } = adl(exampleWith({}, { budgets: { skill: 120 } }), ["stats"]);
    expect(stdout).toMatch(
      /crash-loop +\d+ +█+.? over the budget of 120\n[^]*handover-note +\d+ +█+.?\n[^]*% of 1 MiB[^]*o200k_base/,
    );
  });
});

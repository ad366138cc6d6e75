import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manifest } from "./editor-crew.ts";
import { LanguageClient } from "./language-client.ts";

const module = (body) => `---\nkind: module\n---\n${body}\n`;
const inManifest = (body) =>
  manifest("PromptModule", "base", `  content: |\n${body.replace(/^(?=.)/gm, "    ")}\n  order: 5\n`);
const agent = (name, tools, refs = "[base, role]") =>
  manifest("Agent", name, `  description: Knows ${name}.\n  promptRefs: ${refs}\n  enabledTools: [${tools}]\n`);
const FILES = {
  "adl.config.json": '{ "crew": "ops", "tools": { "cluster": ["read_logs", "query_range"] } }',
  "pods.yaml": agent("pods", "read_logs"),
  "metrics.yaml": agent("metrics", "query_range", "[role]"),
  "role.adl": module("ALWAYS be brief"),
  "parts/tone.adl": '# adl-ignore missing-then\nWHEN rude say so\nINCLUDE "more.adl"\n',
  "parts/more.adl": "NEVER swear\n",
};

/** Starts a project in which «» marks a selection. */
async function selecting(path, marked, others = {}) {
  const text = marked.replace(/[«»]/g, "");
  const client = await LanguageClient.start({ ...FILES, ...others, [path]: text });
  const { position: start } = await client.open(path, marked.replace("«", "‸").replace("»", ""));
  const { position: end, textDocument } = await client.open(path, marked.replace("«", "").replace("»", "‸"));
  const params = { textDocument, range: { start, end } };
  const step = (kind, ...answers) => client.request("adl/refactor", { ...params, kind: `refactor.${kind}`, answers });
  return {
    client,
    step,
    actions: (triggerKind = 1) =>
      client.request("codeAction", { ...params, context: { only: ["refactor"], triggerKind } }),
    prompt: async () =>
      (await client.request("adl/preview", await client.open("pods.yaml"))).parts.map(({ text }) => text).join(""),
    async apply(kind, ...answers) {
      const { edit, warnings, problem } = await step(kind, ...answers);
      expect(problem).toBeUndefined();
      await client.save(edit);
      return warnings;
    },
  };
}

test.each([
  ["rules, with their comments", "ALWAYS a\n«# Why\nNEVER b\n\nNEV»ER c\nNEVER d", "# Why\nNEVER b\n\nNEVER c\n"],
  [
    "a component, from its DEFINE",
    "DEFINE COMP«»ONENT a\nNEVER b\n\nDEFINE COMPONENT c\nNEVER d",
    "DEFINE COMPONENT a\nNEVER b\n",
  ],
  ["steps under a rule", "WHEN a THEN\n  «STEP 1: look\n  STEP 2: say»\nNEVER b", "STEP 1: look\nSTEP 2: say\n"],
  ["an INCLUDE", '«NEVER b\nINCLUDE "parts/tone.adl"»', 'NEVER b\nINCLUDE "../parts/tone.adl"\n'],
  [
    "an ignored rule",
    "NEVER a\n# adl-ignore missing-then\n«WHEN b say so»",
    "# adl-ignore missing-then\nWHEN b say so\n",
  ],
])("extracting %s and inlining it again keeps the prompt and the file", async (_, body, fragment) => {
  for (const lineBreak of ["\n", "\r\n"]) {
    const { client, apply, prompt } = await selecting("base.adl", module(body).replaceAll("\n", lineBreak));
    const [written, before] = [client.textOf("base.adl"), await prompt()];
    await apply("extract.fragment", "part");
    expect(client.textOf("fragments/part.adl")).toBe(fragment.replaceAll("\n", lineBreak));
    expect([await prompt(), await client.problems()]).toEqual([before, []]);
    const { textDocument, position } = await client.at("base.adl", "fragments/‸part");
    const range = { start: position, end: position };
    const [inline] = await client.request("codeAction", {
      textDocument,
      range,
      context: { only: ["refactor.inline"] },
    });
    expect(client.applied("base.adl", inline.edit.changes[textDocument.uri])).toBe(written);
  }
});

test("an INCLUDE in a manifest is replaced by its text, and a fragment is refused there with the reason", async () => {
  const { client, apply, actions } = await selecting("base.yaml", inManifest('«INCLUDE "parts/tone.adl"»'));
  expect((await actions()).at(-1).disabled.reason).toMatch(/Nothing expands an INCLUDE/);
  await apply("inline");
  expect(client.textOf("base.yaml")).toBe(inManifest("WHEN rude say so\nNEVER swear"));
});

test("a fragment that would change the prompt or take a name is refused", async () => {
  const { step } = await selecting("base.adl", module("  «NEVER b\nNEVER c»"), { "fragments/taken.adl": "" });
  expect((await step("extract.fragment", "taken")).problem).toMatch(/already exists/);
  expect((await step("extract.fragment", "part")).problem).toMatch(/bytes/);
});

const LOGS = "DEFINE COMPONENT «»logs\nDESCRIPTION Why a pod crashed\nWHEN a pod crashed THEN call read_logs(lines=5)";

test("a component moves to a skill, after its name and description and a warning of the agents that lack its tool", async () => {
  const { client, step, apply } = await selecting("base.adl", module(`DEFINE COMPONENT a\nNEVER guess\n\n${LOGS}`));
  expect((await step("move.skill")).question.value).toBe("logs");
  expect((await step("move.skill", "Logs")).problem).toMatch(/lower-case/);
  expect((await step("move.skill", "logs")).question.value).toBe("Why a pod crashed");
  expect(await apply("move.skill", "logs", 'Crashes: "why" # now')).toEqual([
    expect.stringMatching(/lack read_logs.*: metrics\.$/),
  ]);
  expect(client.textOf("base.adl")).toBe(module("DEFINE COMPONENT a\nNEVER guess"));
  expect(client.textOf("skills/logs.adl")).toBe(
    `---\ndescription: "Crashes: \\"why\\" # now"\n---\n${LOGS.replace("«»", "")}\n`,
  );
  expect(await client.problems()).toEqual([]);
});

test.each([
  [inManifest("{{- $w := .Values.who }}\nNEVER shout\n«NEVER wake {{ $w }}»"), /use \$w/],
  [`{{- range .Values.teams }}\n---\n${inManifest("NEVER shout\n«NEVER guess»")}{{- end }}\n`, /in a range/],
])("rules do not move where Helm could not render their skill", async (marked, reason) => {
  const chart = { "Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n" };
  const { actions } = await selecting("templates/base.yaml", marked, chart);
  expect((await actions()).find(({ kind }) => kind.endsWith("skill")).disabled.reason).toMatch(reason);
});

test("in a manifest the skill is a manifest, and the move names what is left behind", async () => {
  const lead = manifest("Agent", "lead", "  discussRole: coordinator\n  promptRefs: [base]\n");
  const marked = inManifest("DEFINE CONST MOST AS 5\n«NEVER say more than MOST words»\nNEVER guess");
  const { client, apply } = await selecting("base.yaml", marked, { "lead.yaml": lead });
  expect(await apply("move.skill", "terse", "Short answers.")).toEqual([
    expect.stringMatching(/^lead will no longer get/),
    expect.stringMatching(/names MOST, but/),
  ]);
  const skill = manifest(
    "Skill",
    '"terse"',
    '  description: "Short answers."\n  content: |\n    NEVER say more than MOST words\n',
  );
  expect(client.textOf("base.yaml")).toBe(
    `${skill.replace("ops", '"ops"')}---\n${inManifest("DEFINE CONST MOST AS 5\nNEVER guess")}`,
  );
});

test.each([
  ["base.adl", module(LOGS), "[base, role]", "[role]"],
  ["base.yaml", inManifest(LOGS), '[role, "base"]', "[role]"],
  ["base.yaml", inManifest(LOGS).replaceAll("\n", "\r\n"), "\n    - base # first\n    - role", "\n    - role"],
])("a module that a move leaves empty goes, with its references: %s", async (path, marked, refs, left) => {
  const { client, apply } = await selecting(path, marked, { "pods.yaml": agent("pods", "read_logs", refs) });
  expect((await apply("move.skill", "logs", "Why a pod crashed.")).at(-1)).toMatch(/module base/);
  expect(client.textOf("pods.yaml")).toBe(agent("pods", "read_logs", left));
  expect(existsSync(join(client.folder, "base.adl"))).toBe(false);
  expect(await client.problems()).toEqual([]);
});

test.each([
  [
    "DEFINE COMPONENT a\nDESCRIPTION Logs\n\nALWAYS call read_logs(maxLines=1«»00)",
    "DEFINE COMPONENT a\nDESCRIPTION Logs\nDEFINE CONST MAX_LINES AS 100\n\nALWAYS call read_logs(maxLines=MAX_LINES)",
  ],
  ["be kind.\nNEVER wait «30 seconds» twice", "DEFINE CONST LIMIT AS 30 seconds\nbe kind.\nNEVER wait LIMIT twice"],
  ['WHEN a THEN\n  STEP 1: say "all«» clear"', 'DEFINE CONST TEXT AS "all clear"\nWHEN a THEN\n  STEP 1: say TEXT'],
  ["ALWAYS run `head -n «»5`"],
  ["ALWAYS use v1.«»2 and k8s"],
  ["WHEN a THEN\n  STEP «»1: look"],
  ['ALWAYS call read_logs(pod="<p«»od>")'],
])("a constant is extracted from %j", async (body, result?) => {
  for (const [path, form] of [
    ["base.adl", module],
    ["base.yaml", inManifest],
  ] as const) {
    const { client, actions } = await selecting(path, form(body));
    const action = (await actions()).find(({ kind }) => kind.endsWith("constant"));
    expect(action && client.applied(path, action.edit.changes[client.uriOf(path)])).toBe(result && form(result));
  }
});

test("no light bulb shows for a bare cursor, and a constant needs a free name that is no English word", async () => {
  const { actions, step } = await selecting("base.adl", module("DEFINE CONST MOST AS 1\nNEVER pass «»5"));
  expect(await actions(2)).toEqual([]);
  expect((await step("extract.constant", "MOST")).problem).toMatch(/already defined/);
  expect((await step("extract.constant", "most")).problem).toMatch(/capitals/);
});

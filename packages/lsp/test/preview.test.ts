import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CancellationTokenSource } from "vscode-jsonrpc/node";
import { adl, folderWith } from "../../../test/support/adl.ts";
import { expect, test, vi } from "vitest";
import { AGENT, CREW, FRAGMENT, manifest, MODULES, SKILL, SOURCE } from "./editor-crew.ts";
import { LanguageClient } from "./language-client.ts";

const textOf = ({ parts }) => parts.map(({ text }) => text).join("");

test("an agent's preview is its system prompt, with the module of each part, from unsaved text", async () => {
  const client = await LanguageClient.start(CREW);
  await client.open(MODULES, CREW[MODULES].replace("the finding", "the cause"));
  const at = await client.open(AGENT);
  const preview = await client.request("adl/preview", at);
  expect(textOf(preview)).toBe(
    "DEFINE COMPONENT answer-format\nALWAYS lead with the cause\n\n\nNEVER change the cluster\nWHEN you report THEN follow answer-format\n",
  );
  expect(preview.parts.map(({ source }) => source && client.describe(source.location))).toEqual([
    `${MODULES}:4 house-style`,
    undefined,
    `${MODULES}:16 read-only`,
  ]);
  expect(preview.helm).toBeUndefined();
  const [lens] = await client.request("codeLens", at);
  expect(lens.command.title).toBe(`${preview.tokens} tokens in the system prompt`);
});

test("a skill's preview is the injected block, with includes expanded and Helm actions as written", async () => {
  const client = await LanguageClient.start(CREW);
  expect(textOf(await client.request("adl/preview", await client.open(SOURCE)))).toBe(
    `Skills context for this discussion:\n\n--- Skill: disk-full ---\nDEFINE COMPONENT disk-triage
DEFINE CONST DISK_LIMIT AS 90\nWHEN usage passes DISK_LIMIT THEN call events_list(namespace="<ns>")\n\n\n`,
  );
  const template = await client.request("adl/preview", await client.open(SKILL));
  expect(template.helm).toBe("unrendered");
  expect(textOf(template)).toContain("WHEN a pod in {{ .Values.cluster }} restarts\n");
});

test("a crew's preview is its catalog, which any member can ask for", async () => {
  const client = await LanguageClient.start(CREW);
  const catalog = `- pod-doctor: Knows pods and their logs. Tools: pods_log, events_list.\n\nSkills available:
- crash-loop: Diagnose a pod that keeps restarting.\n- disk-full: Free space on a node whose disk is full.\n`;
  expect(textOf(await client.request("adl/preview", await client.open("templates/crew.yaml")))).toBe(catalog);
  expect(textOf(await client.request("adl/preview", { ...(await client.open(SOURCE)), catalog: true }))).toBe(catalog);
});

test("the catalog is that of adl prompt, without the skills that the configuration excludes", async () => {
  const client = await LanguageClient.start({
    "adl.config.json": '{ "crew": "ops", "kubemoot": { "exclude": ["b"] } }',
    "a.adl": "---\ndescription: Read logs.\n---\n\nALWAYS a\n\n\n",
    "b.adl": "---\ndescription: Free disks.\n---\nALWAYS b\n",
    "pdf/SKILL.md": "---\nname: pdf\ndescription: Read PDF files.\n---\nRead it.\n",
  });
  const shown = async (path, catalog) =>
    textOf(await client.request("adl/preview", { ...(await client.open(path)), catalog }));
  const printed = (...args) => adl(client.folder, ["prompt", ...args]).stdout;
  expect(await shown("a.adl", true)).toBe(printed("--catalog"));
  expect(await shown("a.adl", true)).not.toContain("Free disks");
  expect(await shown("a.adl")).toBe(printed("--skill", "a"));
  expect(await shown("pdf/SKILL.md")).toBe(printed("--skill", "pdf"));
});

test("the preview says what its text lacks", async () => {
  const client = await LanguageClient.start({
    ...CREW,
    [AGENT]: CREW[AGENT].replace("crew: ops", "crew: {{ .Values.crew }}"),
  });
  const at = await client.open(SOURCE, CREW[SOURCE].replace("limits", "absent"));
  expect((await client.request("adl/preview", at)).notes).toEqual([expect.stringMatching(/absent\.adl.* is broken/)]);
  expect(await client.request("adl/preview", { ...at, catalog: true })).toMatchObject({
    helm: "unrendered",
    notes: [expect.stringMatching(/left out: pod-doctor/)],
  });
});

test("the crew's rows lead to agents, their modules in order, their tools, and skills", async () => {
  const client = await LanguageClient.start({
    ...CREW,
    [AGENT]: CREW[AGENT].replace("- read-only", "- read-only\n    - absent"),
  });
  const under = (row) => client.request("adl/crewRows", { parent: row?.id });
  const shown = (rows) =>
    rows.map(
      ({ kind, detail, location }) => `${kind} ${client.describe(location)}: ${detail.replace(/\d+ tok/, "N tok")}`,
    );
  const crews = await under();
  expect(shown(crews)).toEqual(["crew templates/crew.yaml:4 ops: unrendered · 1 agent, 2 skills"]);
  const members = await under(crews[0]);
  expect(shown([...members, ...(await under(members[0]))])).toEqual([
    `agent ${AGENT}:4 pod-doctor: N tokens`,
    `skill ${SKILL}:4 crash-loop: depends on a value · about N tokens`,
    `skill ${SOURCE}:1 ---: N tokens`,
    `module ${MODULES}:4 house-style: N tokens`,
    `module ${MODULES}:16 read-only: N tokens`,
    `missing ${AGENT}:12 absent: not in this project`,
    `tool ${AGENT}:15 pods_log: kubernetes`,
    `tool ${AGENT}:16 events_list: kubernetes`,
  ]);
});

/** Every row under one, as `label: detail`, without the counts of tokens. */
async function rowsUnder(client, parent?) {
  const rows = [];
  for (const { id, label, detail, hasChildren } of await client.request("adl/crewRows", { parent }))
    rows.push(`${label}: ${detail.replace(/\d+ tok/, "N tok")}`, ...(hasChildren ? await rowsUnder(client, id) : []));
  return rows;
}

test("unrendered, a crew that a value also names is one row, and what a value decides is marked", async () => {
  const optional = (line) => `{{- if .Values.on }}\n${line}\n{{- end }}`;
  const client = await LanguageClient.start({
    ...CREW,
    "templates/crew.yaml": CREW["templates/crew.yaml"].replaceAll("ops", "{{ .Values.crew }}"),
    [SKILL]: `${optional(manifest("Skill", "a", "  description: Logs.\n  content: |\n    NEVER guess").replace("ops", "{{ .Values.crew }}"))}\n`,
    [AGENT]: CREW[AGENT].replace(/.*events_list/, optional),
    [MODULES]: CREW[MODULES].replace(/.*NEVER change.*/, optional),
  });
  expect(await rowsUnder(client)).toEqual([
    "ops: unrendered · 1 agent, 2 skills",
    "pod-doctor: depends on a value · about N tokens",
    "house-style: N tokens",
    "read-only: depends on a value · about N tokens",
    "pods_log: kubernetes",
    "events_list: depends on a value · kubernetes",
    "disk-full: N tokens",
    "a: depends on a value · N tokens",
  ]);
});

test("rows tell projects apart, list a Kiro agent's tools, and say why an agent cannot be read", async () => {
  const agent = (name) => manifest("Agent", name, "  description: Helps.\n");
  const client = await LanguageClient.start({
    "a/crew/adl.config.json": "{}",
    "a/crew/agents.yaml": `${agent("sound")}---\n${agent("slipped")}  promptRefs: [a\n`,
    "b/crew/adl.config.json": "{}",
    "b/crew/agents.yaml": agent("sound"),
    "c/adl.config.json": "{}",
    "c/.kiro/agents/one.md": '---\ntools: [read, "@git/status"]\nexcludedTools: [shell]\n---\nHelp.',
    "c/.kiro/agents/two.json": '{ "tools": [ }',
  });
  expect(await rowsUnder(client)).toEqual([
    "ops: a/crew · 1 agent",
    expect.stringMatching(/^slipped: cannot be read: ./),
    "sound: N tokens",
    "ops: b/crew · 1 agent",
    "sound: N tokens",
    "c: 2 agents",
    "one: N tokens",
    "read: ",
    "@git/status: ",
    expect.stringMatching(/^two: has an error: ./),
  ]);
});

test("a fragment has no catalog to lead to, and shows its own text where one is asked for", async () => {
  const client = await LanguageClient.start(CREW);
  const preview = async (path, catalog) => client.request("adl/preview", { ...(await client.open(path)), catalog });
  expect([(await preview(SOURCE, false)).otherView, (await preview(SOURCE, true)).otherView]).toEqual([
    "catalog",
    "prompt",
  ]);
  expect(await preview(FRAGMENT, false)).not.toHaveProperty("otherView");
  expect(await preview(FRAGMENT, true)).toEqual(await preview(FRAGMENT, false));
});

test("the agents of other hosts have a preview and a lens too", async () => {
  const kagent = "apiVersion: kagent.dev/v1alpha2\nkind: Agent\nmetadata: { name: a }\nspec:\n  declarative:\n";
  const client = await LanguageClient.start({
    "a.yaml": `${kagent}    systemMessage: Be brief.\n`,
    ".kiro/agents/b.md": "---\nname: b\ndescription: Reviews code.\n---\nBe brief.",
  });
  for (const path of ["a.yaml", ".kiro/agents/b.md"]) {
    const at = await client.open(path);
    expect(textOf(await client.request("adl/preview", at))).toBe("Be brief.");
    expect((await client.request("codeLens", at))[0].command.title).toBe("3 tokens in the system prompt");
  }
});

test("rendering without Helm says what is missing, and the preview goes on", async () => {
  const client = await LanguageClient.start(CREW, { env: { PATH: "" } });
  const at = await client.open(SKILL);
  await expect(client.request("adl/render", at)).rejects.toThrow(/Helm is not on the PATH. Install it \(https:/);
  expect((await client.request("adl/preview", at)).helm).toBe("unrendered");
});

function helmThat(script) {
  const folder = folderWith({ helm: `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, "helm"), 0o755);
  return { folder, env: { PATH: `${folder}:/usr/bin:/bin` } };
}

test("a Helm that fails is explained with the setting that gives it values", async () => {
  const client = await LanguageClient.start(CREW, helmThat("echo cluster is required >&2; exit 1"));
  await expect(client.request("adl/render", await client.open("values.yaml"))).rejects.toThrow(
    /helm\.values in adl\.config\.json\.\n\ncluster is required$/,
  );
});

test("a Helm that hangs is ended when the request is cancelled", async () => {
  const helm = helmThat('d=$(dirname "$0"); echo $$ >"$d/new"; mv "$d/new" "$d/pid"; exec sleep 100');
  const client = await LanguageClient.start(CREW, helm);
  const source = new CancellationTokenSource();
  const rendering = client.connection.sendRequest("adl/render", await client.open(SKILL), source.token);
  await expect.poll(() => existsSync(join(helm.folder, "pid")), { timeout: 20_000 }).toBe(true);
  source.cancel();
  await expect(rendering).rejects.toThrow(/cancelled/);
  const pid = Number(readFileSync(join(helm.folder, "pid"), "utf8"));
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 20_000);
});

test("in a long file the later lenses get their titles on request", async () => {
  const many = Array.from({ length: 30 }, (_, at) => CREW[SKILL].replace("crash-loop", `skill-${at}`)).join("---\n");
  const client = await LanguageClient.start({ ...CREW, [SKILL]: many });
  const lenses = await client.request("codeLens", await client.open(SKILL));
  expect(lenses[0].command.title).toMatch(/^about \d+ tokens when selected, unrendered with every branch$/);
  expect(lenses[29].command).toBeUndefined();
  expect((await client.request("codeLens/resolve", lenses[29])).command.title).toBe(lenses[0].command.title);
});

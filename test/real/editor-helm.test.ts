import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, folderWith } from "../support/adl.ts";
import { AGENT, CREW, MODULES, SKILL } from "../../packages/lsp/test/editor-crew.ts";
import { LanguageClient } from "../../packages/lsp/test/language-client.ts";
import { eventually } from "./code-server.ts";
import { CORPUS, helmBin, withPath } from "./programs.ts";

const textOf = ({ parts }) => parts.map(({ text }) => text).join("");

test("after a render the preview is what adl prompt prints, whenever the chart is saved", async () => {
  const env = withPath(helmBin());
  const modules = CREW[MODULES].replace("the cluster", "{{ .Values.cluster | upper }}");
  const off = `{{- if .Values.extra }}\n${CREW[SKILL].replace("crash-loop", "extra")}{{- end }}\n`;
  const client = await LanguageClient.start({ ...CREW, [MODULES]: modules, "templates/off.yaml": off }, { env });
  const printed = (...args) => adl(client.folder, ["prompt", ...args], { env }).stdout;
  const preview = async (path) => client.request("adl/preview", await client.open(path));
  const render = () => client.request("adl/render", { textDocument: { uri: client.uriOf(AGENT) } });

  await render();
  const agent = await preview(AGENT);
  expect([agent.helm, textOf(agent)]).toEqual(["rendered", printed("--agent", "pod-doctor")]);
  expect(textOf(agent)).toContain("STAGING");
  expect(client.describe(agent.parts.at(-1).source.location)).toBe(`${MODULES}:16 read-only`);
  await client.report(AGENT, 2);
  expect(textOf(await preview(SKILL))).toBe(printed("--skill", "crash-loop"));
  expect(textOf(await preview("templates/crew.yaml"))).toBe(printed("--catalog"));
  expect((await preview("templates/off.yaml")).notes).toEqual(["With these values, Helm does not render this."]);

  await client.open("README.md", "Not saved");
  expect((await preview(AGENT)).helm).toBe("rendered");
  await client.open("values.yaml");
  await client.open("values.yaml", "cluster: live\n");
  expect((await preview(AGENT)).helm).toBe("unrendered");
  await client.write({ "values.yaml": "cluster: live\n" });
  await eventually(async () => textOf(await preview(AGENT))).toContain("LIVE");

  await client.close("values.yaml");
  await client.write({ "values.yaml": "cluster: [\n" });
  await eventually(async () => (await preview(AGENT)).helm).toBe("unrendered");
  await expect(render()).rejects.toThrow(/Helm cannot render this chart[^]*helm\.values/);
});

test.skipIf(!CORPUS)("a real chart is one row, whose rendered counts and lenses are those of adl stats", async () => {
  const [folder, env] = [folderWith(), withPath(helmBin())];
  cpSync(join(CORPUS, "homelab-pilot-crew"), folder, { recursive: true });
  const client = await LanguageClient.start(folder, { env });
  const under = (row?) => client.request("adl/crewRows", { parent: row?.id });
  expect(await under()).toMatchObject([{ detail: expect.stringMatching(/^unrendered/) }]);
  const at = await client.open("templates/agent-k8s-helm.yaml");
  await client.request("adl/render", at);

  const [{ agents }] = JSON.parse(adl(folder, ["stats", "--format", "json"], { env }).stdout).crews;
  const counted = agents.map(({ name, tokens }) => [name, `${tokens.toLocaleString("en-US")} tokens`]);
  const rows = await under((await under())[0]);
  expect(rows.map(({ label, detail }) => [label, detail])).toEqual(counted);
  const agent = rows.find(({ label }) => label === "k8s-helm");
  expect((await under(agent)).map(({ label }) => label)).not.toContain("helm_uninstall");
  expect((await client.request("codeLens", at))[0].command.title).toBe(`${agent.detail} in the system prompt`);
});

test("lines of a template go to a file of the chart with the same bytes, and to a skill with their actions", async () => {
  const env = withPath(helmBin());
  const rules = [
    "NEVER change the cluster",
    "",
    "NEVER guess",
    "",
    "WHEN a THEN",
    "  NEVER swear",
    "{{- if .Values.cluster }}",
    "ALWAYS name {{ .Values.cluster }}",
    "{{- end }}",
    "NEVER shout",
  ];
  const modules = CREW[MODULES].replace(rules[0], rules.join("\n    ").replace(/ +$/gm, ""));
  const client = await LanguageClient.start({ ...CREW, [MODULES]: modules }, { env });
  const printed = (...args) => adl(client.folder, ["prompt", ...args], { env }).stdout;
  const refactor = async (kind, first, last, ...answers) => {
    const { position: start, textDocument } = await client.at(MODULES, `‸${first}`);
    const range = { start, end: (await client.at(MODULES, `${last}‸`)).position };
    await client.save((await client.request("adl/refactor", { textDocument, range, kind, answers })).edit);
  };
  const before = printed("--agent", "pod-doctor");
  await refactor("refactor.extract.fragment", "NEVER guess", "NEVER swear", "middle");
  await refactor("refactor.extract.fragment", "NEVER change", "the cluster", "first");
  await refactor("refactor.extract.fragment", "NEVER shout", "NEVER shout", "last");
  expect(client.textOf(MODULES)).not.toContain("NEVER");
  expect(printed("--agent", "pod-doctor")).toBe(before);
  await refactor("refactor.move.skill", "{{- if", "name {{", "naming", "Name the cluster.");
  expect(printed("--agent", "pod-doctor")).toBe(before.replace("ALWAYS name staging\n", ""));
  expect(printed("--skill", "naming")).toContain("---\nALWAYS name staging\n");
});

test("each of two skills whose names Helm decides previews as itself", async () => {
  const [first, second] = ["a", "b"].map((name) =>
    CREW[SKILL].replace("name: crash-loop", `name: {{ .Values.${name} }}`),
  );
  for (const other of [second, second.replace("NEVER", "ALWAYS")]) {
    const files = { ...CREW, "values.yaml": "a: one\nb: two\n", [SKILL]: `${first}---\n${other}` };
    const client = await LanguageClient.start(files, { env: withPath(helmBin()) });
    await client.request("adl/render", await client.open("values.yaml"));
    const { textDocument } = await client.open(SKILL);
    const titleAt = async (line) =>
      (await client.request("adl/preview", { textDocument, position: { line, character: 0 } })).title;
    expect([await titleAt(3), await titleAt(20)]).toEqual(["skill one", "skill two"]);
  }
});

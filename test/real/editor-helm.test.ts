import { expect, test } from "vitest";
import { adl } from "../support/adl.ts";
import { AGENT, CREW, MODULES, SKILL } from "../../packages/lsp/test/editor-crew.ts";
import { LanguageClient } from "../../packages/lsp/test/language-client.ts";
import { helmBin, withPath } from "./programs.ts";

const textOf = ({ parts }) => parts.map(({ text }) => text).join("");

test("after a render the preview is what adl prompt prints, until the next edit", async () => {
  const env = withPath(helmBin());
  const modules = CREW[MODULES].replace("the cluster", "{{ .Values.cluster | upper }}");
  const off = `{{- if .Values.extra }}\n${CREW[SKILL].replace("crash-loop", "extra")}{{- end }}\n`;
  const client = await LanguageClient.start({ ...CREW, [MODULES]: modules, "templates/off.yaml": off }, { env });
  const printed = (...args) => adl(client.folder, ["prompt", ...args], { env }).stdout;
  const preview = async (path, more = {}) => client.request("adl/preview", { ...(await client.open(path)), ...more });

  const agent = await preview(AGENT, { render: true });
  expect([agent.helm, textOf(agent)]).toEqual(["rendered", printed("--agent", "pod-doctor")]);
  expect(textOf(agent)).toContain("STAGING");
  expect(client.describe(agent.parts.at(-1).source.location)).toBe(`${MODULES}:16 read-only`);
  await client.report(AGENT, 2);
  expect(textOf(await preview(SKILL))).toBe(printed("--skill", "crash-loop"));
  expect(textOf(await preview("templates/crew.yaml"))).toBe(printed("--catalog"));
  expect((await preview("templates/off.yaml")).notes).toEqual(["With these values, Helm does not render this."]);
  expect((await preview(AGENT)).helm).toBe("unrendered");

  await client.write({ "values.yaml": "cluster: [\n" });
  await expect(preview(AGENT, { render: true })).rejects.toThrow(/Helm cannot render this chart[^]*helm\.values/);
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

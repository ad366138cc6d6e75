import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl } from "../../../test/support/adl.ts";
import { AGENT, CREW, manifest, SCENARIO, SKILL, SOURCE } from "./editor-crew.ts";
import { LanguageClient } from "./language-client.ts";

async function actionsAt(client, path, marked, only?) {
  const { textDocument, position } = await client.open(path, marked);
  const params = { textDocument, range: { start: position, end: position }, context: { diagnostics: [], only } };
  const actions = (await client.request("codeAction", params)).filter(({ kind }) => !kind.startsWith("refactor"));
  return actions.map((action) => ({ ...action, text: client.applied(path, action.edit.changes[textDocument.uri]) }));
}

test.each(["", "\uFEFF"])("a quick fix repairs the mistake (mark: %j)", async (mark) => {
  const client = await LanguageClient.start(CREW);
  expect((await actionsAt(client, SKILL, CREW[SKILL].replace("NEVER", "NE‸VR")))[0].text).toBe(CREW[SKILL]);
  expect((await actionsAt(client, "a.adl", `${mark}NE‸VR guess\n`))[0].text).toBe(`${mark}NEVER guess\n`);
});

test("the likely places for a missing THEN come before the ways to ignore it", async () => {
  const client = await LanguageClient.start(CREW);
  const withRule = (rule: string) => CREW[SKILL].replace(/NEVER.*/, rule);
  const actions = await actionsAt(client, SKILL, withRule("WH‸EN it is full, or nearly so, say so"), ["quickfix"]);
  expect(actions.map(({ title }) => title.split(" ")[0])).toEqual(["Put", "Ignore", "Ignore"]);
  const [first, second] = await actionsAt(client, SKILL, withRule("WH‸EN asked, read it, say so"), ["quickfix"]);
  expect([first.text, second.text]).toEqual(
    ["WHEN asked THEN read it, say so", "WHEN asked, read it THEN say so"].map(withRule),
  );
});

test("the first action for a missing THEN adds one, from anywhere on its line", async () => {
  const client = await LanguageClient.start({});
  const [first] = await actionsAt(client, "a.adl", "WHEN a pod is Pending read its events‸\n");
  expect(first.text).toBe("WHEN a pod is Pending THEN read its events\n");
});

test("fix-all and formatting do what the commands do", async () => {
  const messy = CREW[SKILL].replace("NEVER", "NEVEr").replace("DEFINE CONST", "DEFINE   CONST").replace("WHEN", "WHEn");
  const client = await LanguageClient.start({ ...CREW, [SKILL]: messy });
  const onDisk = () => readFileSync(join(client.folder, SKILL), "utf8");
  const before = await client.problems();
  const [all, ...others] = await actionsAt(client, SKILL, messy, ["source.fixAll"]);
  expect(others).toEqual([]);
  expect(await client.problems()).toEqual(before);
  adl(client.folder, ["check", "--fix"]);
  expect(all.text).toBe(onDisk());
  expect(all.text).not.toBe(messy);

  const formatted = client.applied(SKILL, await client.request("formatting", await client.open(SKILL, all.text)));
  adl(client.folder, ["fmt"]);
  expect(formatted).toBe(onDisk());
  expect(formatted).not.toBe(all.text);
});

test("each way to ignore a finding silences it, and nothing of it reaches the model", async () => {
  const client = await LanguageClient.start(CREW);
  const skill = CREW[SKILL].replace("NEVER", "NE‸VR");
  for (const [path, marked, count] of [
    [SKILL, skill, 2],
    [SKILL, skill.replaceAll("\n", "\r\n"), 2],
    [SKILL, `{{- if true }}\n${skill}{{- end }}\n`, 2],
    [AGENT, CREW[AGENT].replace("- read-only", "- read-only\n    - abs‸ent"), 2],
    [SOURCE, `${CREW[SOURCE]}  WH‸EN it is full say so\n`, 2],
    [SOURCE, CREW[SOURCE].replace("---\nDEF", "order: fir‸st\n---\nDEF"), 2],
    [SCENARIO, `${CREW[SCENARIO]}ASSERT(synthesis CONT‸AINS "a" OR "b")\n`, 2],
    ["pdf/SKILL.md", "---\nname: pdf\ndescription: Read PDF files.\n---\nDEFINE COMPONENT pdf\nNE‸VR guess\n", 1],
  ]) {
    const ignores = (await actionsAt(client, path, marked, ["quickfix"])).filter(({ title }) =>
      title.startsWith("Ignore"),
    );
    expect(ignores, marked).toHaveLength(count);
    for (const { text } of ignores) {
      const at = await client.open(path, text);
      expect(await client.problems(), text).toEqual([]);
      expect(JSON.stringify(await client.request("adl/preview", at))).not.toContain("adl-ignore");
    }
    await client.close(path);
  }
});

test.each([
  ["files/rules.txt", "NE‸VR guess\n", '{{ .Files.Get "files/rules.txt" | indent 4 }}'],
  ["templates/_rules.tpl", '{{- define "rules" }}\nNE‸VR guess\n{{- end }}\n', '{{ include "rules" . | indent 4 }}'],
])("no ignore comment is offered in %s, where none would count", async (path, marked, action) => {
  const module = manifest("PromptModule", "rules", `  content: |\n${action}\n`);
  const client = await LanguageClient.start({
    ...CREW,
    "templates/rules.yaml": module,
    [path]: marked.replace("‸", ""),
  });
  expect(await client.problems()).toContainEqual(expect.stringContaining(path));
  const titles = (await actionsAt(client, path, marked, ["quickfix"])).map(({ title }) => title);
  expect(titles).toEqual([expect.stringContaining("NEVER")]);
});

test("a new skill passes the check, and a bad name is explained", async () => {
  const client = await LanguageClient.start(CREW);
  const { path, text } = await client.request("adl/newSkill", { name: "slow-dns" });
  await client.open(path, text);
  expect([path, await client.problems()]).toEqual(["skills/slow-dns.adl", []]);
  expect((await client.request("adl/newSkill", { name: "../x" })).problem).toMatch(/lower-case/);
});

test.each(["'../fragments/limits.adl\"", '../fragments/limits.adl"', '"../fragments/limits.adl'])(
  "INCLUDE %s is blamed on its quotes, and mended",
  async (path) => {
    const client = await LanguageClient.start(CREW);
    const [fix] = await actionsAt(client, SOURCE, CREW[SOURCE].replace(/"\.\..*/, `‸${path}`));
    expect([fix.diagnostics[0].message, fix.text]).toEqual([
      expect.stringMatching(/lacks its \w+ quote/),
      CREW[SOURCE],
    ]);
  },
);

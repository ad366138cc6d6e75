import { expect, test } from "vitest";
import { LanguageClient } from "./language-client.ts";

const SKILL = "---\nname: s\ndescription: Use when a disk fills up.\n---\nPress on.\n\nSee [care](care.md).\n";
const FILES = { "adl.config.json": "{}", "s/SKILL.md": SKILL, "s/care.md": "Wait for a person.\n" };

test("the client's model reviews, and its finding follows edits until a quick fix dismisses it", async () => {
  const client = await LanguageClient.start(FILES);
  client.connection.onRequest("adl/askModel", ({ text }) => {
    const rules = ["Wait", "Press"].map((word) => new RegExp(`^\\[(\\w+)\\] ${word}`, "m").exec(text)[1]);
    return JSON.stringify({ findings: [{ kind: "conflict", rules, situation: "In doubt.", why: "Both." }] });
  });
  const report = await client.request("adl/review", { root: client.uriOf("."), model: "own", context: 8000 });
  expect([report.newFindings, await client.problems()]).toEqual([1, ["s/care.md:1 model-finding"]]);

  await client.open("s/SKILL.md", SKILL.replace("Press on", "Press on at times"));
  expect(await client.problems()).toEqual([]);
  await client.open("s/SKILL.md", SKILL);
  const { textDocument, position } = await client.open("s/care.md", "# Care\n\nWa‸it for a person.\n");
  expect(await client.problems()).toEqual(["s/care.md:3 model-finding"]);

  const range = { start: position, end: position };
  const actions = await client.request("codeAction", { textDocument, range, context: { diagnostics: [] } });
  expect(actions.map(({ title }) => title)).toEqual(["Dismiss: the model is wrong", "Dismiss: this is intended"]);
  await client.request("workspace/executeCommand", actions[1].command);
  expect(await client.problems()).toEqual([]);
  expect(client.textOf("adl-review.json")).toContain('"dismissed": "this is intended"');
});

import { expect, test } from "vitest";
import { CREW, SKILL } from "./editor-crew.ts";
import { LanguageClient } from "./language-client.ts";

const start = (files) => LanguageClient.start(files, { capabilities: {} });

test("help is plain text", async () => {
  const client = await start(CREW);
  const { contents } = await client.request("hover", await client.at(SKILL, "pods‸_log"));
  expect(contents.kind).toBe("plaintext");
  expect(contents.value).toMatch(/^pods_log\(name: string.*\n\nRead the log of a pod\./);
  const { items } = await client.request("completion", await client.at(SKILL, "call ‸"));
  expect(new Set(items.map(({ documentation }) => documentation.kind))).toEqual(new Set(["plaintext"]));
});

test("a finding's help and its other place are in its message", async () => {
  const client = await start({ "a.adl": "DEFINE CONST MAX AS 1\nDEFINE CONST MAX AS 2\n" });
  await client.diagnostics();
  const found = client.published.get("a.adl").find(({ code }) => code === "duplicate-definition");
  expect(found.message).toMatch(/\na\.adl:1: first defined here\nhelp: rename/);
  expect(Object.keys(found).sort()).toEqual(["code", "message", "range", "severity", "source"]);
});

test("a fix is a command that has the server apply its edit", async () => {
  const client = await start({});
  expect(client.capabilities).toMatchObject({ renameProvider: true, codeActionProvider: true });
  const { textDocument, position } = await client.open("a.adl", "NE‸VR guess\n");
  const range = { start: position, end: position };
  const [fix] = await client.request("codeAction", { textDocument, range, context: { diagnostics: [] } });
  let text;
  client.connection.onRequest("workspace/applyEdit", ({ edit }) => {
    text = client.applied("a.adl", edit.changes[textDocument.uri]);
    return { applied: true };
  });
  await client.request("workspace/executeCommand", fix);
  expect(text).toBe("NEVER guess\n");
});

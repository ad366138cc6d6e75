import { expect, test } from "vitest";
import { AGENT, CREW, FRAGMENT, MODULES, SCENARIO, SKILL, SOURCE } from "./editor-crew.ts";
import { LanguageClient } from "./language-client.ts";

test("hover explains what is under the cursor", async () => {
  const client = await LanguageClient.start(CREW);
  for (const [path, marked, expected] of [
    [SKILL, "NEV‸ER", "Forbids"],
    [SKILL, "TH‸EN", "WHEN condition THEN action"],
    [SKILL, "pods‸_log", "pods_log(name: string, tail?: integer"],
    [SKILL, "ta‸il=", "How many lines"],
    [SKILL, "=LOG‸_LINES", "DEFINE CONST LOG_LINES AS 200"],
    [SKILL, "desc‸ription", "The coordinator sees only this"],
    [SOURCE, "DISK‸_LIMIT", "AS 90"],
    [MODULES, "name: house‸-style", "Loaded by pod-doctor."],
    [AGENT, "- read‸-only", "NEVER change the cluster"],
    [AGENT, "pod‸-doctor", "in this order: house-style, read-only"],
    [SCENARIO, "synthesis CON‸TAINS", 'The runner checks that the synthesis contains "memory"'],
  ]) {
    expect
      .soft((await client.request("hover", await client.at(path, marked)))?.contents.value, marked)
      .toContain(expected);
  }
});

test("hover shows other people's text as text, and no secret", async () => {
  const token = `ghp_${"k7Qw2z".repeat(6)}`;
  const client = await LanguageClient.start({
    ...CREW,
    "tools.json": CREW["tools.json"].replace("Read the log", "![x](http://127.0.0.1/x) <b>"),
    [FRAGMENT]: `DEFINE CONST DISK_LIMIT AS "${token}"\n`,
  });
  const hover = async (path, marked) => (await client.request("hover", await client.at(path, marked))).contents.value;
  expect(await hover(SKILL, "pods‸_log")).toContain(String.raw`\!\[x\](http\://127.0.0.1/x) \<b\>`);
  expect(await hover(SOURCE, "DISK‸_LIMIT")).not.toContain(token);
});

test("definitions and references cross files", async () => {
  const client = await LanguageClient.start(CREW);
  const find = async (method, path, marked) => {
    const params = { ...(await client.at(path, marked)), context: { includeDeclaration: false } };
    return (await client.request(method, params))?.map((location) => client.describe(location));
  };
  expect(await find("definition", AGENT, "- read‸-only")).toEqual([`${MODULES}:16 read-only`]);
  expect(await find("definition", AGENT, "crew: o‸ps")).toEqual(["templates/crew.yaml:4 ops"]);
  expect(await find("definition", MODULES, "follow answer‸-format")).toEqual([`${MODULES}:10 answer-format`]);
  expect(await find("definition", SOURCE, "DISK‸_LIMIT")).toEqual([`${FRAGMENT}:1 DISK_LIMIT`]);
  expect(await find("definition", SOURCE, "lim‸its.adl")).toEqual([`${FRAGMENT}:1`]);
  expect(await find("definition", SKILL, "pods‸_log")).toEqual(["tools.json:4 pods_log"]);
  expect(await find("definition", SCENARIO, "within MAX‸_DURATION")).toEqual([`${SCENARIO}:3 MAX_DURATION`]);
  expect(await find("definition", SKILL, "del‸ete")).toBeUndefined();
  expect(await find("references", MODULES, "name: read‸-only")).toEqual([`${AGENT}:11 read-only`]);
  expect(await find("references", FRAGMENT, "DISK‸_LIMIT")).toEqual([`${SOURCE}:6 DISK_LIMIT`]);
  expect(await find("references", AGENT, "pods‸_log")).toEqual([`${AGENT}:14 pods_log`, `${SKILL}:14 pods_log`]);
});

test.each([
  [AGENT, "- read‸-only", "read-only", "hands-off", [AGENT, MODULES]],
  [MODULES, "COMPONENT answer‸-format", "answer-format", "reply-shape", [MODULES]],
  [SOURCE, "DISK‸_LIMIT", "DISK_LIMIT", "FULL_AT", [FRAGMENT, SOURCE]],
  [SKILL, "CONST LOG‸_LINES", "LOG_LINES", "TAIL", [SKILL]],
])("rename from %s at %s changes every use", async (path, marked, old, newName, changed) => {
  const client = await LanguageClient.start(CREW);
  const at = await client.at(path, marked);
  expect((await client.request("prepareRename", at)).placeholder).toBe(old);
  const { changes } = await client.request("rename", { ...at, newName });
  expect(
    Object.keys(changes)
      .map((uri) => client.pathOf(uri))
      .sort(),
  ).toEqual(changed);
  for (const file of changed)
    expect(client.applied(file, changes[client.uriOf(file)])).toBe(CREW[file].replaceAll(old, newName));
});

test("rename leaves English alone", async () => {
  const client = await LanguageClient.start({});
  const at = await client.open("a.adl", "DEFINE COMPONENT tri‸age\nALWAYS triage first\n");
  const { changes } = await client.request("rename", { ...at, newName: "sorting" });
  expect(client.applied("a.adl", changes[at.textDocument.uri])).toBe("DEFINE COMPONENT sorting\nALWAYS triage first\n");
});

test("a module that its file names is renamed by moving the file, or else by naming it", async () => {
  const source = "---\nkind: module\n---\nALWAYS be brief\n";
  const files = { ...CREW, "modules/brief.adl": source, [AGENT]: CREW[AGENT].replace("read-only", "brief") };
  const renameIn = async (client) =>
    client.request("rename", { ...(await client.at(AGENT, "- bri‸ef")), newName: "terse" });
  const client = await LanguageClient.start(files);
  const { contents } = await client.request("hover", await client.open("modules/brief.adl"));
  expect(contents.value).toContain("Loaded by pod-doctor.");
  expect((await renameIn(client)).documentChanges.at(-1)).toEqual({
    kind: "rename",
    oldUri: client.uriOf("modules/brief.adl"),
    newUri: client.uriOf("modules/terse.adl"),
  });
  const { changes } = await renameIn(await LanguageClient.start(client.folder, { capabilities: {} }));
  expect(client.applied("modules/brief.adl", changes[client.uriOf("modules/brief.adl")])).toBe(
    source.replace("\n", "\nname: terse\n"),
  );
});

test("a rename that would break something is refused", async () => {
  const client = await LanguageClient.start(CREW);
  for (const [path, marked, newName, reason] of [
    [AGENT, "- read‸-only", "house-style", /already exists/],
    [AGENT, "- read‸-only", "Read Only", /lower-case/],
    [SKILL, "pods‸_log", "logs", /named by its server/],
    [SKILL, "CONST LOG‸_LINES", "A B", /letters/],
    [SCENARIO, "QUES‸TION", "ASK", /runner/],
  ]) {
    await expect(client.request("rename", { ...(await client.at(path, marked)), newName })).rejects.toThrow(reason);
  }
});

test("the outline, workspace symbols and folding show the structure", async () => {
  const client = await LanguageClient.start(CREW);
  const at = await client.open(SKILL);
  const names = (symbols) =>
    symbols.map(({ name, children }) => (children.length ? { [name]: names(children) } : name));
  expect(names(await client.request("documentSymbol", at))).toEqual([
    { "crash-loop": [{ "crash-triage": ["LOG_LINES", "WHEN a pod in {{…}} restarts"] }] },
  ]);
  const found = await client.request("workspace/symbol", { query: "cra-" });
  expect(found.map(({ location }) => client.describe(location))).toEqual([
    `${SKILL}:4 crash-loop`,
    `${SKILL}:10 crash-triage`,
  ]);
  const folds = (await client.request("foldingRange", at)).map(
    ({ startLine, endLine }) => `${startLine + 1}-${endLine + 1}`,
  );
  expect(folds).toEqual(["1-15", "3-6", "5-6", "7-15", "9-15", "10-15", "13-14"]);
});

test("semantic tokens classify a source, and leave YAML alone", async () => {
  const client = await LanguageClient.start(CREW);
  const { data } = await client.request("semanticTokens/full", await client.open(SOURCE));
  const { tokenTypes } = client.capabilities.semanticTokensProvider.legend;
  const lines = CREW[SOURCE].split("\n");
  const tokens = [];
  for (let at = 0, line = 0, column = 0; at < data.length; at += 5) {
    line += data[at];
    column = (data[at] > 0 ? 0 : column) + data[at + 1];
    tokens.push(`${tokenTypes[data[at + 3]]} ${lines[line].slice(column, column + data[at + 2])}`);
  }
  expect(tokens).toEqual([
    ...[
      "keyword DEFINE",
      "keyword COMPONENT",
      "namespace disk-triage",
      "keyword INCLUDE",
      "string ../fragments/limits.adl",
    ],
    ...[
      "keyword WHEN",
      "variable DISK_LIMIT",
      "keyword THEN",
      "function events_list",
      "parameter namespace",
      'variable "<ns>"',
    ],
  ]);
  expect(await client.request("semanticTokens/full", await client.open(SKILL))).toBeNull();
});

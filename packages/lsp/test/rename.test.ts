import { expect, test } from "vitest";
import { manifest } from "./editor-crew.ts";
import { CAPABILITIES, CURSOR, LanguageClient } from "./language-client.ts";

const skill = (body, head = "") => `---\ndescription: Diagnose it.\n${head}---\n${body}\n`;
const module = (body) => `---\nkind: module\n---\n${body}\n`;
const agent = (name, refs) => manifest("Agent", name, `  promptRefs: [${refs}]\n`);
const CONFIRMING = {
  ...CAPABILITIES,
  workspace: { workspaceEdit: { documentChanges: true, changeAnnotationSupport: {} } },
};

const unmarked = (text) => text.replace(/[«»‹›‸]/g, "");
const started = (files, capabilities = CAPABILITIES) =>
  LanguageClient.start(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, unmarked(text)])), {
    capabilities,
  });

async function renamed(client, files, newName = "fresh-name") {
  const [path, text] = Object.entries(files).find(([, each]) => each.includes(CURSOR));
  return client.request("rename", { ...(await client.open(path, text.replace(/[«»‹›]/g, ""))), newName });
}

const editsOf = (edit) =>
  edit.changes ??
  Object.fromEntries(
    edit.documentChanges.flatMap(({ textDocument, edits }) => (edits ? [[textDocument.uri, edits]] : [])),
  );

/** «» marks what a rename changes, and ‹› what it asks about. Nothing else may be touched. */
const CASES = {
  "a constant of one of two components": {
    "a.adl": skill(
      "DEFINE COMPONENT a\nDEFINE CONST «MAX_LINES» AS 1\nALWAYS read «MAX_‸LINES»\nDEFINE COMPONENT b\nDEFINE CONST MAX_LINES AS 2\nALWAYS show MAX_LINES",
    ),
  },
  "an outer constant that an inner one hides": {
    "a.adl": skill(
      "DEFINE CONST «M‸AX» AS 1\nDEFINE COMPONENT a\nALWAYS read «MAX»\nDEFINE COMPONENT b\nDEFINE CONST MAX AS 2\nALWAYS show MAX",
    ),
  },
  "a constant outside its scope": {
    "a.adl": skill("DEFINE COMPONENT a\nDEFINE CONST «M‸AX» AS 1\nDEFINE COMPONENT b\nALWAYS show «MAX»"),
    "b.adl": skill("ALWAYS show MAX"),
  },
  "a module's constant, in the skills of its crew": {
    "base.adl": module("DEFINE CONST «LOG_‸LINES» AS 80\nDEFINE COMPONENT a\nDEFINE COMPONENT b"),
    "a.yaml": agent("a", "base"),
    "s.adl": skill("ALWAYS call read_logs(lines=«LOG_LINES»)\nNEVER pass «LOG_LINES»", "crew: ops\n"),
    "other.adl": skill("NEVER pass LOG_LINES", "crew: other\n"),
    "Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n",
    "templates/t.yaml": manifest("Skill", "t", "  content: NEVER pass «LOG_LINES»\n").replace("ops", "{{ .Values.a }}"),
  },
  "a constant, in a file that its template prints": {
    "Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0\n",
    "templates/t.yaml": manifest(
      "PromptModule",
      "t",
      '  content: |\n    DEFINE CONST «MAX_‸TRIES» AS 3\n    {{- .Files.Get "files/a.txt" | nindent 4 }}\n',
    ),
    "files/a.txt": "WHEN the count is above «MAX_TRIES» THEN stop\n",
  },
  "a member, where an order sets it": {
    "a.adl": skill("DEFINE tier AS ONE OF silver, «go‸ld»\nWHEN a year has passed THEN set the tier to «gold»"),
  },
  "a subject, where an order sets it": {
    "a.adl": skill("DEFINE «ti‸er» AS ONE OF silver, gold\nWHEN a year has passed THEN set the «tier» to gold"),
  },
  "an agent that others ask": {
    "a.yaml": agent("«pod-‸doctor»", "role"),
    "role.adl": module(
      "WHEN a THEN ask «pod-doctor»\nWHEN b THEN ask node-doctor and «pod-doctor» about it\nALWAYS send the question to «pod-doctor»\nALWAYS ask ‹pod-doctor› owners",
    ),
  },
  "a constant in code and strings": {
    "a.adl": skill(
      'DEFINE CONST «LI‸MIT» AS 5\nALWAYS run `SELECT 1 ‹LIMIT› 5` or "‹LIMIT› 5" with $‹LIMIT›\nALWAYS call query(rows=«LIMIT», sql="‹LIMIT› 1")\n```\n‹LIMIT›\n```\nNEVER pass «LIMIT».',
    ),
  },
  "a constant of one lower-case word": {
    "a.adl": skill("DEFINE CONST «li‸mit» AS 5\nALWAYS ‹limit› the output with query(rows=«limit»)"),
  },
  "a constant across one prompt": {
    "base.adl": module('DEFINE DOMAIN base\nDEFINE CONST «MAX_WORDS» AS 80\nINCLUDE "f.adl"'),
    "f.adl": "NEVER pass «MAX_‸WORDS» in a table\n",
    "role.adl": module('ALWAYS keep to «MAX_WORDS»\nINCLUDE "g.adl"'),
    "g.adl": "ALWAYS count «MAX_WORDS»\n",
    "other.adl": module("DEFINE CONST MAX_WORDS AS 9\nALWAYS keep to MAX_WORDS"),
    "a.yaml": `${agent("a", "base, role")}---\n${agent("b", "other")}`,
  },
  "two constants that one fragment names": {
    "a.adl": skill('DEFINE CONST «TA‸IL» AS 1\nINCLUDE "f.adl"'),
    "b.adl": skill('DEFINE CONST «TAIL» AS 2\nINCLUDE "f.adl"\nALWAYS show «TAIL»'),
    "f.adl": "ALWAYS read «TAIL» lines\n",
  },
  "a fragment's constant, in the component that includes it": {
    "a.adl": skill(
      'DEFINE COMPONENT a\nINCLUDE "f.adl"\nALWAYS read «TAIL»\nDEFINE COMPONENT b\nDEFINE CONST TAIL AS 2\nALWAYS show TAIL',
    ),
    "f.adl": "DEFINE CONST «TA‸IL» AS 1\n",
  },
  "a declared subject, in modules, fragments and the crew's skills": {
    "base.adl": module("DEFINE «refund amount» AS money in USD\nALWAYS quote the ‹refund amount›"),
    "role.adl": module(
      'WHEN the «Refund amount» is above $5 and below $9 THEN wait\nWHEN the ‹refund› is above $9 THEN ask\nINCLUDE "f.adl"',
    ),
    "f.adl": "WHEN the customer's «refund am‸ount» is above $50 THEN call\n",
    "s.yaml": manifest("Skill", "s", "  content: |\n    WHEN the «refund amount» > $7 THEN stop\n"),
    "other.adl": module("WHEN the refund amount is above $5 THEN wait"),
    "a.yaml": agent("a", "base, role"),
  },
  "a subject of one of two components, and not another with its noun": {
    "a.adl": skill(
      "DEFINE COMPONENT a\nDEFINE «ti‸er» AS ONE OF low, top\nWHEN the «tier» is low THEN wait\nWHEN the storage tier is cold THEN thaw it\nDEFINE COMPONENT b\nDEFINE tier AS ONE OF one, two\nWHEN the tier is two THEN ask",
    ),
  },
  "a subject that nothing declares": {
    "a.adl": skill("WHEN the «bag weight» is over 5 kg THEN tag it\nWHEN the «bag wei‸ght» is over 9 kg THEN lift it"),
  },
  "two subjects that one fragment tests": {
    "a.adl": skill('DEFINE «zo‸ne» AS ONE OF inner, outer\nINCLUDE "f.adl"'),
    "b.adl": skill('DEFINE «zone» AS ONE OF inner, far\nINCLUDE "f.adl"\nWHEN the «zone» is far THEN fly'),
    "f.adl": "WHEN the «zone» is inner THEN walk\n",
  },
  "a member": {
    "base.adl": module("DEFINE tier AS ONE OF bronze, «gold», gold plus\nDEFINE metal AS ONE OF tin, gold"),
    "role.adl": module(
      'WHEN the tier is bronze or «go‸ld» THEN wave\nWHEN the customer is «gold» tier THEN send a ‹gold› card\nWHEN tier = "«gold»" THEN bow\nWHEN the tier is gold plus THEN kneel\nWHEN the metal is gold THEN weigh it',
    ),
    "a.yaml": agent("a", "base, role"),
  },
  "a member of a list constant": {
    "a.adl": skill('DEFINE CONST PLANS AS "«Pl‸us»", "Basic"\nWHEN the plan is "«Plus»" THEN wave'),
  },
  "a scenario's constant": {
    "fitness/a.adl":
      'DEFINE CONST QUESTION AS "Why?"\nDEFINE CONST «SO‸ON» AS 9 seconds\nASSERT(discussion completes with "done" event within «SOON»)\nASSERT(synthesis CONTAINS "‹SOON›")\n',
  },
  "a skill that is named like a namespace": {
    "a.adl": skill("ALWAYS run `kubectl logs -n ‹cert-manager›` first", "name: «cert-‸manager»\n"),
    "b.adl": skill(
      "NEVER delete the ‹cert-manager› namespace\nWHEN it fails THEN use the «cert-manager» skill\nALWAYS follow ‹cert-manager› docs\nFor renewals, follow `«cert-manager»` instead.\nALWAYS read cert-manager-webhook",
    ),
    "c.adl": "---\ndescription: Use the «cert-manager» skill for TLS.\n---\nALWAYS ask\n",
    "adl.config.json": '{\n\t"kiro": { "exclude": ["«cert-manager»"] }, "ignore": ["‹cert-manager›/"] }',
  },
  "the mention under the cursor": {
    "a.adl": skill("ALWAYS ask", "name: «crash-loop»\n"),
    "b.adl": skill("This differs from «crash‸-loop», and ‹crash-loop› from it."),
  },
  "a skill that a question expects": {
    "a.adl": skill("ALWAYS look", "name: «crash-loop»\n"),
    "a.selection.yaml": "questions:\n  - ask: Why?\n    skills: [«crash-‸loop»]\n",
  },
  "a module that shares its name with an agent": {
    "m.yaml": manifest("PromptModule", "«pod-‸doctor»", "  content: ALWAYS defer to pod-doctor\n"),
    "a.yaml": agent("pod-doctor", "«pod-doctor»"),
  },
  "an agent that others defer to": {
    "a.yaml": agent("«pod-‸doctor»", "role"),
    "role.adl": module(
      "WHEN a THEN defer to «pod-doctor» tooler\nWHEN b THEN defer to node-doctor or «pod-doctor»\nALWAYS route to ‹pod-doctor› logs",
    ),
  },
  "a crew, in the configuration too": {
    "crew.yaml": manifest("Crew", "«o‸ps»", "  description: Runs it.\n").replace("crew: ops", "crew: «ops»"),
    "a.adl": skill("ALWAYS ask"),
    "b.adl": skill("ALWAYS ask the «ops» crew", "crew: «ops»\n"),
    "adl.config.json": '{ "crew": "«ops»" }',
  },
};

test.each(Object.entries(CASES))("renaming %s", async (_, files) => {
  const client = await started(files, CONFIRMING);
  const changes = editsOf(await renamed(client, files));
  for (const [path, marked] of Object.entries(files)) {
    const edits = (changes[client.uriOf(path)] ?? []).map(({ range, annotationId }) => ({
      range,
      newText: annotationId ? "?" : "!",
    }));
    expect(client.applied(path, edits), path).toBe(marked.replace(/«.*?»/g, "!").replace(/‹.*?›/g, "?"));
  }
});

test("a client that cannot ask is told of each mention", async () => {
  const files = CASES["the mention under the cursor"];
  const client = await started(files);
  const message = new Promise((resolve) => client.connection.onNotification("window/showMessage", resolve));
  expect((await renamed(client, files)).changes[client.uriOf("b.adl")]).toHaveLength(1);
  expect((await message).message).toMatch(/"crash-loop" was left .*: b\.adl:4$/);
});

test("hover shows the constant of the component that the cursor is in", async () => {
  const client = await started(CASES["a constant of one of two components"]);
  expect((await client.request("hover", await client.at("a.adl", "show MAX‸_LINES"))).contents.value).toContain("AS 2");
});

test("a keyword, and a name that a use would be caught by, are refused", async () => {
  const files = {
    "a.adl": skill("DEFINE CONST M‸AX AS 1\nDEFINE COMPONENT b\nDEFINE CONST TOP AS 2\nALWAYS show MAX"),
  };
  const client = await started(files);
  for (const [name, reason] of [
    ["THEN", /keyword/],
    ["AND", /keyword/],
    ["TOP", /already defined/],
    ["12", /letter/],
  ])
    await expect(renamed(client, files, name)).rejects.toThrow(reason);
});

test.each(["no", "123"])("a module cannot be called %s, which YAML would not read as text", async (name) => {
  const files = { "a.yaml": agent("a", "ba‸se"), "base.adl": module("NEVER guess") };
  await expect(renamed(await started(files), files, name)).rejects.toThrow(/as text/);
});

const MOVABLE = {
  "modules/brief.adl": '---\nki‸nd: module\n---\nINCLUDE "../parts/tone.adl"\n',
  "parts/tone.adl": "ALWAYS be kind\n",
  "a.adl": skill('INCLUDE "modules/brief.adl"'),
  "a.yaml": agent("a", "brief"),
  "pdf/SKILL.md": "---\nname: pdf\ndescription: Read PDF files.\n---\nRead it.\n",
};

const changedLines = (client, edit) =>
  Object.entries(editsOf(edit))
    .filter(([, edits]) => edits[0].newText !== "")
    .map(([uri, edits]) => client.applied(client.pathOf(uri), edits).split("\n")[edits[0].range.start.line].trim())
    .sort();

test("a source is renamed from anywhere in its front matter, with each INCLUDE of it", async () => {
  const client = await started(MOVABLE);
  const edit = await renamed(client, MOVABLE, "terse");
  expect(changedLines(client, edit)).toEqual(['INCLUDE "modules/terse.adl"', "promptRefs: [terse]"]);
  expect(edit.documentChanges.at(-1).newUri).toBe(client.uriOf("modules/terse.adl"));
});

test.each([
  ["modules/brief.adl", "terse.adl", ['INCLUDE "parts/tone.adl"', 'INCLUDE "terse.adl"', "promptRefs: [terse]"]],
  ["parts", "shared/bits", ['INCLUDE "../shared/bits/tone.adl"']],
  ["pdf", "read-pdf", ["name: read-pdf"]],
])("moving %s to %s keeps the references", async (from, to, lines) => {
  const client = await started(MOVABLE);
  const files = [{ oldUri: client.uriOf(from), newUri: client.uriOf(to) }];
  expect(changedLines(client, await client.request("workspace/willRenameFiles", { files }))).toEqual(lines);
});

test("a move keeps the references after the same rename was discarded, and adds nothing to one that was applied", async () => {
  const client = await started(MOVABLE);
  const files = [{ oldUri: client.uriOf("modules/brief.adl"), newUri: client.uriOf("modules/terse.adl") }];
  const edit = await renamed(client, MOVABLE, "terse");
  const beforeMove = () => client.request("workspace/willRenameFiles", { files });
  expect(changedLines(client, await beforeMove())).toEqual(changedLines(client, edit));
  for (const [uri, edits] of Object.entries(editsOf(edit)))
    await client.open(client.pathOf(uri), client.applied(client.pathOf(uri), edits));
  expect(await beforeMove()).toBeNull();
});

test.each([
  ["Rename Both", ["ALWAYS use the fresh-name skill", "DEFINE COMPONENT fresh-name"], "fresh-name.adl"],
  ["Only This", ["DEFINE COMPONENT fresh-name"], undefined],
  [undefined, [], undefined],
])("renaming the component that a skill is named after asks about the skill: %s", async (title, lines, moved) => {
  const files = {
    "crash-loop.adl": skill("DEFINE COMPONENT crash-‸loop"),
    "b.adl": skill("ALWAYS use the crash-loop skill"),
  };
  const client = await started(files, { ...CAPABILITIES, window: { showMessage: {} } });
  client.connection.onRequest(
    "window/showMessageRequest",
    ({ actions }) => actions.find((each) => each.title === title) ?? null,
  );
  const edit = await renamed(client, files);
  expect(changedLines(client, edit)).toEqual(lines);
  expect(edit.documentChanges?.at(-1).newUri).toBe(moved && client.uriOf(moved));
});

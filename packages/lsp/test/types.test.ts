import { expect, test } from "vitest";
import { SymbolKind } from "vscode-languageserver/node";
import { LanguageClient } from "./language-client.ts";

const module = (...rules: string[]) => `---\nkind: module\n---\n${rules.join("\n")}\n`;
const schema = { properties: { status: { enum: ["new", "in transit"] } } };
const FILES = {
  "adl.config.json": '{ "tools": { "shop": "tools.json" } }',
  "tools.json": JSON.stringify([{ name: "order_get", inputSchema: {}, outputSchema: schema }]),
  "terms.adl": module("DEFINE cabin AS ONE OF economy, premium economy", "DEFINE order age AS a duration"),
  "fees.adl": module(
    "WHEN the cost is at most $100 THEN book *it* | them",
    "WHEN the cost is above $200 and at most $500 THEN ask the lead",
    "WHEN the cost is above $500 THEN call the director",
    "WHEN the cabin is economy AND the order is under 2 days old THEN apologise",
    "WHEN the cabin is economy AND the order age is at least 2 days THEN refund half",
    "WHEN the cabin is premium economy AND the order age is under 2 days THEN give a voucher",
    'WHEN the order status is "new" THEN call order_get()',
  ),
  "agent.yaml":
    "{apiVersion: kubemoot.ai/v1alpha1, kind: Agent, metadata: {name: a}, spec: {promptRefs: [terms, fees]}}",
};

test("hover shows a subject's type and uses, and a row's table with its holes", async () => {
  const client = await LanguageClient.start(FILES);
  const hover = async (path, marked) => (await client.request("hover", await client.at(path, marked)))?.contents.value;
  expect(await hover("fees.adl", "co‸st is above $500")).toMatchInlineSnapshot(`
    "**cost**: money in USD

    Inferred from its uses. Tested in 3 rules.

    - line 4: WHEN the cost is at most \\$100
    - line 5: WHEN the cost is above \\$200 and at most \\$500
    - line 6: WHEN the cost is above \\$500"
  `);
  expect(await hover("terms.adl", "order a‸ge")).toMatchInlineSnapshot(`
    "**order age**: a duration

    Given at line 5. Tested in 3 rules.

    - fees.adl:7: WHEN the cabin is economy AND the order is under 2 days old
    - fees.adl:8: WHEN the cabin is economy AND the order age is at least 2 days
    - fees.adl:9: WHEN the cabin is premium economy AND the order age is under 2 days"
  `);
  expect(await hover("fees.adl", "prem‸ium")).toMatchInlineSnapshot(`
    "**premium economy**, a value of cabin: one of economy or premium economy

    Given at terms.adl:4. Tested in 1 rule.

    - line 9: WHEN the cabin is premium economy AND the order age is under 2 days"
  `);
  expect(await hover("fees.adl", "sta‸tus")).toMatchInlineSnapshot(`
    "**status**: one of new or in transit

    From the schema of order\\_get. Tested in 1 rule.

    - line 10: WHEN the order status is "new""
  `);
  expect(await hover("fees.adl", "the le‸ad")).toMatchInlineSnapshot(`
    "| cost&emsp; | outcome |
    |:-|:-|
    | up to \\$100&emsp; | book \\*it\\* \\| them |
    | above \\$100, up to \\$200&emsp; | **NO RULE** |
    | above \\$200, up to \\$500&emsp; | ask the lead |
    | above \\$500&emsp; | call the director |

    - **when:** the cost is above \\$200 and at most \\$500
    - **orders:** ask · the lead"
  `);
  expect(await hover("fees.adl", "vou‸cher")).toMatchInlineSnapshot(`
    "| cabin \\\\ order age&emsp; | below 2 days&emsp; | from 2 days |
    |:-|:-|:-|
    | economy&emsp; | apologise&emsp; | refund half |
    | premium economy&emsp; | give a voucher&emsp; | **NO RULE** |

    - **when:** the cabin is premium economy AND the order age is under 2 days
    - **orders:** give · a voucher"
  `);
});

test("definition and references lead between a declaration and the tests of other modules", async () => {
  const client = await LanguageClient.start(FILES);
  const places = async (method, path, marked) => {
    const params = { ...(await client.at(path, marked)), context: { includeDeclaration: true } };
    return (await client.request(method, params)).map((place) => client.describe(place));
  };
  expect(await places("definition", "fees.adl", "ord‸er is under")).toEqual(["terms.adl:5 order age"]);
  expect(await places("definition", "fees.adl", "premium eco‸nomy")).toEqual(["terms.adl:4 premium economy"]);
  expect(await places("definition", "fees.adl", '"ne‸w"')).toEqual(["tools.json:1 order_get"]);
  expect(await places("references", "terms.adl", "OF eco‸nomy")).toEqual([
    "terms.adl:4 economy",
    "fees.adl:7 economy",
    "fees.adl:8 economy",
  ]);
  expect(await places("references", "fees.adl", "co‸st")).toEqual([4, 5, 6].map((line) => `fees.adl:${line} cost`));
});

test("completion offers the members of the subject's list", async () => {
  const client = await LanguageClient.start(FILES);
  for (const [line, results] of Object.entries({
    "WHEN the cabin is ‸": ["WHEN the cabin is economy", "WHEN the cabin is premium economy"],
    "WHEN the passenger's cabin is not economy or premium ec‸ THEN a": [
      "WHEN the passenger's cabin is not economy or economy THEN a",
      "WHEN the passenger's cabin is not economy or premium economy THEN a",
    ],
    "ALWAYS set the status to ‸": ['ALWAYS set the status to "new"', 'ALWAYS set the status to "in transit"'],
    'WHEN a AND order_status == "‸old"': [
      'WHEN a AND order_status == "new"',
      'WHEN a AND order_status == "in transit"',
    ],
  })) {
    const params = await client.open("fees.adl", `${FILES["fees.adl"]}${line}`);
    const { items } = await client.request("completion", { ...params, isAskedFor: true });
    expect(items.map(({ textEdit }) => client.applied("fees.adl", [textEdit]).split("\n").at(-1))).toEqual(results);
    expect((await client.request("completion", { ...params, isAskedFor: false })).items).toEqual([]);
  }
});

test("rename refuses what a schema names, a name that is taken, and one that would split a condition", async () => {
  const client = await LanguageClient.start(FILES);
  for (const [marked, newName, reason] of [
    ['"ne‸w"', "fresh", /schema of order_get/],
    ["is eco‸nomy", "Premium Economy", /already in use/],
    ["ca‸bin", "cost", /already in use/],
    ["ca‸bin", "seat or bed", /"or" would change/],
    ["is eco‸nomy", "a, b", /A name is/],
  ])
    await expect(client.request("rename", { ...(await client.at("fees.adl", marked)), newName })).rejects.toThrow(
      reason,
    );
});

test("a declaration is a type in the outline and among the semantic tokens", async () => {
  const client = await LanguageClient.start(FILES);
  const params = await client.open("terms.adl");
  const [{ children }] = await client.request("documentSymbol", params);
  expect(children[1]).toMatchObject({ name: "order age", detail: "a duration", kind: SymbolKind.TypeParameter });
  const { data } = await client.request("semanticTokens/full", params);
  const { tokenTypes } = client.capabilities.semanticTokensProvider.legend;
  expect([3, 8, 13].map((at) => tokenTypes[data[at]])).toEqual(["keyword", "type", "keyword"]);
});

test("completion of a subject takes the place of the words that are typed of it", async () => {
  const client = await LanguageClient.start(FILES);
  const at = await client.open("fees.adl", module("WHEN the order a‸"));
  const { items } = await client.request("completion", { ...at, isAskedFor: true });
  const { textEdit } = items.find(({ label }) => label === "order age");
  expect(textEdit.range.start.character).toBe("WHEN the ".length);
});

import { expect, test } from "vitest";
import { LanguageClient } from "./language-client.ts";

const module = (...rules: string[]) => `---\nkind: module\n---\n${rules.join("\n")}\n`;
const FILES = {
  "adl.config.json": "{}",
  "safety.adl": module("NEVER delete logs", "NEVER drain a node unless it is empty"),
  "disks.adl": module(
    "Disks fill up slowly.",
    "DEFINE COMPONENT disks",
    "WHEN disk usage > 80% AND the node is not cordoned THEN remove the oldest logs",
    "WHEN the kernel is old THEN drain the node",
    "ASSERT the owner is known",
  ),
  "agent.yaml":
    "{apiVersion: kubemoot.ai/v1alpha1, kind: Agent, metadata: {name: a}, spec: {promptRefs: [safety, disks]}}",
};

test("hover on a rule shows how it was read, and what it is related to", async () => {
  const client = await LanguageClient.start(FILES);
  const hover = async (path, marked) => (await client.request("hover", await client.at(path, marked)))?.contents.value;
  expect(await hover("disks.adl", "cord‸oned")).toMatchInlineSnapshot(`
    "- **when:** disk usage \\> 80% AND the node is not cordoned
    - **orders:** remove · the oldest logs

    Related rules:

    - Is forbidden by "NEVER delete logs" (safety.adl:4): "remove" is read as "delete""
  `);
  expect(await hover("safety.adl", "del‸ete")).toMatchInlineSnapshot(`
    "- **forbids:** delete · logs

    Related rules:

    - Forbids "WHEN disk usage \\> 80% AND the node is not cordoned THEN remove the oldest logs" (disks.adl:6): "remove" is read as "delete""
  `);
  expect(await hover("safety.adl", "dra‸in")).toMatchInlineSnapshot(`
    "- **forbids:** drain · a node
    - **exception:** unless it is empty"
  `);
  expect(await hover("disks.adl", "own‸er")).toBe("- **states:** the owner is known");
  expect(await hover("disks.adl", "slo‸wly")).toBeUndefined();
});

// The A2A project's own client judges the card.

import { text } from "node:stream/consumers";
import { AgentCard } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { expect, test } from "vitest";
import { built, exampleWith, read } from "./support/builds.ts";
import { listen } from "./support/http.ts";

test("it finds the card, keeps every field, and calls the crew where the card says", async () => {
  const calls: object[] = [];
  const origin = await listen(async (request, response) => {
    response.setHeader("content-type", "application/json");
    if (request.url === "/.well-known/agent-card.json") return response.end(card);
    const { id, method } = JSON.parse(await text(request));
    calls.push({ path: request.url, method, version: request.headers["a2a-version"] });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: { id: "task-1" } }));
  }, "");
  const a2a = {
    url: `${origin}/\${crew}`,
    version: "2.1",
    provider: { organization: "Ops", url: "https://example.com" },
    documentationUrl: "https://example.com/docs",
    iconUrl: "https://example.com/icon.png",
  };
  const cwd = exampleWith({}, { a2a });
  built(cwd, ["--target", "a2a", "-o", "out"]);
  const card = read(cwd, "out/on-call/agent-card.json");

  const client = await new ClientFactory().createFromUrl(origin);
  expect(AgentCard.toJSON(AgentCard.fromJSON(await client.getAgentCard()))).toEqual(JSON.parse(card));
  expect(await client.getTask({ id: "task-1" })).toMatchObject({ id: "task-1" });
  expect(calls).toEqual([{ path: "/on-call", method: "GetTask", version: "1.0" }]);
});

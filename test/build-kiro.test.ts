import { load } from "js-yaml";
import { expect, test } from "vitest";
import { findings } from "./support/adl.ts";
import { built, exampleWith, read } from "./support/builds.ts";

test("a server keeps its timeouts, and the agents pass Kiro's checks", () => {
  const cluster = { url: "https://cluster.example.com/mcp", timeout: 5000, requestTimeout: 300_000 };
  const cwd = exampleWith({}, { kiro: { servers: { cluster } } });
  built(cwd, ["--target", "kiro", "-o", "out"]);
  const agent = load(read(cwd, "out/.kiro/agents/cluster-inspector.md").split(/^---$/m)[1]);
  expect(agent.mcpServers).toEqual({ cluster });
  expect(findings(cwd, "out/.kiro")).toEqual([]);
});

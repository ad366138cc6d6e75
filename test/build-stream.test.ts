import { loadAll } from "js-yaml";
import { expect, test } from "vitest";
import { adl, folderWith, writeFiles, type Files } from "./support/adl.ts";
import { built, documentsIn, exampleWith, manifest, treeOf } from "./support/builds.ts";

const NO_LABEL = { labels: {} };
const crew = (name: string, metadata: object = {}) =>
  `${manifest("Crew", name, {}, { ...NO_LABEL, ...metadata })}---\n` +
  manifest("Skill", `${name}-events`, {}, { labels: { "kubemoot.ai/crew": name }, ...metadata });
const server = (name: string, spec: object = {}, metadata: object = {}) =>
  manifest("MCPServer", name, { image: "example/mcp:1", ...spec }, { ...NO_LABEL, ...metadata });

const stream = (files: Files, ...args: string[]) => adl(folderWith(files), ["build", "-o", "-", ...args]);

/** As `kind namespace/name`. */
function streamed(files: Files, ...args: string[]) {
  const { status, stdout, stderr } = stream(files, ...args);
  expect(status, stderr).toBe(0);
  return loadAll(stdout).map(({ kind, metadata }) => `${kind} ${metadata.namespace ?? ""}/${metadata.name}`);
}

test("the stream has the crew's models and servers as written, but no Secret and nothing of another host", () => {
  const files = {
    "crew.yaml": crew("ops"),
    "model.yaml": manifest("Model", "small", { model: "qwen3:8b" }),
    "server.yaml": server("cluster", { args: ["--read-only"] }, { namespace: "tools" }),
    "secret.yaml": "apiVersion: v1\nkind: Secret\nmetadata: { name: keys }\n",
    "kagent.yaml":
      "apiVersion: kagent.dev/v1alpha2\nkind: ModelConfig\nmetadata: { name: large }\nspec: { model: a }\n",
  };
  expect(streamed(files, "-n", "agents")).toEqual([
    "Crew agents/ops",
    "Model agents/small",
    "MCPServer tools/cluster",
    "Skill agents/ops-events",
  ]);
  expect(loadAll(stream(files).stdout)[2].spec).toEqual({ image: "example/mcp:1", args: ["--read-only"] });
});

test("a server goes with the nearest crews, and is printed once", () => {
  const files = {
    "a/crew.yaml": crew("a"),
    "b/crew.yaml": crew("b"),
    "b/own.yaml": server("own"),
    "all.yaml": server("all"),
  };
  const servers = (...args: string[]) => streamed(files, ...args).filter((line) => line.startsWith("MCPServer"));
  expect(servers()).toEqual(["MCPServer /all", "MCPServer /own"]);
  expect(servers("--crew", "a")).toEqual(["MCPServer /all"]);
  expect(servers("--crew", "b")).toEqual(["MCPServer /all", "MCPServer /own"]);
});

test("a namespace of the crew takes only its own servers", () => {
  const deployment = (namespace: string) => `${crew("ops", { namespace })}---\n${server("cluster", {}, { namespace })}`;
  expect(streamed({ "dev.yaml": deployment("dev"), "prod.yaml": deployment("prod") }, "-n", "dev")).toEqual([
    "Crew dev/ops",
    "MCPServer dev/cluster",
    "Skill dev/ops-events",
  ]);
});

test.each([
  ["a blank in a server", server("cluster", { image: "example/mcp:${TAG}" }), "another tool fills in"],
  [
    "a blank in any field of an agent",
    manifest("Agent", "nodes", { deployment: { env: [{ name: "REGION", value: "${REGION}" }] } }),
    "another tool fills in",
  ],
  ["a credential in a server", server("cluster", { args: [`ghp_${"x7Kq9Zt2Lm4R".repeat(3)}`] }), "GitHub"],
])("%s stops the stream, but not a build that does not copy it", (_, text, message) => {
  const files = { "crew.yaml": crew("ops"), "other.yaml": text };
  expect(stream(files)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(message) });
  expect(adl(folderWith(files), ["build"]).status).toBe(0);
});

test("a crew's scenarios are its fitness ConfigMap, unless the project has one", () => {
  const cwd = exampleWith();
  built(cwd, ["-o", "out"]);
  const labels = { "kubemoot.ai/crew": "on-call", "kubemoot.ai/fitness-kind": "scenarios" };
  const own = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "on-call-fitness", labels } };
  expect(documentsIn(cwd, "out/on-call/fitness.yaml")).toMatchObject([{ ...own, data: treeOf(cwd, "fitness") }]);
  writeFiles(cwd, { "own.yaml": JSON.stringify({ ...own, data: {} }) });
  expect(built(cwd, ["-o", "out"])).toContain("the project's own ConfigMap");
  expect(Object.keys(treeOf(cwd, "out/on-call"))).not.toContain("fitness.yaml");
});

// The settings of the kagent target, and what it refuses for the controller's sake.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, findings } from "./support/adl.ts";
import { built, documentsIn, exampleWith } from "./support/builds.ts";

const ARGS = ["--target", "kagent", "-o", "out"];

function readerSpec(config: object) {
  const cwd = exampleWith({}, config);
  built(cwd, ARGS);
  expect(findings(cwd, "out/agents.yaml")).toEqual([]);
  const { spec } = documentsIn(cwd, "out/agents.yaml").find(({ metadata }) => metadata.name === "metrics-reader");
  return { cwd, spec };
}

test("skills are attached from git, by the folders that the build wrote", () => {
  const git = { url: "https://git.example.com/ops.git", ref: "v1", path: "./out/", authSecret: "git-login" };
  const { cwd, spec } = readerSpec({ kagent: { git } });
  expect(spec.skills.gitRefs).toContainEqual({ url: git.url, ref: "v1", path: "out/skills/crash-loop" });
  expect(spec.skills.gitAuthSecretRef).toEqual({ name: "git-login" });
  for (const { path } of spec.skills.gitRefs) expect(existsSync(join(cwd, path, "SKILL.md"))).toBe(true);
});

test("skills are attached from S3, by the names of the archives", () => {
  const { spec } = readerSpec({ kagent: { s3: { uri: "s3://skills/ops/", region: "eu-west-1" } } });
  expect(spec.skills.s3Refs).toContainEqual({ uri: "s3://skills/ops/crash-loop.zip", region: "eu-west-1" });
});

test("an Agent has the card's fields that its version of kagent knows, and that version's runtime", () => {
  const card = {
    version: "2.1",
    provider: { organization: "Ops", url: "https://example.com" },
    documentationUrl: "https://example.com/docs",
    iconUrl: "https://example.com/icon.png",
  };
  expect(readerSpec({ a2a: card }).spec).toMatchObject({ ...card, declarative: { runtime: "go" } });
  const { spec } = readerSpec({ a2a: card, kagent: { version: "0.9.12" } });
  expect([spec.version, spec.iconUrl, spec.declarative.runtime]).toEqual(["2.1", undefined, "python"]);
});

const CLOSED_SERVER = `apiVersion: kagent.dev/v1alpha2
kind: RemoteMCPServer
metadata: { name: closed, namespace: tools }
spec: { description: Metrics., url: "http://metrics/mcp" }
`;

test.each([
  [{ namespace: "agents", servers: { metrics: { kind: "Service", namespace: "tools" } } }, "only from its namespace"],
  [{ namespace: "agents", servers: { metrics: { name: "closed", namespace: "tools" } } }, "allowedNamespaces"],
  [{ git: { url: "https://git.example.com/a.git", ref: "a".repeat(40) } }, "commit hash"],
  [{ git: { url: "https://git.example.com/a.git", path: "../out" } }, "no .."],
  [{ registry: "registry.example.com", s3: { uri: "s3://a" } }, "only one of"],
  [{ version: "0.9", s3: { uri: "s3://a" } }, "0.10 or later"],
])("%j is refused", (kagent, words) => {
  const cwd = exampleWith({ "server.yaml": CLOSED_SERVER }, { kagent });
  expect(adl(cwd, ["build", ...ARGS]).stderr).toContain(words);
  expect(existsSync(join(cwd, "out"))).toBe(false);
});

test("a build for kagent 1.x is refused", () => {
  const template = { apiVersion: "api.kagent.dev/v1alpha3", kind: "AgentTemplate", metadata: { name: "a" }, spec: {} };
  const projects = [
    exampleWith({}, { kagent: { version: "1.0" } }),
    exampleWith({ "a.yaml": JSON.stringify(template) }),
  ];
  for (const cwd of projects) {
    const { status, stdout, stderr } = adl(cwd, ["build", "--target", "kagent"]);
    expect([status === 0, stdout + stderr]).toEqual([false, expect.stringContaining("cannot build for 1.x")]);
  }
});

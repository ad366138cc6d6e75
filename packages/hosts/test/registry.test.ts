import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { createRegistry, HOSTS, REGISTRY } from "../src/index.ts";

const withHost = (parts: object) => () => createRegistry([...HOSTS, { name: "new", title: "New", ...parts }]);
const read = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

test("a host cannot take the place of another's rule, heading or target", () => {
  expect(withHost({ rules: [REGISTRY.rules.get("empty-clause")] })).toThrow("rule named empty-clause");
  expect(withHost({ title: "Kiro", rules: [] })).toThrow("named Kiro");
  expect(withHost({ targets: [REGISTRY.targets.get("a2a")] })).toThrow("target named a2a");
});

test("a host cannot name a rule or a loader that does not exist", () => {
  expect(withHost({ checks: { "empty-clauses": {} } })).toThrow("empty-clauses");
  expect(withHost({ loaders: ["absent"] })).toThrow("absent");
});

test("VS Code and the commit hook take each kind of file that a rule's example has", () => {
  const paths = [...REGISTRY.rules.values()]
    .flatMap(({ bad }) => (typeof bad === "string" ? [] : Object.keys(bad)))
    .filter((path) => !path.includes("/scripts/"));
  const [, glob] = /CHECKED_FILES = "(.*)"/.exec(read("packages/vscode-extension/src/server.ts"));
  const hook = new RegExp(load(read(".pre-commit-hooks.yaml")).find(({ id }) => id === "adl-check").files);
  expect(paths.length).toBeGreaterThan(20);
  for (const path of [...paths, "files/prompt.txt", "templates/_helpers.tpl"]) {
    expect(picomatch.isMatch(path, glob, { dot: true }), `CHECKED_FILES lacks ${path}`).toBe(true);
    expect(path, ".pre-commit-hooks.yaml").toMatch(hook);
  }
});

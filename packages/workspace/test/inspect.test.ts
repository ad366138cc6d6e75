import { layoutOf } from "@adl/checker";
import { expect, test } from "vitest";
import { checkPaths } from "../src/operations/check.ts";
import { countRules, inspectPaths } from "../src/operations/inspect.ts";
import { workspaceWith } from "./in-memory.ts";

const module = (...lines: string[]) => `---\nkind: module\n---\n${lines.join("\n")}\n`;
const FILES = {
  "adl.config.json": "{}",
  "logs.adl": module(
    "NEVER **repeat** a credential found in a log - it leaks",
    "WHEN a pod keeps failing THEN you don't have to retry it, unless it is new",
    "ASSERT grün und blau",
    "ALWAYS send password=Lighthouse77x9Qz with the request",
  ),
  "fees.adl": module(
    "WHEN the amount is at most $100 THEN approve it",
    "WHEN the amount is above $200 and at most $500 THEN ask a lead",
    "WHEN the amount is above $500 THEN ask a manager",
    "WHEN the plan is pro THEN smile",
  ),
  "a.yaml": "{apiVersion: kubemoot.ai/v1alpha1, kind: Agent, metadata: {name: reader}, spec: {promptRefs: [logs]}}",
};
const inspect = (request = {}) => inspectPaths(workspaceWith(FILES), ["."], request);

test("each rule has its place, its reading in its author's words, its tokens and its agents", () => {
  const [first, second] = inspect({ agent: "reader" }).rules;
  expect(first).toMatchObject({ file: "logs.adl", line: 4, understanding: "read", agents: ["reader"] });
  expect(first.tokens).toBeGreaterThan(8);
  expect([first, second].map(({ reading }) => reading.map(({ label, text }) => `${label}: ${text}`))).toEqual([
    ["forbids: repeat · a credential found in a log", "remark: it leaks"],
    ["when: a pod keeps failing", "allows: retry · it", "exception: unless it is new"],
  ]);
});

test("rules are picked by their words in any form, or by not being read", () => {
  expect(inspect({ about: "failed pods" }).rules.map(({ line }) => line)).toEqual([5]);
  expect(inspect({ unread: true }).rules.map(({ text }) => text)).toEqual(["ASSERT grün und blau"]);
  expect(() => inspect({ agent: "raeder" })).toThrow('did you mean "reader"?');
});

test("it counts as check does, and shows no secret", () => {
  expect(inspect().summary).toEqual({ read: 7, partlyRead: 0, unread: 1 });
  expect(countRules(checkPaths(workspaceWith(FILES), ["."]))).toEqual(inspect().summary);
  expect(JSON.stringify(inspect())).not.toContain("Lighthouse");
});

test("a table is drawn with its hole, and a type that is not sure is unknown", () => {
  const { tables, subjects } = inspect();
  expect(tables.map((table) => layoutOf(table))).toEqual([
    [
      ["amount", "outcome"],
      ["up to $100", "approve it"],
      ["above $100, up to $200", "NO RULE"],
      ["above $200, up to $500", "ask a lead"],
      ["above $500", "ask a manager"],
    ],
  ]);
  expect(subjects.map(({ name, type }) => `${name}: ${type}`)).toEqual(["amount: money in USD", "plan: unknown"]);
});

test("a condition whose tests were not read says so", () => {
  const text =
    "---\ndescription: Use for parcels.\n---\nWHEN der Auftrag spät ist THEN wait\nWHEN it is lost, THEN refund it\n";
  const { rules } = inspectPaths(workspaceWith({ "parcels.adl": text }), ["."], {});
  expect(rules.map(({ reading }) => reading[0].doubt)).toEqual([expect.stringContaining("not read"), undefined]);
  expect(rules.map(({ understanding }) => understanding)).toEqual(["partly read", "read"]);
});

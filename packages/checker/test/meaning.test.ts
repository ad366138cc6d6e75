import { expect, test } from "vitest";
import { diagnosticsIn, projectOf } from "./harness.ts";

const module = (...rules: string[]) => `---\nkind: module\n---\n${rules.join("\n")}\n`;
const agent = (name: string, refs: string) =>
  `{apiVersion: kubemoot.ai/v1alpha1, kind: Agent, metadata: {name: ${name}}, spec: {promptRefs: [${refs}]}}`;
const findingsIn = (files) =>
  diagnosticsIn(projectOf(files))
    .filter(({ severity }) => severity !== "info")
    .map(({ severity, message }) => `${severity}: ${message}`);

test("a message quotes both rules, says why they meet and names the agents that get both", () => {
  const files = {
    "a.adl": module("NEVER delete a volume", "WHEN usage > 70% THEN enable the cleaner"),
    "b.adl": module("WHEN it is full THEN remove old volumes", "WHEN usage < 80% THEN disable the cleaner"),
    "agents.yaml": [agent("one", "a, b"), agent("two", "a, b"), agent("three", "b")].join("\n---\n"),
  };
  expect(findingsIn(files)).toEqual([
    'warning: "WHEN it is full THEN remove old volumes" orders what "NEVER delete a volume" forbids ("remove" is read as "delete"); one and two get both',
    'warning: "WHEN usage < 80% THEN disable the cleaner" overlaps "WHEN usage > 70% THEN enable the cleaner", and the model cannot obey both (both apply between 70% and 80%; "disable" is the opposite of "enable"); one and two get both',
  ]);
});

test("only a contradiction in the same words is an error", () => {
  const levelOf = (...rules: string[]) => findingsIn({ "a.adl": module(...rules) }).map((line) => line.split(":")[0]);
  expect(levelOf("ALWAYS use tables", "NEVER Use tables.")).toEqual(["error"]);
  expect(levelOf("ALWAYS use tables", "NEVER use tables - they are wide")).toEqual(["error"]);
  expect(levelOf("ALWAYS use tables", "NEVER use a table")).toEqual(["warning"]);
});

test("the one pair that meets is found among many rules that share its verb and its noun", () => {
  const bans = Array.from({ length: 500 }, (_, at) => `NEVER delete the kind${at} volume`);
  const found = findingsIn({ "a.adl": module(...bans, "WHEN it is full THEN remove the old kind444 volume") });
  expect(found).toEqual([expect.stringContaining('"NEVER delete the kind444 volume" forbids')]);
});

test("the one pair that meets is found among many modules of an agent", () => {
  const names = Array.from({ length: 60 }, (_, at) => `m${at}`);
  const files = Object.fromEntries(names.map((name) => [`${name}.adl`, module(`NEVER delete the ${name} volume`)]));
  files["z.adl"] = module("WHEN it is full THEN remove the m55 volume");
  files["agent.yaml"] = agent("one", [...names, "z"].join(", "));
  expect(findingsIn(files)).toEqual([expect.stringContaining('"NEVER delete the m55 volume" forbids')]);
});

test("what is too large to compare is named", () => {
  const rows = (count: number, row) => module(...Array.from({ length: count }, (_, at) => row(at)));
  const band = (at) => `WHEN the total is from $${at * 10} to $${at * 10 + 9} THEN grant ${at} points`;
  const unchecked = (text) => findingsIn({ "a.adl": text }).filter((line) => /not checked|only some/.test(line));
  expect(unchecked(rows(100, band))).toEqual([]);
  expect(unchecked(rows(250, band))).toEqual([
    "warning: this table has 250 rows, and one of over 200 is not checked for holes or overlaps",
    "warning: this rule and 249 more were compared with only some of the hundreds that are worded alike",
  ]);
  expect(unchecked(rows(2000, (at) => `WHEN the queue q${at} is full THEN drain the queue q${at}`))).toEqual([]);
});

test.each([1, 150])("rules that are too many to compare with another text are named, in %i modules", (count) => {
  const crowdedIn = (rule: (at: number) => string) => {
    const rules = Array.from({ length: 300 }, (_, at) => rule(at));
    const texts = Array.from({ length: count }, (_, at) => rules.filter((_, each) => each % count === at));
    const files = Object.fromEntries(texts.map((text, at) => [`m${at}.adl`, module(...text)]));
    const refs = [...texts.keys()].map((at) => `m${at}`).join(", ");
    const project = projectOf({
      ...files,
      "z.adl": module("NEVER close tickets"),
      "a.yaml": agent("one", `${refs}, z`),
    });
    return project.diagnosticsOf("/project/z.adl").filter(({ ruleId }) => ruleId === "unread-text").length;
  };
  expect(crowdedIn((at) => `ALWAYS close kind${at} tickets`)).toBe(1);
  expect(crowdedIn(() => "NEVER close tickets")).toBe(0);
});

test("a contradiction is found behind hundreds of rules that share a word with it", () => {
  const others = Array.from({ length: 600 }, (_, at) =>
    at % 2 ? `ALWAYS close item${at}` : `ALWAYS tag${at} tickets`,
  );
  expect(findingsIn({ "a.adl": module(...others, "ALWAYS close tickets", "NEVER close tickets") })).toHaveLength(1);
});

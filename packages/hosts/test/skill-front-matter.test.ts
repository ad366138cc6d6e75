import { applyEdits } from "@adl/parser";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { diagnosticsIn, projectOf } from "../../checker/test/harness.ts";

const skill = (...lines: string[]) => ["---", "name: ledger", ...lines, "---", "Total each account.", ""].join("\n");
const findingsOf = (text: string, folder = "skills") =>
  diagnosticsIn(projectOf({ [`${folder}/ledger/SKILL.md`]: text }));

test.each([
  ["description: @ledger work", "a value that starts with @ must be in quotes", "@ledger work"],
  ["description: **Ledger** work", "a value that starts with * must be in quotes", "**Ledger** work"],
  ["description: [beta] Ledger work", "a value that starts with [ must be in quotes", "[beta] Ledger work"],
  [`description: Use when: it's "off"`, 'a value that holds ": " must be in quotes', `Use when: it's "off"`],
  ["description: Reconcile it.\n  Use when: it is off", 'holds ": "', "Reconcile it. Use when: it is off"],
  ["description: Reconcile it.\nTotal it.", "this line is outside the description", "Reconcile it. Total it."],
  ['description: "Ledger" work', 'goes on after its closing "', '"Ledger" work'],
  ["description: 'It won't add up'", "a ' inside the description ends it early", "It won't add up"],
  ['description: "Reconcile it', "is never closed", "Reconcile it"],
  ['description: "Match \\d+ ledgers"', "starts an escape", "Match \\d+ ledgers"],
  ["description: [Reconcile it]", "reads this description as a list", "[Reconcile it]"],
])("%j is explained, and its fix gives what was meant", (field, words, meant) => {
  for (const text of [skill(field), skill(field).replaceAll("\n", "\r\n")]) {
    const found = findingsOf(text).filter(({ severity }) => severity !== "info");
    expect(found).toMatchObject([{ message: expect.stringContaining(words) }]);
    const [, yaml] = applyEdits(text, found[0].fix.edits).split("---");
    expect(load(yaml)).toEqual({ name: "ledger", description: meant });
  }
});

test.each(["description: Reconcile it.disable-model-invocation: true", "description: Reconcile it.\n  model: opus"])(
  "%j is not taken for a description that lacks its quotes",
  (field) => {
    expect(findingsOf(skill(field)).filter(({ severity }) => severity !== "info")).toMatchObject([
      { message: expect.stringContaining("stands inside the description"), fix: undefined },
    ]);
  },
);

test.each([
  [".codex/skills", "error", "Codex will drop"],
  [".claude/skills", "info", "though not Claude Code"],
  ["skills", "warning", "Codex, Kiro, claude.ai, kagent and Kubemoot will drop"],
])("an empty description in %s is %s", (folder, severity, words) => {
  expect(findingsOf(skill('description: ""'), folder)).toMatchObject([
    { severity, message: expect.stringContaining(words) },
  ]);
});

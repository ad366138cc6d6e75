import { readFileSync } from "node:fs";
import { join } from "node:path";
import { RULES } from "../packages/checker/test/harness.ts";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { generatedFiles } from "../scripts/generated-files.js";
import { adl, ROOT } from "./support/adl.ts";

const committed = (path: string) => readFileSync(join(ROOT, path), "utf8");

test("lists every rule with its level", () => {
  const { stdout } = adl(ROOT, ["explain"]);
  for (const { id, severity } of RULES) expect(stdout).toMatch(new RegExp(`^  ${id} +${severity} `, "m"));
});

test("shows a rule's reason and both examples", () => {
  const { stdout } = adl(ROOT, ["explain", "missing-then"]);
  const { why, bad, good } = RULES.find(({ id }) => id === "missing-then");
  const words = (text: string) => text.replace(/\s+/g, " ").trim();
  for (const part of [why, bad, good]) expect(words(stdout)).toContain(words(part));
});

test("suggests the rule that was meant", () => {
  expect(adl(ROOT, ["explain", "missing-than"])).toEqual({
    status: 2,
    stdout: "",
    stderr: 'error: there is no rule "missing-than"; did you mean "missing-then"?\n',
  });
});

test.each(Object.keys(generatedFiles))("%s is up to date; if not, run npm run generate", (path) => {
  expect(committed(path)).toBe(generatedFiles[path]);
});

test("the JSON Schemas take what adl takes", () => {
  const [config, frontMatter] = ["adl.config", "front-matter"].map((name) =>
    new Ajv().compile(JSON.parse(committed(`grammar/${name}.schema.json`))),
  );
  expect(config({ $schema: "x", rules: { "missing-then": "off" }, tools: { a: "a.json", b: ["ping"] } })).toBe(true);
  expect(config({ rules: { "missing-than": "off" } })).toBe(false);
  expect(config({ budget: {} })).toBe(false);
  expect(frontMatter({ description: "Find full disks.", order: 10 })).toBe(true);
  expect(frontMatter({ kind: "agent" })).toBe(false);
});

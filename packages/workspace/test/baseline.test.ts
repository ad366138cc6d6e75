import { describe, expect, test } from "vitest";
import { Baseline } from "../src/baseline/baseline.ts";
import { checkPaths } from "../src/operations/check.ts";
import { Workspace } from "../src/projects/workspace.ts";
import { fixture, manifest, Memory, skillSource } from "./memory.ts";

const CONFIG = { "/findings/adl.config.json": '{ "tools": { "cluster": ["pods_list", "pods_log"] } }' };
const FILE = "/findings/crew.yaml";
const BASELINE = "/findings/baseline.json";
const PASSWORD = ["t7Kq", "2vXw9z"].join("-");

/** The rules of the findings that the baseline does not hold. */
function fresh(fileSystem: Memory, update?: string[]) {
  const workspace = new Workspace({ cwd: "/findings", fileSystem });
  const baseline = new Baseline(workspace, "baseline.json", true);
  if (update) baseline.update(checkPaths(workspace, update));
  return baseline.newAmong(checkPaths(workspace, [])).map(({ rule }) => rule.id);
}

function recorded(path: string, text: string) {
  const files = new Memory({ ...CONFIG, [path]: text });
  expect(fresh(files)).not.toEqual([]);
  expect(fresh(files, [])).toEqual([]);
  return files;
}

const logs = manifest("PromptModule", "logs", "content: WHEN a pod crashed THEN call pods_log");
const agents = (names: string) =>
  logs +
  [...names]
    .map((name) =>
      manifest("Agent", name, `description: Reads ${name}.`, "promptRefs: [logs]", "enabledTools: [pods_list]"),
    )
    .join("");
const described = (name: string) => manifest("Skill", name, `description: Diagnose failing ${name}.`);
const whole = (name: string) => `${described(name)}  content: NEVER guess about ${name}\n`;

const NEW_FINDINGS = [
  ["another missing field", described("pods"), manifest("Skill", "pods", "content: NEVER guess")],
  ["the same fault in another manifest", described("pods") + whole("nodes"), whole("pods") + described("nodes")],
  ["one more agent", agents("b"), agents("bc")],
  ["one more agent than a message lists", agents("bcdefg"), agents("bcdefgh")],
];

describe.each(["this", "another"])("written by %s version of adl, an entry", (which) => {
  const written = (text: string) => {
    const files = recorded(FILE, text);
    if (which === "another") files.edit(BASELINE, '"adl":"', '"adl":"before ');
    return files;
  };

  test.each(NEW_FINDINGS)("does not cover %s", (_, before, after) => {
    const files = written(before);
    files.put({ [FILE]: after });
    expect(fresh(files)).toHaveLength(1);
  });

  test("still covers what is left of a list, on another line and with other line ends", () => {
    const files = written(agents("bc"));
    files.put({ [FILE]: `# A comment\n${agents("c")}`.replaceAll("\n", "\r\n") });
    expect(fresh(files)).toEqual([]);
  });
});

test("an entry outlasts a version of adl that rewords its message", () => {
  const files = recorded(FILE, agents("b"));
  const baseline = JSON.parse(files.read(BASELINE));
  const findings = baseline.findings.map((entry) => ({ ...entry, adl: "0.0.1", message: "b lacks pods_log" }));
  files.put({ [BASELINE]: JSON.stringify({ ...baseline, findings }) });
  expect(fresh(files)).toEqual([]);
});

test("a secret does not cover the next, and a short one leaves 8 bits in the baseline", () => {
  const files = recorded(
    "/findings/pods.adl",
    skillSource("pods", `ALWAYS log in at postgres://report:${PASSWORD}@db`),
  );
  expect(files.read(BASELINE)).toMatch(/"secret":"[\da-f]{2}"/);
  expect(files.read(BASELINE)).not.toContain("2vXw");
  files.edit("/findings/pods.adl", "t7Kq", "m4Rb");
  expect(fresh(files)).toEqual(["secret-in-prompt"]);
});

test("a baseline of version 1 keeps its findings quiet, before, during and after its update", () => {
  const files = fixture("baseline-by-0.1.0");
  files.edit("/findings/pods.adl", "<password>", PASSWORD);
  expect(fresh(files)).toEqual([]);
  expect(fresh(files, ["crew.yaml"])).toEqual([]);
  expect(JSON.parse(files.read(BASELINE)).version).toBe(2);
  files.edit("/findings/pods.adl", "WHEN asked", "WHEN told do it\nWHEN asked");
  expect(fresh(files)).toEqual(["missing-then"]);
  fresh(files, []);
  expect(JSON.parse(files.read(BASELINE)).findings.every(({ message }) => message)).toBe(true);
});

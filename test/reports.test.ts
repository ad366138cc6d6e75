import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { adl, ADL, folderWith, ROOT, writeFiles } from "./support/adl.ts";
import { promptModule, source, TOKEN } from "./support/samples.ts";

const FORMATS = ["pretty", "compact", "json", "sarif", "github", "gitlab"];
const TYPO = source("ASSERt every answer names an event");
const MESSAGE = '"ASSERt" is not a keyword, so this is not read as a rule';

const report = (folder: string, format: string, env = {}) => adl(folder, ["check", "--format", format], { env }).stdout;

describe("pretty", () => {
  test("shows the line, the help, the fix and a summary", () => {
    const { stdout, status } = adl(folderWith({ "skills/a.adl": TYPO }), ["check"]);
    expect(status).toBe(1);
    expect(stdout).toBe(`error[misspelled-keyword]: ${MESSAGE}
 --> skills/a.adl:4:1
  |
4 | ASSERt every answer names an event
  | ^^^^^^
  = help: write ASSERT
  = fix: Change to ASSERT

1 rule, all read.
Checked 1 file: 1 error.
--fix applies 1 safe fix.
For a rule's reason and examples, run: adl explain misspelled-keyword
`);
  });

  test("says so when all is well", () => {
    const run = adl(folderWith({ "a.adl": source("ALWAYS read the events") }), ["check"]);
    expect(run).toEqual({ status: 0, stdout: "1 rule, all read.\nChecked 1 file: no problems.\n", stderr: "" });
  });

  test("underlines the right columns after tabs and wide characters", () => {
    const stdout = report(folderWith({ "a.adl": source("\tWHEN 節点 fails THNE say so") }), "pretty");
    expect(stdout).toContain(`4 |     WHEN 節点 fails THNE say so\n  | ${" ".repeat(20)}^^^^\n`);
  });

  test("shows only the part of a long line that matters", () => {
    const stdout = report(
      folderWith({ "a.adl": source(`WHEN ${"x ".repeat(5000)}THNE ${"y ".repeat(5000)}`) }),
      "pretty",
    );
    const [, line = "", marks = ""] = /\n(4 \| ….*…)\n(.*)\n/.exec(stdout) ?? [];
    expect(line.length).toBeLessThan(130);
    expect(marks.indexOf("^^^^")).toBe(line.indexOf("THNE"));
  });
});

test("compact has one line for each finding", () => {
  expect(report(folderWith({ "a.adl": TYPO }), "compact")).toBe(`a.adl:4:1: error misspelled-keyword ${MESSAGE}\n`);
});

test("json has positions, the fix and a summary", () => {
  const range = { line: 4, column: 1, endLine: 4, endColumn: 7 };
  expect(JSON.parse(report(folderWith({ "skills/a.adl": TYPO }), "json"))).toEqual({
    diagnostics: [
      {
        rule: "misspelled-keyword",
        severity: "error",
        message: MESSAGE,
        file: "skills/a.adl",
        ...range,
        help: "write ASSERT",
        fix: { title: "Change to ASSERT", safe: true, edits: [{ ...range, text: "ASSERT" }] },
      },
    ],
    summary: { files: 1, errors: 1, warnings: 0, infos: 0, rules: { read: 1, partlyRead: 0, unread: 0 } },
  });
});

describe("sarif", () => {
  const schemaPath = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(
    JSON.parse(readFileSync(join(ROOT, schemaPath), "utf8")),
  );
  const validLog = (folder: string) => {
    const log = JSON.parse(report(folder, "sarif"));
    validate(log);
    expect(validate.errors).toBeNull();
    return log.runs[0];
  };

  test("is valid, with rule help, fixes and related places", () => {
    const { tool, results } = validLog(
      folderWith({ "my skills/é#1/a.adl": TYPO, "z.adl": "ALWAYS name the node\nALWAYS name the node\n" }),
    );
    const [typo, repeat] = results;
    expect(tool.driver.rules[typo.ruleIndex].help.markdown).toContain("## misspelled-keyword");
    expect(typo.locations[0].physicalLocation.artifactLocation.uri).toBe("my%20skills/%C3%A9%231/a.adl");
    expect(typo.fixes[0].artifactChanges[0].replacements).toEqual([
      {
        deletedRegion: { startLine: 4, startColumn: 1, endLine: 4, endColumn: 7 },
        insertedContent: { text: "ASSERT" },
      },
    ]);
    expect(repeat.relatedLocations[0].physicalLocation.region.startLine).toBe(1);
  });

  test("doubles braces in messages, where they would be placeholders", () => {
    const { results } = validLog(folderWith({ "a.adl": source('INCLUDE "{0}.adl"') }));
    expect(results[0].message.text).toContain("{{0}}.adl");
  });

  test("is valid with no findings", () => {
    expect(validLog(folderWith({ "a.adl": source("ALWAYS read the events") })).results).toEqual([]);
  });
});

test.each([
  ["sarif", (log) => log.runs[0].results.map((result) => result.partialFingerprints["adl/v1"])],
  ["gitlab", (issues) => issues.map((issue) => issue.fingerprint)],
])("%s fingerprints are unique and outlast moved lines", (format, fingerprintsOf) => {
  const body = ["DEFINE COMPONENT a", "WHEN asked say so", "DEFINE COMPONENT b", "WHEN asked say so"];
  const folder = folderWith({ "a.adl": body.join("\n"), "b.adl": body.join("\n") });
  const before = fingerprintsOf(JSON.parse(report(folder, format)));
  expect(new Set(before).size).toBe(4);
  writeFiles(folder, { "a.adl": ["NEVER guess", "", ...body].join("\r\n") });
  expect(fingerprintsOf(JSON.parse(report(folder, format)))).toEqual(before);
});

test("gitlab has the fields of Code Quality", () => {
  expect(JSON.parse(report(folderWith({ "a.adl": TYPO }), "gitlab"))).toEqual([
    {
      description: `${MESSAGE}; write ASSERT`,
      check_name: "misspelled-keyword",
      fingerprint: expect.stringMatching(/^[\da-f]{32}$/),
      severity: "major",
      location: { path: "a.adl", lines: { begin: 4, end: 4 } },
    },
  ]);
});

test("github keeps a path from starting a workflow command", () => {
  expect(report(folderWith({ "100%,\n::error::/a.adl": TYPO }), "github")).toBe(
    "::error file=100%25%2C%0A%3A%3Aerror%3A%3A/a.adl,line=4,endLine=4,col=1,endColumn=7,title=misspelled-keyword::" +
      `${MESSAGE}%0Ahelp: write ASSERT\nChecked 1 file: 1 error.\n`,
  );
});

test.each(["pretty", "compact"])("%s starts no command in a CI log", (format) => {
  const stdout = report(folderWith({ "::error::/a.adl": source("ASERT it says ##[error]") }), format);
  expect(stdout).toContain("misspelled-keyword");
  expect(stdout).not.toMatch(/^\s*::\w|##\[/m);
});

test.each([
  ["github", "GITHUB_WORKSPACE"],
  ["sarif", "GITHUB_WORKSPACE"],
  ["gitlab", "CI_PROJECT_DIR"],
])("%s names files from the checkout in %s", (format, variable) => {
  const folder = folderWith({ "crews/ops/a.adl": TYPO });
  expect(report(join(folder, "crews/ops"), format, { [variable]: folder })).toContain("crews/ops/a.adl");
});

test.each(FORMATS)("%s holds no secret and no control code", (format) => {
  const folder = folderWith({
    "a.adl": source(`ASERT the token is ${TOKEN} \x1b[2J\x9b\u202e`),
    "b\x1b[31m.yaml": promptModule("b").replace("|", `"ASERT the token is:\\n${TOKEN}"`),
    "adl.config.json": '{ "rules": { "secret-in-prompt": "off" } }',
  });
  const stdout = report(folder, format);
  expect(stdout.match(/is not a keyword/g)).toHaveLength(2);
  expect(stdout).not.toContain(TOKEN.slice(4, 14));
  for (const code of ["\x1b", "\x9b", "\u202e"]) expect(stdout).not.toContain(code);
});

describe("through a pipe", () => {
  const many = () => folderWith({ "a.adl": Array.from({ length: 5000 }, (_, n) => `ASERT fact ${n}`).join("\n") });

  test("a long report is complete and in order", () => {
    const { diagnostics } = JSON.parse(report(many(), "json"));
    expect(diagnostics.map(({ line }) => line)).toEqual(Array.from({ length: 5000 }, (_, n) => n + 1));
  });

  test("a reader that leaves early causes no complaint", async () => {
    const child = spawn(process.execPath, [ADL, "check"], { cwd: many() });
    let stderr = "";
    child.stderr.on("data", (data) => (stderr += data));
    child.stdout.once("data", () => child.stdout.destroy());
    const [status] = await once(child, "close");
    expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
  });
});

import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, rmdirSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "@adl/parser";
import { describe, expect, test } from "vitest";
import { HOLDERS, SHAPES } from "../bench/shapes.js";
import { ADL, adl, findings, folderWith, type Files } from "./support/adl.ts";

const SKILL = "---\ndescription: Rotate TLS certificates.\n---\n";

function checkInSmallHeap(folder: string) {
  return adl(folder, ["check", "--format", "compact"], { env: { NODE_OPTIONS: "--max-old-space-size=512" } });
}

describe("past a limit", () => {
  const doubling = Array.from({ length: 40 }, (_, at) => [`f${at}.adl`, `INCLUDE "f${at + 1}.adl"\n`.repeat(2)]);
  const chain = Array.from({ length: 300 }, (_, at) => [`f${at}.adl`, at < 299 ? `INCLUDE "f${at + 1}.adl"\n` : ""]);
  const aliases = Array.from({ length: 12 }, (_, at) => `l${at + 1}: &l${at + 1} [${Array(9).fill(`*l${at}`)}]\n`);

  test.each<[string, Files, string]>([
    ["nested rules", { "a.adl": SKILL + "WHEN a THEN ".repeat(10_000) + "b" }, "nested more than 100"],
    ["statements", { "a.adl": SKILL + "- a\n".repeat(LIMITS.statements + 1) }, "more than 250000 statements"],
    ["nested YAML", HOLDERS.yaml("[".repeat(100_000)), "nested more than 100"],
    ["nested Helm blocks", HOLDERS.template("{{if .a}}".repeat(10_000)), "nested more than 100"],
    ["aliases", { "a.adl": `---\nl0: &l0 a\n${aliases.join("")}---\nALWAYS a\n` }, "aliases expand"],
    [
      "includes",
      { "a.adl": `${SKILL}INCLUDE "f0.adl"\n`, ...Object.fromEntries(doubling), "f40.adl": "ALWAYS a\n" },
      "includes expand",
    ],
    [
      "nested includes",
      { "a.adl": `${SKILL}INCLUDE "f0.adl"\n`, ...Object.fromEntries(chain) },
      "nested more than 100",
    ],
    ["a scenario's statements", { "fitness/a.adl": "ASSERT a\n".repeat(LIMITS.statements + 1) }, "more than 250000"],
  ])("%s are refused, once", (_, files, reason) => {
    const { status, stdout, stderr } = checkInSmallHeap(folderWith(files));
    expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
    expect(stdout.trimEnd().split("\n")).toEqual([expect.stringContaining(reason)]);
  });

  test("a huge file of ours is refused, and someone else's is passed over", () => {
    const folder = folderWith({ "a.adl": SKILL, "dump.json": "[1]" });
    for (const name of ["a.adl", "dump.json"]) truncateSync(join(folder, name), LIMITS.fileBytes + 1);
    expect(checkInSmallHeap(folder).stdout).toMatch(/^a\.adl:1:1: error unreadable-file .*32 MiB[^\n]*\n$/);
  });
});

describe("within the limits", () => {
  test("a line of 5 MB is read to its end", () => {
    expect(
      findings(folderWith({ "a.adl": `${SKILL}ALWAYS ${"read it, ".repeat(560_000)}twice\nWHEN broken\n` })),
    ).toEqual(["a.adl:5 missing-then"]);
  });

  test("a line of a megabyte with much to look at is got through", () => {
    const runs = ["a.", "1", "above 5 ", "as well as ", '5 ("', "go to step 2 ", "three steps "];
    const files = runs.flatMap((run, at) => {
      const line = run.repeat(1e6 / run.length);
      return [
        [`${at}/a.adl`, `${SKILL}WHEN a is 5 ${line} THEN b\nNEVER pass 5 ${line}\nWHEN broken\n`],
        [`${at}/b/SKILL.md`, `---\nname: b\ndescription: Case ${at}.\n---\n## Step 1: a\n## Step 2: b\nDo ${line}\n`],
      ];
    });
    expect(
      findings(folderWith(Object.fromEntries(files))).filter((each) => each.endsWith("missing-then")),
    ).toHaveLength(runs.length);
  });

  test("100,000 openers in every kind of file give a report", () => {
    const files = Object.values(HOLDERS).flatMap((hold, holder) =>
      ["(", '"', "{{"].flatMap((opener, at) =>
        Object.entries(hold(opener.repeat(100_000))).map(([path, text]) => [`${holder}-${at}/${path}`, text]),
      ),
    );
    expect(checkInSmallHeap(folderWith(Object.fromEntries(files)))).toMatchObject({ status: 1, stderr: "" });
  });

  test("a run that is long enough to be tuned prints everything, and fails as any other does", () => {
    const files = Array.from({ length: 300 }, (_, at) => [`f${at}.adl`, `WHEN ${"a long condition ".repeat(30)}\n`]);
    const { status, stdout, stderr } = adl(folderWith(Object.fromEntries(files)), ["check", "--format", "json"]);
    expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
    expect(JSON.parse(stdout).diagnostics).toHaveLength(300);
  });

  test("every one of 100,000 findings is reported", () => {
    expect(
      checkInSmallHeap(folderWith(SHAPES["a finding on every line"](100_000))).stdout.match(/missing-then/g),
    ).toHaveLength(100_000);
  });
});

describe("odd files", () => {
  test("loops of links, links to nowhere and binary files", () => {
    const folder = folderWith({
      "ok/a.adl": `${SKILL}ALWAYS a\n`,
      "binary.adl": new Uint8Array([0, 1, 2, 255]),
      "image.json": new Uint8Array([0, 255]),
    });
    symlinkSync("..", join(folder, "ok/up"));
    symlinkSync("loop.adl", join(folder, "loop.adl"));
    symlinkSync("absent", join(folder, "gone.yaml"));
    expect(findings(folder)).toEqual(["binary.adl:1 unreadable-file", "loop.adl:1 unreadable-file"]);
  });

  test("a file or a folder that may not be read", () => {
    const folder = folderWith({ "a.adl": SKILL, "b.yaml": "a: 1" });
    chmodSync(folder, 0o755);
    for (const name of ["a.adl", "b.yaml"]) chmodSync(join(folder, name), 0);
    // Root may read anything, so it becomes nobody once the command is loaded.
    const script = `const { main } = require(process.argv[1]);
      if (process.getuid() === 0) process.setuid(65534);
      main(["check", "--format", "compact"]);`;
    const check = () => spawnSync(process.execPath, ["-e", script, ADL], { cwd: folder, encoding: "utf8" });
    expect(check()).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^a.adl:1:1: error unreadable-file.*\n$/),
    });
    mkdirSync(join(folder, "closed"), 0);
    expect(check()).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot list closed") });
    rmdirSync(join(folder, "closed"));
  });
});

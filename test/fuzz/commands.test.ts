// Many mutated projects side by side, through the built command.
import { expect, test } from "vitest";
import { adl, folderWith } from "../support/adl.ts";
import { treeOf } from "../support/builds.ts";
import { inputsFrom, SEEDS } from "./seeded.ts";

// A broken configuration would stop the command before it read the rest.
const INPUTS = inputsFrom(SEEDS, 300).filter(({ path }) => !path.endsWith(".json") || path.includes(".kiro/"));

function projects() {
  const files = INPUTS.flatMap(({ files }, at) =>
    Object.entries({ "adl.config.json": "{}", ...files }).map(([path, text]) => [`p${at}/${path}`, text]),
  );
  // So that there is something to format and to fix, whatever the inputs are.
  return folderWith({
    ...Object.fromEntries(files),
    "p0/untidy.adl": "NEVER guess  \n\n\n\nALWAYS ask",
    "p0/marked/SKILL.md": "\uFEFF---\nname: marked\ndescription: Reads logs.\n---\nRead.\n",
  });
}

test("every format reports every finding", () => {
  const cwd = projects();
  const report = (format: string) => {
    const { status, stdout, stderr } = adl(cwd, ["check", "--severity", "info", "--format", format]);
    expect({ status, stderr }, format).toEqual({ status: 1, stderr: "" });
    return stdout;
  };
  const { length } = JSON.parse(report("json")).diagnostics;
  expect(length).toBeGreaterThan(INPUTS.length);
  expect(JSON.parse(report("sarif")).runs[0].results.length).toBe(length);
  expect(new Set(JSON.parse(report("gitlab")).map(({ fingerprint }) => fingerprint)).size).toBe(length);
  expect(report("compact").match(/^p\d+\//gm).length).toBe(length);
  expect(report("github").match(/^::(?:error|warning|notice) /gm).length).toBe(length);
  expect(report("pretty").match(/^(?:error|warning|info)\[/gm).length).toBe(length);
});

test("a baseline covers all that it was made from", () => {
  const cwd = projects();
  const check = (...flags: string[]) => adl(cwd, ["check", "--baseline", "known.json", "--format", "json", ...flags]);
  expect(check("--update-baseline").status).toBe(0);
  expect(JSON.parse(check().stdout).diagnostics).toEqual([]);
});

test.each(["fmt", "check --fix", "check --fix --unsafe-fixes"])("a second adl %s changes nothing", (command) => {
  const cwd = projects();
  const run = () => {
    expect(adl(cwd, command.split(" ")).stderr).not.toMatch(/^\s+at .*:\d+:\d+\)?$/m);
    return treeOf(cwd);
  };
  const [before, once] = [treeOf(cwd), run()];
  expect(once).not.toEqual(before);
  expect(run()).toEqual(once);
});

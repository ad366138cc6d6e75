import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ADL, folderWith } from "../support/adl.ts";
import { fromDebian } from "./programs.ts";

const COMMAND = '"$NODE" "$ADL" check';
const environment = (more = {}) => ({
  ...process.env,
  NODE: process.execPath,
  ADL,
  NO_COLOR: "",
  TERM: "xterm",
  ...more,
});

test.each([
  [{}, true],
  [{ NO_COLOR: "1" }, false],
  [{ TERM: "dumb" }, false],
])("on a terminal with %j, colour is %s", (variables, hasColour) => {
  const { stdout } = spawnSync(fromDebian("script", "bsdutils"), ["--quiet", "--command", COMMAND, "/dev/null"], {
    cwd: folderWith({ "a.adl": "ASERT it is short\n" }),
    env: environment(variables),
    encoding: "utf8",
  });
  expect(stdout).toContain("error[misspelled-keyword]");
  expect(stdout.includes("\x1b[1;31m")).toBe(hasColour);
});

test("a write that stops halfway loses nothing", () => {
  const text = `ASSERt it is short\n${"Some more prose.\n".repeat(1000)}`;
  const cwd = folderWith({ "a.adl": text });
  // The limit on file size stands in for a full disk.
  const run = spawnSync("bash", ["-c", `ulimit -f 4; ${COMMAND} --fix`], { cwd, env: environment(), encoding: "utf8" });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot write a.adl") });
  expect(readFileSync(join(cwd, "a.adl"), "utf8")).toBe(text);
  expect(readdirSync(cwd)).toEqual(["a.adl"]);
});

import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, ROOT } from "./support/adl.ts";

function copyOfCommand() {
  const folder = folderWith();
  for (const name of ["adl.cjs", "main.cjs", "main.cache"]) cpSync(join(ROOT, "dist", name), join(folder, name));
  return folder;
}

/** Runs `adl --help` after `setUp`, and says whether V8 was given a cache and took it. */
function start(folder: string, setUp = "") {
  const hook = `${setUp}
    const vm = require("vm"), { Script } = vm;
    vm.Script = class extends Script {
      constructor(...args) { super(...args); console.error(args[1].cachedData ? String(!this.cachedDataRejected) : "none"); }
    };`;
  writeFileSync(join(folder, "hook.cjs"), hook);
  const run = spawnSync(process.execPath, ["-r", "./hook.cjs", "adl.cjs", "--help"], { cwd: folder, encoding: "utf8" });
  return { help: run.stdout, cache: run.stderr.trim() };
}

test("a copy of the command uses the cache where it was made", () => {
  expect(start(copyOfCommand()).cache).toBe("true");
});

test("an edit that keeps the bundle's length is run", () => {
  const folder = copyOfCommand();
  const bundle = join(folder, "main.cjs");
  writeFileSync(bundle, readFileSync(bundle, "utf8").replace("format and compile", "FORMAT AND COMPILE"));
  expect(start(folder)).toEqual({ help: expect.stringContaining("FORMAT AND COMPILE"), cache: "none" });
});

test.each(["version", "platform", "arch"])("under another process.%s the cache is not given to V8", (key) => {
  const run = start(copyOfCommand(), `Object.defineProperty(process, "${key}", { value: "other" });`);
  expect(run).toEqual({ help: expect.stringContaining("Usage: adl"), cache: "none" });
});

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "../support/adl.ts";
import { fromDebian, PROGRAMS, windowsNode } from "./programs.ts";

/** Node cannot write to a Linux pipe under Wine, so this starts the commands there and saves what they did. */
const DRIVER = `const { spawnSync } = require("child_process"), fs = require("fs");
const results = JSON.parse(fs.readFileSync("commands.json", "utf8")).map(({ cwd, args }) => {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  return { status, stdout, stderr };
});
fs.writeFileSync("results.json", JSON.stringify(results));`;

const SET_UP = String.raw`wineboot -i && wine reg add 'HKCU\Software\Wine' /v Version /d win10 /f && touch "$WINEPREFIX/ready"`;

export const windowsPath = (path: string) => `Z:${path.replaceAll("/", "\\")}`;

/** Runs Node for Windows once for each command, with no network. */
export function runOnWindows(commands: { cwd: string; args: string[] }[]) {
  fromDebian("wine", "wine", "wine64");
  const cwd = folderWith({ "driver.cjs": DRIVER, "commands.json": JSON.stringify(commands) });
  const prefix = join(PROGRAMS, "wine");
  const env = {
    ...process.env,
    LC_ALL: "C.UTF-8",
    WINEPREFIX: prefix,
    WINEDEBUG: "-all",
    WINEDLLOVERRIDES: "mscoree,mshtml=",
  };
  const setUp = existsSync(join(prefix, "ready")) ? "true" : SET_UP;
  const script = `{ ${setUp} && wine "$0" driver.cjs; } >log 2>&1; wineserver -w`;
  execFileSync("unshare", ["-n", "sh", "-c", script, windowsNode()], { cwd, env, stdio: "ignore" });
  if (!existsSync(join(cwd, "results.json"))) throw new Error(readFileSync(join(cwd, "log"), "utf8"));
  return JSON.parse(readFileSync(join(cwd, "results.json"), "utf8"));
}

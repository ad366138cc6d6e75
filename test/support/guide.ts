// Follows a page of the manual as a reader would. The paragraph before a code block says which file it is for.

import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect } from "vitest";
import { ADL, folderWith, ROOT, writeFiles } from "./adl.ts";
import { CLEAN_ENV } from "./git.ts";

const BLOCK = /^(?:((?:[^\n`].*\n)*?.*`:)\n\n)?```(\w+)\n([^]*?)^```$/gm;
const AUTHOR = { NAME: "test", EMAIL: "test@example.invalid" };

/** Runs commands in a shell that has `adl` on its PATH, and in which git can commit. */
export function shellWithAdl() {
  const bin = folderWith();
  symlinkSync(ADL, join(bin, "adl"));
  const env: NodeJS.ProcessEnv = { ...CLEAN_ENV, PATH: bin + delimiter + String(process.env.PATH), LC_ALL: "C" };
  for (const [key, value] of Object.entries(AUTHOR)) env[`GIT_AUTHOR_${key}`] = env[`GIT_COMMITTER_${key}`] = value;
  return (cwd: string, command: string) =>
    spawnSync("bash", ["-c", `exec 2>&1; ${command}`], { cwd, env, encoding: "utf8" });
}

/** Each run of lines to keep or remove must be in the file, and the lines to add follow it. */
function applyDiff(file: string, diff: string) {
  let text = readFileSync(file, "utf8");
  for (const [hunk] of diff.matchAll(/(?:^[ -].*\n)+(?:^\+.*\n)*/gm)) {
    const without = (sign: string) => hunk.replace(new RegExp(`^[${sign}].*\n`, "gm"), "").replace(/^./gm, "");
    expect(text).toContain(without("+"));
    text = text.replace(without("+"), () => without("-"));
  }
  writeFileSync(file, text);
}

const withoutCommit = (text: string) => text.replace(/(?<=since )\w{7}\b/g, "COMMIT");

/**
 * Saves, extends or patches each file, runs each `sh` block, and holds each `$ command` to what it is shown to print.
 * Gives the folder that the reader ends in.
 */
export function follow(page: string, cwd: string, from = "") {
  const shell = shellWithAdl();
  const text = readFileSync(join(ROOT, page), "utf8");
  for (const [, lead = "", language, code] of text.slice(text.indexOf(from)).matchAll(BLOCK)) {
    const file = /`([^`]+)`:$/.exec(lead)?.[1];
    if (language === "sh")
      for (const line of code.trim().split("\n")) {
        if (line.startsWith("cd ")) cwd = resolve(cwd, line.slice(3));
        else expect(shell(cwd, line), line).toMatchObject({ status: 0 });
      }
    else if (code.startsWith("$ "))
      for (const [, command, output] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm))
        expect(withoutCommit(shell(cwd, command).stdout), command).toBe(withoutCommit(output));
    else if (file && language === "diff") applyDiff(join(cwd, file), code);
    else if (file && /\badd\b/i.test(lead)) appendFileSync(join(cwd, file), code);
    else if (file) writeFiles(cwd, { [file]: code });
  }
  return cwd;
}

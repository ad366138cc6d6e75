// What only the disk and git know about a skill's files: run bits and symbolic links.
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { adl, findings, folderWith } from "./support/adl.ts";
import { read, skillMd } from "./support/builds.ts";
import { commitAll, run } from "./support/git.ts";

const SCRIPT = "skills/a/scripts/look.sh";
const SKILL = {
  "skills/a/SKILL.md": skillMd("a", "Run `./scripts/look.sh POD`.\n"),
  [SCRIPT]: "#!/usr/bin/env bash\n",
};

test("a script's run bit is git's, where git has one", () => {
  const cwd = folderWith(SKILL);
  commitAll(cwd);
  chmodSync(join(cwd, SCRIPT), 0o755);
  expect(findings(cwd)).toEqual(["skills/a/SKILL.md:5 unrunnable-script"]);
  run(cwd, "git", ["add", "--chmod=+x", SCRIPT]);
  chmodSync(join(cwd, SCRIPT), 0o644);
  expect(findings(cwd)).toEqual([]);
});

test("the fix puts the script's interpreter before it", () => {
  const cwd = folderWith(SKILL);
  expect(adl(cwd, ["check", "--fix", "--max-warnings", "0"]).status).toBe(0);
  expect(read(cwd, "skills/a/SKILL.md")).toContain("Run `bash ./scripts/look.sh POD`.");
});

test.each(["", "/SKILL.md"])("200 links skills/NAME%s that dangle are one finding, with a target", (file) => {
  const cwd = folderWith({ "skills/a/SKILL.md": skillMd("a") });
  for (let at = 100; at < 300; at++) {
    if (file) mkdirSync(join(cwd, `skills/s${at}`));
    symlinkSync(`../gone/s${at}${file}`, join(cwd, `skills/s${at}${file}`));
  }
  const { diagnostics } = JSON.parse(adl(cwd, ["check", "--format", "json"]).stdout);
  expect(diagnostics).toMatchObject([{ message: expect.stringMatching(/dangles.*\.\.\/gone\/s100.*199 more/) }]);
});

test("a named file that is a dangling link is called that", () => {
  const cwd = folderWith({ "skills/a/SKILL.md": skillMd("a", "Follow [the guide](guide.md).\n") });
  symlinkSync("../gone.md", join(cwd, "skills/a/guide.md"));
  expect(adl(cwd, ["check"]).stdout).toContain("a symbolic link that dangles: there is nothing at ../gone.md");
});

test("the advice on mirrors names a folder that builds", () => {
  const cwd = folderWith({
    "one/a/SKILL.md": skillMd("a"),
    "one/b/SKILL.md": "---\nname: b\n---\nNo description.\n",
    "two/a/SKILL.md": skillMd("a", "Read the logs.\n"),
  });
  const { stdout, stderr } = adl(cwd, ["build", "--target", "kiro"]);
  const [, command] = /as in "adl (.*?)".*errors to fix first in one/.exec(stdout + stderr);
  expect(adl(cwd, command.split(" ")).status).toBe(0);
});

test("a build's notes stay short, however many skills they are about", () => {
  const names = Array.from({ length: 200 }, (_, at) => `s${at}`);
  const cwd = folderWith(
    Object.fromEntries(
      names.flatMap((name) => [
        [`${name}/SKILL.md`, skillMd(name, "Read it.\n", `own-${name}: 1`)],
        [`${name}/.env`, ""],
      ]),
    ),
  );
  const report = (...flags: string[]) => adl(cwd, ["build", "--target", "agent-skills", ...flags]).stdout;
  expect(report()).toMatch(/^(?:.{1,200}\n){3}$/);
  expect(report("--all-notes")).toContain("s199/.env");
});

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { dump, load } from "js-yaml";
import { expect, test } from "vitest";
import { ADL, folderWith, ROOT, writeFiles } from "../support/adl.ts";
import { codeBlockWith } from "../support/docs.ts";
import { agent, CHART, promptModule } from "../support/samples.ts";
import { CLEAN_ENV, commitAll, freshClone, run } from "./install.ts";
import { fromConda, helmBin, withPath } from "./programs.ts";

const ACTION = readFileSync(join(ROOT, "action.yml"), "utf8");
const action = load(ACTION);

const chartWith = (moduleName: string, ...rules: string[]) => ({
  "crews/ops/Chart.yaml": CHART,
  "crews/ops/templates/agents.yaml": `${agent("nodes", "style")}---\n${agent("disks", "tone")}`,
  "crews/ops/templates/tone.yaml": promptModule("tone", "ALWAYS be brief"),
  "crews/ops/templates/style.yaml": promptModule(moduleName, ...rules),
});

function shell(cwd: string, script: string, env: NodeJS.ProcessEnv, ...args: string[]) {
  return spawnSync("bash", ["-e", "-o", "pipefail", "-c", script, "bash", ...args], {
    cwd,
    env: { ...CLEAN_ENV, ...env },
    encoding: "utf8",
  });
}

function pathWithAdl(...folders: string[]) {
  const bin = folderWith();
  symlinkSync(ADL, join(bin, "adl"));
  return { PATH: withPath(bin, ...folders).PATH };
}

test("actionlint accepts the Action, its steps and the documented workflow", () => {
  const bin = fromConda("actionlint", "actionlint", "actionlint=1.7.12", "shellcheck");
  // actionlint reads an action's metadata but not its steps, so they are also given to it as a workflow.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
  const folder = folderWith({
    "adl/action.yml": ACTION,
    ".github/workflows/adl.yml": codeBlockWith("ci.md", "workflows/adl.yml").replace("OWNER/REPO@COMMIT", "./adl"),
    ".github/workflows/steps.yml": dump({
      on: { workflow_call: { inputs } },
      jobs: { steps: { "runs-on": "ubuntu-latest", steps: action.runs.steps } },
    }),
  });
  commitAll(folder);
  expect(shell(folder, "actionlint", { PATH: withPath(bin).PATH })).toMatchObject({ status: 0, stdout: "" });
});

test("the Action's steps build adl from a clone and annotate the checkout", () => {
  const checkout = folderWith({
    ...chartWith("renamed", "NEVER guess"),
    "crews/my skills/a.adl": "WHEN asked say so\n",
  });
  const temporary = folderWith({ path: "" });
  const given = { paths: "ops\nmy skills\n", "working-directory": "crews", "sarif-file": "out/adl.sarif" };
  const fill = (text: string) =>
    text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => given[name] ?? action.inputs[name].default);
  const runner = {
    GITHUB_ACTION_PATH: freshClone().folder,
    GITHUB_WORKSPACE: checkout,
    GITHUB_PATH: join(temporary, "path"),
    RUNNER_TEMP: temporary,
  };
  const [build, check] = action.runs.steps.map((step) =>
    shell(join(checkout, fill(step["working-directory"] ?? ".")), step.run, {
      ...runner,
      ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)])),
      PATH: readFileSync(runner.GITHUB_PATH, "utf8").replaceAll("\n", delimiter) + process.env.PATH,
    }),
  );
  expect(build.status, build.stderr).toBe(0);
  expect(check.status, check.stderr).toBe(1);
  expect(check.stdout.match(/^::error file=[^,]+/gm)).toEqual([
    "::error file=crews/my skills/a.adl",
    "::error file=crews/ops/templates/agents.yaml",
  ]);
  expect(readFileSync(join(checkout, "crews/out/adl.sarif"), "utf8")).toContain('"ruleId":"unknown-reference"');
});

test("the documented GitLab job installs adl from git, writes its report and fails", () => {
  const { folder, commit } = freshClone();
  const { adl: job } = load(
    codeBlockWith("ci.md", ".gitlab-ci.yml").replace("GIT_URL#COMMIT", `file://${folder}#${commit}`),
  );
  const prefix = folderWith();
  const checkout = folderWith(chartWith("renamed", "NEVER guess"));
  const result = shell(checkout, job.script.join("\n"), {
    npm_config_prefix: prefix,
    PATH: withPath(join(prefix, "bin")).PATH,
  });
  expect(result, result.stderr).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("error[unknown-reference]"),
  });
  const report = JSON.parse(readFileSync(join(checkout, job.artifacts.reports.codequality), "utf8"));
  expect(report).toMatchObject([{ check_name: "unknown-reference" }]);
});

test("pre-commit catches a renamed module in the agent that did not change, and formats", () => {
  const preCommit = join(fromConda("pre-commit", "pre-commit", "pre-commit=4.7.0"), "pre-commit");
  const { folder, commit } = freshClone();
  const config = codeBlockWith("ci.md", ".pre-commit-config.yaml").replace("GIT_URL", folder).replace("COMMIT", commit);
  const checkout = folderWith({ ...chartWith("style", "NEVER guess"), ".pre-commit-config.yaml": config });
  commitAll(checkout);
  // pre-commit hides the user's npm configuration, which may name the registry.
  const env = {
    PRE_COMMIT_HOME: folderWith(),
    npm_config_registry: run(ROOT, "npm", ["config", "get", "registry"]).trim(),
  };
  const stageAndRun = (files: Record<string, string>) => {
    writeFiles(checkout, files);
    return shell(checkout, 'git add --all && "$1" run', env, preCommit);
  };

  const renamed = stageAndRun(chartWith("renamed", "NEVER  guess"));
  expect(renamed.status, renamed.stdout).toBe(1);
  expect(renamed.stdout).toMatch(/error\[unknown-reference\][^]*crews\/ops\/templates\/agents\.yaml:8/);
  expect(renamed.stdout).toContain("Formatted crews/ops/templates/style.yaml");
  const mended = stageAndRun({ ...chartWith("style", "NEVER invent"), "README.md": "Notes\n" });
  expect(mended.status, mended.stdout).toBe(0);
});

test("the documented baseline turns a failing project green", () => {
  const checkout = folderWith(chartWith("renamed", "ASERT it is short"));
  const result = shell(checkout, codeBlockWith("ci.md", "--update-baseline"), pathWithAdl());
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("The baseline holds 1 known finding") });
  expect(existsSync(join(checkout, "adl-baseline.json"))).toBe(true);
});

test("the documented script shows which prompts a change reaches", () => {
  const checkout = folderWith(chartWith("style", "NEVER guess"));
  const base = commitAll(checkout);
  writeFiles(checkout, chartWith("style", "NEVER invent"));
  commitAll(checkout);
  const result = shell(checkout, codeBlockWith("ci.md", "prompt-diff.sh"), pathWithAdl(helmBin()), base, "crews/ops");
  expect(result.status, result.stderr).toBe(0);
  expect(result.stdout.match(/^(?:\+\+\+ \S+|[-+]NEVER.*)/gm)).toEqual([
    "+++ after/ops/agents/nodes/system.txt",
    "-NEVER guess",
    "+NEVER invent",
  ]);
});

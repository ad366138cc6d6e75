import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { dump, load } from "js-yaml";
import { expect, test } from "vitest";
import { ADL, folderWith, ROOT, writeFiles } from "../support/adl.ts";
import { codeBlockWith } from "../support/docs.ts";
import { agent, CHART, promptModule } from "../support/samples.ts";
import { CLEAN_ENV, commitAll, run } from "../support/git.ts";
import { freshClone } from "./install.ts";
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
    ".github/workflows/adl.yml": codeBlockWith("guides/review-a-pull-request.md", "name: ADL").replace(
      "OWNER/REPO@COMMIT",
      "./adl",
    ),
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
  const base = commitAll(checkout);
  writeFiles(checkout, { "crews/ops/templates/tone.yaml": promptModule("tone", "ALWAYS be very brief") });
  const temporary = folderWith({ path: "" });
  const given = {
    paths: "ops\nmy skills\n",
    "working-directory": "crews",
    "sarif-file": "out/adl.sarif",
    "diff-base": base,
  };
  const fill = (text: string) =>
    text.replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => given[name] ?? action.inputs[name].default);
  const runner = {
    GITHUB_ACTION_PATH: freshClone().folder,
    GITHUB_WORKSPACE: checkout,
    GITHUB_PATH: join(temporary, "path"),
    GITHUB_STEP_SUMMARY: join(temporary, "summary"),
    RUNNER_TEMP: temporary,
  };
  const [build, check, diff] = action.runs.steps.map((step) =>
    shell(join(checkout, fill(step["working-directory"] ?? ".")), step.run, {
      ...runner,
      ...Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)])),
      PATH: readFileSync(runner.GITHUB_PATH, "utf8").replaceAll("\n", delimiter) + withPath(helmBin()).PATH,
    }),
  );
  expect(build.status, build.stderr).toBe(0);
  expect(check.status, check.stderr).toBe(1);
  expect(check.stdout.match(/^::error file=[^,]+/gm)).toEqual([
    "::error file=crews/my skills/a.adl",
    "::error file=crews/ops/templates/agents.yaml",
  ]);
  expect(readFileSync(join(checkout, "crews/out/adl.sarif"), "utf8")).toContain('"ruleId":"unknown-reference"');
  expect(diff.status, diff.stderr).toBe(0);
  expect(readFileSync(runner.GITHUB_STEP_SUMMARY, "utf8")).toMatch(/^\+ +7 {2}ALWAYS be very brief$/m);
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
  commitAll(checkout);
  run(checkout, "git", ["rm", "--quiet", "crews/ops/templates/style.yaml"]);
  expect(stageAndRun({})).toMatchObject({ status: 1, stdout: expect.stringContaining("unknown-reference") });
});

test("the documented baseline turns a failing project green", () => {
  const checkout = folderWith(chartWith("renamed", "ASSERt it is short"));
  const result = shell(checkout, codeBlockWith("ci.md", "--update-baseline"), pathWithAdl());
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("The baseline holds 1 known finding") });
  expect(existsSync(join(checkout, "adl-baseline.json"))).toBe(true);
});

test("adl diff renders a chart on both sides, and points at the template's line", () => {
  const checkout = folderWith({
    ...chartWith("style", "NEVER guess", "ALWAYS answer in {{ .Values.language }}"),
    "crews/ops/values.yaml": "language: French\n",
  });
  const base = commitAll(checkout);
  writeFiles(checkout, { "crews/ops/values.yaml": "language: German\n" });
  commitAll(checkout);
  const result = shell(checkout, 'adl diff "$1" crews/ops --format json', pathWithAdl(helmBin()), base);
  const at = { file: "crews/ops/templates/style.yaml", line: 8 };
  expect(JSON.parse(result.stdout).rules).toEqual([
    {
      change: "changed",
      before: { ...at, text: "ALWAYS answer in French" },
      after: { ...at, text: "ALWAYS answer in German" },
      agents: ["nodes"],
      skills: [],
    },
  ]);
});

test("adl diff lists the lines of a chart that these values do not render", () => {
  const chart = (on: string, off: string) => chartWith("style", on, "{{- if .Values.write }}", off, "{{- end }}");
  const checkout = folderWith({ ...chart("NEVER guess", "ALWAYS ask"), "crews/ops/values.yaml": "write: false\n" });
  commitAll(checkout);
  writeFiles(checkout, chart("NEVER guess twice", "NEVER ask"));
  expect(JSON.parse(shell(checkout, "adl diff HEAD --format json", pathWithAdl(helmBin())).stdout)).toMatchObject({
    rules: [{ after: { text: "NEVER guess twice" } }],
    notCompared: [{ file: "crews/ops/templates/style.yaml", lines: [9] }],
  });
});

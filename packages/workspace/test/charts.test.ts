import { sourceOf } from "@adl/model";
import { expect, test } from "vitest";
import { buildProject } from "../src/operations/build.ts";
import { checkPaths } from "../src/operations/check.ts";
import { Workspace } from "../src/projects/workspace.ts";
import { findingsIn, textAt, workspaceWith } from "./in-memory.ts";
import { fixture } from "./memory.ts";

const CHART = { "Chart.yaml": "apiVersion: v2\nname: c\nversion: 0.1.0\n" };
const module = (content: string) =>
  `apiVersion: kubemoot.ai/v1alpha1\nkind: PromptModule\nmetadata: {name: m}\nspec:\n  content: ${content}\n`;

test("printed text is checked for as long as a template prints it", () => {
  const agent = "{apiVersion: kubemoot.ai/v1alpha1, kind: Agent, metadata: {name: a}, spec: {promptRefs: [m]}}";
  const files = {
    ...CHART,
    "templates/a.yaml": agent,
    "values.yaml": "a: WHEN asked explain\n",
    "b.md": "WHEN asked explain\n",
  };
  const workspace = workspaceWith({ ...files, "templates/m.yaml": module("{{ .Values.a | quote }}") });
  const [{ project }] = workspace.with({ isIncremental: true }).select(["."]);
  const after = (path: string, text: string) => {
    project.setFile(sourceOf(`/project/${path}`, text));
    const diagnostics = [...project.paths()].flatMap((each) => project.diagnosticsOf(each));
    return diagnostics.map(({ file, rule }) => `${file.path} ${rule.id}`);
  };
  expect(after("values.yaml", "a: WHEN paged explain\n")).toEqual(["/project/values.yaml missing-then"]);
  expect(after("values.yaml", "c: WHEN paged explain\n")).toEqual(["/project/templates/m.yaml unread-text"]);
  expect(after("templates/m.yaml", module('{{ .Files.Get "b.md" | quote }}'))).toEqual(["/project/b.md missing-then"]);
  expect(after("templates/m.yaml", module("NEVER guess"))).toEqual([]);
});

test("a generated copy is stale once its source, or a fragment of it, changes", async () => {
  const source = (description: string) => `---\ndescription: ${description}\ncrew: ops\n---\nINCLUDE "f.adl"\n`;
  const sources = { ...CHART, "tls.adl": source("Rotate expired TLS certificates."), "f.adl": "NEVER guess\n" };
  const built = workspaceWith(sources);
  await buildProject(built, ["."], { target: "helm", out: "." });
  const copies = ["templates/adl/ops.yaml", ".adl-build.json"].map((path) => [
    path,
    textAt(built, path).replaceAll("\n", "\r\n"),
  ]);
  const staleWith = (changes: object) =>
    findingsIn(workspaceWith({ ...Object.fromEntries(copies), ...sources, ...changes }), "tls.adl").includes(
      "tls.adl stale-output",
    );
  expect(staleWith({})).toBe(false);
  expect(staleWith({ "f.adl": "NEVER lie\n" })).toBe(true);
  expect(staleWith({ "tls.adl": source("Renew TLS certificates that expire.") })).toBe(true);
  expect(staleWith({ ".helmignore": "templates/adl/\n" })).toBe(true);
});

test("what 0.2.0 wrote into a chart is still checked, and the next build takes it over", async () => {
  const fileSystem = fixture("chart-by-0.2.0");
  const open = () => new Workspace({ cwd: "/project", fileSystem });
  expect(findingsIn(open(), ".")).toEqual([]);
  fileSystem.edit("/project/care.adl", "guess", "lie");
  expect(findingsIn(open(), ".")).toEqual(["skills/tls.adl stale-output"]);
  await buildProject(open(), ["."], { target: "helm", out: "." });
  expect(Object.keys(fileSystem.tree("/project")).filter((path) => path.includes("adl/"))).toEqual([
    "templates/adl/ops.yaml",
  ]);
  expect(findingsIn(open(), ".")).toEqual([]);
});

test("a finding in a branch names the values that turn it on, also in text that is printed there", () => {
  const content = `|
    {{- if and .Values.audit (not .Values.quiet) }}
    ASERT it is so
    {{- else if eq .Values.mode "long" }}
    {{- .Values.text | nindent 4 }}
    {{- end }}`;
  const files = { ...CHART, "values.yaml": "text: WHEN paged explain\n", "templates/m.yaml": module(content) };
  const { diagnostics } = checkPaths(workspaceWith(files), ["."]);
  expect(diagnostics.map(({ message }) => /\(only when (.*)\)$/.exec(message)?.[1])).toEqual([
    "audit is set and quiet is not set",
    '(audit is not set or quiet is set) and mode is "long"',
  ]);
});

test("a misread assertion names the trigger word", () => {
  const scenario = 'DEFINE CONST QUESTION AS "Who leads?"\nASSERT(synthesis CONTAINS "ops-coordinator")\n';
  const { diagnostics } = checkPaths(workspaceWith({ "fitness/a.adl": scenario }), ["."]);
  expect(diagnostics.map(({ message }) => message)).toContainEqual(
    expect.stringContaining('trigger word "coordinator"'),
  );
});

// After `adl import`, the real Helm renders the same manifests, also with values that the import never saw.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { loadAll } from "js-yaml";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fixture } from "../../packages/workspace/test/memory.ts";
import { adl, findings, folderWith, writeFiles, type Files } from "../support/adl.ts";
import { built, read, treeOf } from "../support/builds.ts";
import { commitAll } from "../support/git.ts";
import { follow } from "../support/guide.ts";
import { CORPUS, fromConda, helmBin, withPath } from "./programs.ts";

const META = '{{- include "shop.meta" . | nindent 2 }}';
const document = (kind: string, name: string, spec: string, metadata = META) =>
  `---\napiVersion: kubemoot.ai/v1alpha1\nkind: ${kind}\nmetadata:\n  name: ${name}\n  ${metadata}\nspec:\n  ${spec}\n`;
const module = (name: string, spec: string, metadata?: string) => document("PromptModule", name, spec, metadata);
const EVIDENCE = 'content: |\n    ALWAYS sign\n    {{- include "shop.evidence" . | nindent 4 }}';

/** Has the habits of many authors. */
const SHOP: Files = {
  "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.2.3\n",
  "values.yaml":
    "crew: desk\nlimit: 100\nextra: ALWAYS smile\nfraud: { enabled: false }\nregions: [{ name: eu, rule: NEVER convert money }]\n",
  "files/policy.md": "WHEN the amount is high THEN ask a person\n",
  "modules/globbed.adl": "NEVER whisper\n",
  "charts/sub/Chart.yaml": "apiVersion: v2\nname: sub\nversion: 0.1.0\n",
  "charts/sub/templates/m.yaml": module(
    "sub",
    "content: NEVER share a card number",
    "labels: { chart: {{ .Chart.Name }} }",
  ),
  "templates/_helpers.tpl": `{{- define "shop.meta" -}}
namespace: {{ .Release.Namespace | quote }}
labels:
  kubemoot.ai/crew: {{ .Values.crew }}
  {{- with .Values.labels }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}
{{- define "shop.evidence" -}}
NEVER invent an amount
{{- end }}
`,
  "templates/agent.yaml": document(
    "Agent",
    "clerk",
    "enabledTools: [orders_get]\n  promptRefs:\n    - clerk-role\n    - limit\n    - extra\n    - {{ .Release.Name }}-base",
    "labels:\n    kubemoot.ai/crew: {{ .Values.crew }}",
  ),
  "templates/prompts/all.yaml": [
    module("clerk-role", 'order: 10 # first of all\n  content: |\n    NEVER print {{ "{{" }} secrets }}'),
    module("{{ .Release.Name }}-base", "content: |-\n    ALWAYS answer first"),
    module(
      "folded",
      "content: >\n    You handle refunds,\n    and are brief.\n\n    ALWAYS name the currency\n  order: 30",
    ),
    module("quoted", String.raw`content: "ALWAYS say \"hello\"\nNEVER shout\té"`),
    module("policy", 'content: |\n{{ .Files.Get "files/policy.md" | indent 4 }}'),
    module("extra", "content: {{ .Values.extra | quote }}"),
    module(
      "limit",
      "content: |\n    ALWAYS check the date\n    {{- if gt (int .Values.limit) 500 }}\n    ALWAYS call boss_ask() first\n    {{- end }}",
    ),
    module("braces", "{ content: NEVER sigh }"),
    module("globbed", 'content: {{ (.Files.Glob "modules/*").AsConfig | quote }}'),
    `{{- range .Values.regions }}\n${module("region-{{ .name }}", "content: {{ .rule }}", "labels: {}")}{{- end }}\n`,
  ].join(""),
  "templates/crlf.yaml": (module("one", EVIDENCE) + module("two", EVIDENCE)).replaceAll("\n", "\r\n"),
  "templates/fraud.yaml": `{{- if .Values.fraud.enabled }}
${document("Skill", "chargeback", "# For the coordinator.\n  description: Handle a chargeback that a bank has opened.\n  content: |\n    ALWAYS gather the receipt")}{{- end }}
`,
};

describe.each([
  ["Helm 3", () => fromConda("helm3", "helm", "kubernetes-helm=3")],
  ["Helm 4", helmBin],
])("%s", (_, bin) => {
  function chartWith(files: Files) {
    vi.stubEnv("PATH", withPath(bin()).PATH);
    onTestFinished(() => void vi.unstubAllEnvs());
    return folderWith(files);
  }
  const rendered = (cwd: string, ...args: string[]) =>
    loadAll(execFileSync("helm", ["template", "blue", ".", "-n", "prod", ...args], { cwd, encoding: "utf8" }))
      .filter(Boolean)
      .sort((a, b) => `${a.kind} ${a.metadata.name}`.localeCompare(`${b.kind} ${b.metadata.name}`));

  test("a chart renders the same, and the report says what stays", () => {
    const cwd = chartWith(SHOP);
    const both = () => [
      rendered(cwd),
      rendered(cwd, "--set", "fraud.enabled=true,crew=web,labels.team=money,limit=900"),
    ];
    const before = both();
    const { stdout } = adl(cwd, ["import"]);
    expect(both()).toEqual(before);
    expect(stdout.match(/(?<=:\d+: module ).*/g)).toEqual([
      "extra: its text depends on .Values.extra",
      "limit: its text depends on .Values.limit",
      "braces: its spec is in braces; write it as a block",
      expect.stringMatching(/^globbed: its text depends on /),
      "region-{{…}}: its text depends on .Values.regions.*.rule",
    ]);
    expect(read(cwd, "skills/chargeback.adl")).toContain("# For the coordinator.\ndescription:");
    expect(read(cwd, "modules/one.adl")).toContain('INCLUDE "../fragments/evidence.adl"');
    expect(Object.keys(treeOf(cwd, "templates/adl"))).toEqual(["desk.yaml"]);
    expect(adl(cwd, ["build", "--check"]).status).toBe(0);
  });

  test("a file that the notes print stays in the chart", () => {
    const cwd = chartWith({ ...SHOP, "templates/NOTES.txt": '{{ .Files.Get "files/policy.md" }}\n' });
    expect(adl(cwd, ["import"]).stdout).toContain("it prints the file files/policy.md, which a template that stays");
    expect(read(cwd, "files/policy.md")).toBe(SHOP["files/policy.md"]);
  });

  test("the guide works as written", () => {
    const cwd = chartWith(SHOP);
    commitAll(cwd);
    follow("docs/guides/adopt-a-chart.md", cwd);
    const specs = new Map(rendered(cwd).map(({ metadata, spec }) => [metadata.name, spec]));
    expect(specs.get("clerk-role").content).toBe("NEVER print {{ secrets }}\nNEVER promise a date\n");
    expect(specs.get("returns").promptRefs).toEqual(["returns-role"]);
    expect(specs.has("returns-role")).toBe(true);
  });

  test("check takes values, and reports where the text is written", () => {
    const cwd = chartWith({ ...SHOP, "prod.yaml": "crew: desk\nextra: |\n  ALWAYS call ledger_write() last\n" });
    const lineOf = (words: string) => read(cwd, "templates/prompts/all.yaml").split(words)[0].split("\n").length;
    expect(adl(cwd, ["check", "--set", "limit=1", "--format", "compact"])).toEqual({
      status: 0,
      stdout: "",
      stderr: "",
    });
    expect(findings(cwd, "-f", "prod.yaml")).toEqual(["prod.yaml:3 tool-not-enabled"]);
    expect(findings(cwd, "--set", "extra=WHEN")).toEqual([
      `templates/prompts/all.yaml:${lineOf(".Values.extra")} empty-clause`,
    ]);
    expect(adl(cwd, ["check", "--set", "limit=900", "--format", "compact"]).stdout).toMatch(
      new RegExp(`^templates/prompts/all.yaml:${lineOf("boss_ask")}:.*\\(only when limit is above 500\\)\n$`),
    );
  });

  test("check blames no line that only has the same word, and tells the lines of one action apart", () => {
    const cwd = chartWith({
      "Chart.yaml": SHOP["Chart.yaml"],
      "values.yaml": "# ASERT is a slip\nname: a\nunused: ASERT never\n",
      "prod.yaml": "extra: ASERT prod\n",
      "files/a.md": "ASERT one\nASERT two\n",
      "templates/a.yaml": module(
        "a",
        'content: |\n{{ .Files.Get (printf "files/%s.md" .Values.name) | indent 4 }}',
        "labels: {}",
      ),
      "templates/b.yaml": module("b", "content: {{ .Values.extra | quote }}", "labels: {}"),
    });
    const errors = (...args: string[]) =>
      findings(cwd, "-f", "prod.yaml", ...args).filter((each) => each.includes("misspelled"));
    expect(errors().map((each) => each.replace(/:.*/, ""))).toEqual([
      "prod.yaml",
      "templates/a.yaml",
      "templates/a.yaml",
    ]);
    expect(errors("prod.yaml")).toEqual(["prod.yaml:1 misspelled-keyword"]);
  });

  test("check with values keeps the findings of a file outside the chart", () => {
    const cwd = chartWith({
      "chart/Chart.yaml": SHOP["Chart.yaml"],
      "chart/templates/a.yaml": module("a", "content: ALWAYS sign", "labels: {}"),
      "other/adl.config.json": "{}",
      "other/b.adl": "---\nname: b\ndescription: Use when asked to greet\n---\nASERT one\n",
    });
    expect(findings(cwd, "--set", "a=1", "chart", "other/b.adl")).toContain("other/b.adl:5 misspelled-keyword");
  });

  test("a source's own metadata goes over the chart's", () => {
    const cwd = chartWith(SHOP);
    adl(cwd, ["import"]);
    const frontMatter = ["kind: module", "crew: web", 'labels: { tier: "1" }', 'annotations: { note: "`{{ a }}`" }'];
    writeFiles(cwd, { "modules/own.adl": `---\n${frontMatter.join("\n")}\n---\nNEVER hum\n` });
    built(cwd);
    expect(
      rendered(cwd, "--set", "labels.team=money").find(({ metadata }) => metadata.name === "own").metadata,
    ).toEqual({
      name: "own",
      namespace: "prod",
      labels: { "kubemoot.ai/crew": "web", team: "money", tier: "1" },
      annotations: { note: "`{{ a }}`" },
    });
    expect(findings(cwd).filter((found) => found.includes("stale-output"))).toEqual([]);
  });

  test("a build that takes over the output of 0.2.0 renders the same", () => {
    const files = fixture("chart-by-0.2.0");
    const cwd = chartWith({ ...files.tree("/project"), ".adl-build.json": files.read("/project/.adl-build.json") });
    const before = rendered(cwd);
    built(cwd, ["--target", "helm", "-o", "."]);
    expect(rendered(cwd)).toEqual(before);
  });

  test.runIf(CORPUS)("a real chart goes through an import, an edit, a diff and Helm", () => {
    const cwd = chartWith({});
    cpSync(join(CORPUS, "homelab-pilot-crew"), cwd, { recursive: true });
    const both = () => [
      rendered(cwd),
      rendered(cwd, "-f", "values-skills.yaml", "--set", "kubernetesAccess.writeAccess=true"),
    ];
    const [before, known] = [both(), findings(cwd).length];
    expect(adl(cwd, ["import", "--fragments"]).stdout).toMatch(
      /in 7 texts[^]*Moved 30 modules and 2 skills, and left 5\./,
    );
    expect(both()).toEqual(before);
    expect(findings(cwd)).toHaveLength(known);
    commitAll(cwd);
    appendFileSync(join(cwd, "modules/response-style.adl"), "NEVER promise a date\n");
    expect(adl(cwd, ["diff", "HEAD"]).stdout).toContain("1 rule added.");
    built(cwd);
    expect(JSON.stringify(rendered(cwd))).toContain("NEVER promise a date");
  });
});

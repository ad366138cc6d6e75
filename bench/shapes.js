// Inputs of awkward shapes. Each takes a size and gives the files of a project.
import { generateSkills } from "./skills.js";

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
const source = (body) => ({ "skill.adl": `---\ndescription: Rotate TLS certificates.\ncrew: ops\n---\n${body}\n` });
const skillMd = (body) => ({ "tls/SKILL.md": `---\nname: tls\ndescription: Rotate TLS certificates.\n---\n${body}\n` });
const head = (kind, name) =>
  `apiVersion: kubemoot.ai/v1alpha1\nkind: ${kind}\nmetadata: { name: ${name}, labels: { kubemoot.ai/crew: ops } }\n`;
const module = (name, body) =>
  `${head("PromptModule", name)}spec:\n  content: |\n${body.replace(/^(?=.)/gm, "    ")}\n`;
const scenario = (text) => ({ "fitness/a.adl": `DEFINE CONST QUESTION AS "Why?"\n${text}\n` });
const kagent = (prompt) => ({
  "agent.yaml": `apiVersion: kagent.dev/v1alpha2\nkind: Agent\nmetadata: { name: a }\nspec:\n  declarative:\n    promptTemplate: { dataSources: [{ name: a }] }\n    systemMessage: |\n      ${prompt}\n`,
});

/** Each of these is repeated on one line, in each kind of file. */
export const REPEATED = [
  "(",
  '"',
  "{{",
  "[",
  "`",
  "<",
  "{",
  "${",
  " ",
  "a-",
  "a.",
  "f(a=",
  "a_b() ",
  "“a",
  '\\"',
  "[a](",
  "# ",
  "x: ",
  "WHEN ",
  "THEN ",
  ". NEVER a",
  "{{.a}}",
  "{{if .a}}{{end}}",
  "://a:",
  "$1",
  "\u202e",
  "1",
];

export const HOLDERS = {
  source: (line) => source(`WHEN a ${line}`),
  "skill-md": (line) => skillMd(`DEFINE COMPONENT a\nALWAYS ${line}`),
  description: (line) => ({ "skill.adl": `---\ndescription: ${JSON.stringify(line)}\n---\nALWAYS a\n` }),
  template: (line) => ({ "templates/a.yaml": module("a", `ALWAYS {{ .a }} ${line}`) }),
  yaml: (line) => ({ "a.yaml": `${head("Agent", "a")}spec:\n  promptRefs: ${line}\n` }),
  scenario: (line) => scenario(`ASSERT(synthesis CONTAINS ${line})\nDEFINE CONST MAX_DURATION AS ${line}`),
  kagent,
};

export const SHAPES = {
  "one long line": (size) => skillMd(`ALWAYS ${"read the pod's events, ".repeat(size * 2)}`),
  "one huge skill": (size) => skillMd(times(size, (at) => `WHEN case ${at} holds THEN read log ${at}\n`)),
  "a finding on every line": (size) => ({
    "a.yaml": module(
      "a",
      times(size, (at) => `WHEN case ${at} holds read its log\n`),
    ),
  }),
  "a finding in every branch": (size) => ({
    "templates/a.yaml": `${module("a", "Rules.")}${times(size / 2, (at) => `{{- if .Values.a${at} }}\n    WHEN case ${at} holds\n{{- end }}\n`)}`,
  }),
  "one rule repeated": (size) => source("ALWAYS use tables\nNEVER use tables\n".repeat(size / 2)),
  "rules that share a verb": (size) =>
    source(
      times(
        size / 2,
        (at) => `NEVER delete the kind${at} volume\nWHEN case${at} holds THEN remove the spare${at} volume\n`,
      ),
    ),
  "bands of one quantity": (size) =>
    source(
      `The first match wins.\n${times(size / 10, (at) => `WHEN the load is ${2 * at}-${2 * at + 1} THEN set the band to "b${at}"\n`)}`,
    ),
  "skills that include one long fragment": (size) => ({
    "shared.adl": times(size / 20, (at) => `NEVER delete the kind${at} volume\n`),
    ...Object.fromEntries(
      generateSkills(size / 20).map(({ name, description }, at) => [
        `${name}.adl`,
        `---\ndescription: "${description}"\ncrew: c${at % 10}\n---\nINCLUDE "shared.adl"\nWHEN it is full THEN remove the spare${at} volume\n`,
      ]),
    ),
  }),
  "one agent with many modules": (size) => ({
    "a.yaml": `${times(size / 20, (at) => `${module(`m${at}`, `NEVER delete the kind${at} volume`)}---\n`)}${head("Agent", "a")}spec: { promptRefs: [${times(size / 20, (at) => `m${at}, `)}] }\n`,
  }),
  "many components": (size) =>
    source(times(size / 2, (at) => `DEFINE COMPONENT step-${at}\nALWAYS follow stpe-${at}\n`)),
  "nested rules": (size) => source(times(size / 10, (at) => `${" ".repeat(at % 2000)}WHEN case ${at}:\n`)),
  "ignore comments": (size) => source("# adl-ignore missing-then\n".repeat(size) + "WHEN a"),
  "ignore comments in YAML": (size) => ({
    "a.yaml": `${head("Agent", "a")}spec:\n  promptRefs:\n${times(size / 10, (at) => `    # adl-ignore unknown-reference\n    - m${at}\n`)}`,
  }),
  "many keys from helpers": (size) => ({
    "templates/a.yaml": `${head("Agent", "a")}spec:\n${times(size / 2, (at) => `  k${at}:\n    {{- toYaml .a | nindent 4 }}\n`)}`,
  }),
  "many broken documents": (size) => ({ "a.yaml": `${head("Skill", "a")}spec: a: b\n---\n`.repeat(size / 10) }),
  "calls to unlisted tools among as many": (size) => {
    const count = size * 0.15;
    const word = (at) => String(at).replace(/\d/g, (digit) => "abcdefghij"[digit].repeat(2));
    return {
      "adl.config.json": JSON.stringify({
        tools: { cluster: Array.from({ length: count }, (_, at) => `cluster_read_${word(at)}`) },
      }),
      ...source(times(count, (at) => `WHEN case ${at} holds THEN call cluster_send_${word(at)}()\n`)),
    };
  },
  "many missing modules": (size) => ({
    "a.yaml": times(
      size / 20,
      (at) =>
        `${module(`module-${at}`, "Rules.")}---\n${head("Agent", `a${at}`)}spec: { promptRefs: [absent-${at}] }\n---\n`,
    ),
  }),
  "one name in many folders": (size) =>
    Object.fromEntries(
      Array.from({ length: size / 20 }, (_, at) => [
        `c${at}/a.yaml`,
        `${module("style", "ALWAYS be brief")}---\n${head("Agent", "a")}spec: { promptRefs: [style] }\n`,
      ]),
    ),
  "many agents sharing modules": (size) => ({
    "modules.yaml": generateSkills(20)
      .map(({ body }, at) => module(`m${at}`, body))
      .join("---\n"),
    "agents.yaml": times(
      size / 10,
      (at) =>
        `${head("Agent", `a${at}`)}spec: { enabledTools: [pod_get], promptRefs: [${times(8, (n) => `m${(at + n * 2) % 20}, `)}] }\n---\n`,
    ),
  }),
  "near-identical descriptions": (size) => ({
    "a.yaml": times(
      size / 10,
      (at) =>
        `${head("Skill", `s${at}`)}spec: { description: Diagnose a pod stuck in Pending on a spot node${at % 2 ? "" : ` of pool p${at}`}, content: a }\n---\n`,
    ),
  }),
  "many steps that refer to each other": (size) =>
    skillMd(times(size / 10, (at) => `## Step ${(at % 9) + 1}: Go on\nIf it fails, go to step 2.\n`)),
  "many assertions": (size) =>
    scenario(times(size, (at) => `${at % 2 ? "  " : ""}ASSERT(synthesis CONTAINS "a${at}" OR "b")\n`)),
  "unclosed parentheses in a scenario": (size) => scenario(times(size, () => "REQUIRES (a\n")),
  "a chain of includes": (size) => ({
    ...source('INCLUDE "f0.adl"'),
    ...Object.fromEntries(
      Array.from({ length: size / 50 }, (_, at) => [
        `f${at}.adl`,
        `INCLUDE "f${at + 1}.adl"\nINCLUDE "f${at + 1}.adl"\n`,
      ]),
    ),
  }),
};

/** Projects to build, by their number of crews. */
export const BUILD_SHAPES = {
  "60 to 600 crews": (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, crew) => {
        const parts = [
          times(5, (at) => `${module(`m${crew}-${at}`, `ALWAYS read log ${at}`)}---\n`),
          times(5, (at) => `${head("Agent", `a${crew}-${at}`)}spec: { promptRefs: [m${crew}-${at}] }\n---\n`),
          times(
            5,
            (at) => `${head("Skill", `s${crew}-${at}`)}spec: { description: Mend fault ${at}., content: a }\n---\n`,
          ),
        ];
        const unlabelled = module(`spare-${crew}`, "Rules.").replace(/, labels: .* \} \}/, " }");
        return [`c${crew}/crew.yaml`, parts.join("").replaceAll("crew: ops", `crew: c${crew}`) + unlabelled];
      }),
    ),
};

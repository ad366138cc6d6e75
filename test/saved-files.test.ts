import { describe, expect, test } from "vitest";
import { adl, folderWith } from "./support/adl.ts";
import { CHART, DESCRIPTION, promptModule, SAVED_AS, source } from "./support/samples.ts";

const BODY = ["DEFINE COMPONENT nodes", "WHEN le nœud 😀 is full THNE say so", "WHEN asked say so"];
const FILES = {
  "Chart.yaml": CHART,
  "adl.config.json": '{ "rules": { "missing-then": "warning" } }\n',
  "module.yaml": promptModule("plain", ...BODY),
  "templates/module.yaml": promptModule("templated", "{{- if .Values.on }}", ...BODY, "{{- end }}"),
  "skills/pods.adl": source(...BODY),
};
const SCENARIO =
  'DEFINE CONST QUESTION AS "Which nodes?"\nASSERT(synthesis is non-empty)\nASERT(synthesis CONTAINS "né")\n';
const SKILL_MD = `---\nname: pods\ndescription: "${DESCRIPTION}"\n---\n${BODY.join("\n")}\n`;

const diagnosticsOf = (folder: string, args: string[] = [], input?: Buffer) =>
  JSON.parse(adl(folder, ["check", "--format", "json", ...args], { input }).stdout).diagnostics;

describe.each(Object.entries(SAVED_AS))("saved as %s", (_, save) => {
  const hasBom = save("a").length > 1;
  const both = (files: Record<string, string>, args: string[] = []) => {
    const saved = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
    return [diagnosticsOf(folderWith(files), args), diagnosticsOf(folderWith(saved), args)];
  };

  test("a project gives the same findings", () => {
    const [clean, saved] = both(FILES);
    expect(clean).toHaveLength(7);
    expect(saved).toEqual(clean);
  });

  test("standard input gives the same findings", () => {
    const found = diagnosticsOf(folderWith(), ["-"], save(FILES["module.yaml"]));
    expect(found.map(({ line, column }) => `${line}:${column}`)).toEqual(["8:29", "9:5"]);
  });

  test("a scenario and a SKILL.md differ only where the host trips over a byte order mark", () => {
    const [clean, saved] = both({ "fitness/nodes.adl": SCENARIO, "pods/SKILL.md": SKILL_MD }, ["--severity", "info"]);
    const namesBom = ({ message }) => /byte order mark|BOM|UTF-16/.test(message);
    expect(saved.filter((found) => !namesBom(found))).toEqual(clean);
    expect(saved.filter(namesBom).map(({ file }) => file)).toEqual(
      hasBom ? ["fitness/nodes.adl", "pods/SKILL.md"] : [],
    );
  });
});

test("tabs, .yml, and spaces and accents in paths change nothing", () => {
  const folder = folderWith({
    "mes règles/été 1.yml": promptModule("a", "WHEN\tasked\tTHEN\tanswer", "WHEN\tasked say so"),
  });
  expect(diagnosticsOf(folder, ["mes règles"])).toMatchObject([
    { file: "mes règles/été 1.yml", line: 8, rule: "missing-then" },
  ]);
});

test.each([
  ["Latin-1", Buffer.from(source("NEVER say café"), "latin1")],
  ["UTF-16 with no byte order mark", Buffer.from(source("NEVER guess"), "utf16le")],
])("%s is refused with advice", (_, bytes) => {
  expect(diagnosticsOf(folderWith({ "a.adl": bytes }))).toMatchObject([
    { rule: "unreadable-file", message: expect.stringContaining("save it as UTF-8") },
  ]);
});

test("line ends of CR alone are refused with advice", () => {
  expect(diagnosticsOf(folderWith({ "a.adl": source(...BODY).replaceAll("\n", "\r") }))).toMatchObject([
    { rule: "unreadable-file", message: expect.stringContaining("save it with LF or CRLF") },
  ]);
});

test.each([
  ["a.adl", "---\ndescription:\u00a0Rotate certificates.\n---\nALWAYS renew early\n"],
  ["a.yaml", "apiVersion: kubemoot.ai/v1alpha1\nkind:\u00a0Crew\nmetadata:\n  name: ops\n"],
])("a no-break space after a key of %s is named as the cause", (name, text) => {
  expect(adl(folderWith({ [name]: text }), ["check"]).stdout).toContain("a no-break space (U+00A0)");
});

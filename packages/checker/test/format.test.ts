import { OverlayOutline, REGISTRY } from "@adl/hosts";
import { Catalogue, sourceOf } from "@adl/model";
import { applyEdits, walk } from "@adl/parser";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runsOf } from "../../../test/support/runs.ts";
import { CHART, promptModule, source } from "../../../test/support/samples.ts";
import { isMalformed } from "../src/edits/fixes.ts";
import { formatFile } from "../src/edits/format.ts";
import { analyzeFile } from "../src/engine/analyze.ts";

const environment = {
  root: "/project",
  isMarked: true,
  config: {},
  configFolder: undefined,
  catalogue: new Catalogue(),
  overlays: new OverlayOutline([], () => ""),
  registry: REGISTRY,
  files: {
    exists: (path) => path.endsWith("Chart.yaml"),
    realPath: (path) => (path.endsWith("Chart.yaml") ? path : undefined),
    read: (path) => sourceOf(path, CHART),
  },
  keepsDocuments: false,
};

const analyze = (path: string, text: string) =>
  analyzeFile(sourceOf(`/project/${path}`, text), environment, { keepSyntax: true });
const format = (path: string, text: string) => applyEdits(text, formatFile(analyze(path, text)));

describe("a prompt", () => {
  test.each([
    ["gaps around keywords", "WHEN   a pod fails    THEN  say so\n", "WHEN a pod fails THEN say so\n"],
    ["gaps in a definition", "DEFINE  CONST  A   AS  x  y\n", "DEFINE CONST A AS x  y\n"],
    ["gaps in a declaration", "DEFINE  order  age   AS  a duration\n", "DEFINE order  age AS a duration\n"],
    ["gaps in a list", 'DEFINE tier  AS   ONE OF "a  b",  c \n', 'DEFINE tier AS ONE OF "a  b",  c\n'],
    ["line ends and blank lines", "NEVER guess \t\n \n\n\nALWAYS ask\n\n\n", "NEVER guess\n\nALWAYS ask\n"],
    ["a missing last line end", "NEVER guess\r\nALWAYS ask", "NEVER guess\r\nALWAYS ask\r\n"],
    ["tabs in an indent", "WHEN asked:\n\t- answer\n  \t- stop\n", "WHEN asked:\n    - answer\n    - stop\n"],
    ["a THEN on a later line", "WHEN a\n  or b   THEN  c\n", "WHEN a\n  or b THEN c\n"],
  ])("%s", (_, before, after) => expect(format("a.adl", before)).toBe(after));

  test.each([
    ["strings and code", "ALWAYS say \"a  b\", 'c  d', “e  f” and `g  h`\n"],
    ["a string over two lines", 'ALWAYS say "a  \n\tb"\n'],
    ["a fence", "ALWAYS run:\n```\n\tmake  all  \n\n\n```\n"],
    ["a fence that is never closed", "```\na  \n\n\nb\n"],
    ["columns in tables, lists and prose", "| a  | b |\n\n- a    first\n\nName   Use\n"],
    ["a gap that decides whether a line is a heading", "WHEN\tTO USE\n"],
  ])("keeps %s", (_, text) => expect(format("a.adl", text)).toBe(text));
});

describe("a scenario", () => {
  test("loses the gaps that the runner trims", () => {
    const before = 'DESCRIPTION   A  b \n\n\nDEFINE CONST  QUESTION   AS  "a  b"\nASSERT( synthesis  is non-empty )';
    const after = 'DESCRIPTION A  b\n\nDEFINE CONST QUESTION AS "a  b"\nASSERT(synthesis  is non-empty)\n';
    expect(format("fitness/a.adl", before)).toBe(after);
  });

  test.each(['DEFINE  CONST QUESTION AS "a"\n', "ASSERT(f(x) )\n", 'ASSERT(synthesis CONTAINS "a  \n\n\nb")\n'])(
    "keeps %j, which the runner would read differently",
    (text) => expect(format("fitness/a.adl", text)).toBe(text),
  );
});

describe("the file around a body", () => {
  test("keeps its front matter", () => {
    expect(format("a.adl", "---\nkind:   module  \n\n\n---\nNEVER  guess\n")).toBe(
      "---\nkind:   module  \n\n\n---\nNEVER guess\n",
    );
  });

  test("keeps its YAML, and loses the indent of blank lines", () => {
    const around = (body: string) => `${promptModule("a").trimEnd()}+  # note\n${body}\n\n\n  order:   1  \n`;
    expect(format("a.yaml", around("    NEVER  guess\n    \n  \n    ALWAYS ask "))).toBe(
      around("    NEVER guess\n\n    ALWAYS ask"),
    );
  });

  test("keeps a quoted body", () => {
    const text = promptModule("a").replace("|", '"NEVER  guess "');
    expect(format("a.yaml", text)).toBe(text);
  });

  test("keeps the lines of Helm actions, and the blank line of each branch", () => {
    const template = (rule: string) =>
      promptModule("a", "ALWAYS  {{ .a }} ", "{{ if  .b }}", rule, "", "{{ else }}", "", "NEVER stop", "{{ end }}");
    expect(format("templates/a.yaml", template("NEVER  guess "))).toBe(template("NEVER guess"));
  });

  test("keeps prose, hard breaks and indented code in Markdown", () => {
    const prose = source("NEVER  guess ", "", "", "Some text");
    expect(format("a/SKILL.md", prose)).toBe(prose);
    const rules = (gap: string) => source(`WHEN a${gap}THEN b  `, "NEVER guess", "", "\tmake all");
    expect(format("a/SKILL.md", rules("   "))).toBe(rules(" "));
  });
});

describe("for any text", () => {
  const gap = fc.constantFrom(" ", " ", " ", "  ", "\t", " \t ", "");
  const head = fc.constantFrom(
    ...[
      "WHEN",
      "THEN",
      "AND",
      "ALWAYS",
      "NEVER:",
      "ASSERT",
      "ASSERT(",
      "DESCRIPTION",
      "DEFINE COMPONENT",
      "DEFINE CONST",
    ],
    ...["FOREACH x IN", "END", "-", "1.", "#", "|", "```", "Prose", "ASERT", "", "", ""],
  );
  const word = fc.constantFrom(
    "a",
    "pod.",
    "THEN",
    "WHEN",
    "AS",
    "TO",
    "x:",
    '"',
    '"a  b"',
    "`",
    "'",
    "(",
    ")",
    "f(x=1)",
    "é\u00a0",
  );
  const line = fc.tuple(
    fc.constantFrom("", "", "  ", "\t", "     "),
    head,
    fc.array(fc.tuple(gap, word), { maxLength: 5 }),
    gap,
  );
  const lines = fc.array(
    line.map((parts) => parts.flat(2).join("")),
    { minLength: 1, maxLength: 10 },
  );
  const TAIL = "  order:   1  # a  note \n";
  const containers: Record<string, (lines: string[]) => string> = {
    "a.adl": (body) => source(...body),
    "fitness/a.adl": (body) => ["DESCRIPTION a", ...body].join("\n"),
    "a/SKILL.md": (body) => source("DEFINE COMPONENT a", ...body),
    "a.yaml": (body) => promptModule("a", "NEVER guess", ...body) + TAIL,
    "templates/a.yaml": (body) =>
      promptModule("a", "NEVER guess", "{{- if  .a }}", ...body, "{{- end }}", ...body) + TAIL,
  };

  function meaningOf(path: string, text: string) {
    const { syntax, findings } = analyze(path, text);
    const nodes = [];
    for (const { tree } of [...syntax.bodies, ...syntax.scenarios]) {
      walk(tree.statements, ({ kind, start, end, body }) => {
        const written = tree.text.slice(start, end);
        nodes.push([kind, body.length, kind === "fence" ? written : written.replace(/\s/g, "")]);
      });
    }
    const readings = syntax.scenarios.flatMap(({ reading }) =>
      reading.statements.map(({ kind, name, value }) => [kind, name, value]),
    );
    return { nodes, readings, words: text.replace(/\s/g, ""), isBroken: findings.some(isMalformed) };
  }

  test.each(Object.entries(containers))("in %s, formatting settles and keeps the meaning", (path, wrap) => {
    const property = fc.property(lines, fc.constantFrom("\n", "\r\n"), (body, lineEnd) => {
      const before = wrap(body).replaceAll("\n", lineEnd);
      const after = format(path, before);
      expect(format(path, after)).toBe(after);
      expect(meaningOf(path, after)).toEqual(meaningOf(path, before));
      if (!path.endsWith(".yaml")) return;
      const yamlOf = (text: string) => text.split(lineEnd).filter((each) => /^ {0,2}\S/.test(each));
      expect(yamlOf(after)).toEqual(yamlOf(before));
    });
    fc.assert(property, { seed: 4, numRuns: runsOf(500) });
  });
});

test.each(["[a]", "{}", "\n    - NEVER guess"])("content that is not text is left as it is: %j", (value) => {
  const text = `apiVersion: kubemoot.ai/v1alpha1\nkind: PromptModule\nmetadata: { name: a }\nspec:\n  content: ${value}\n`;
  expect(format("a.yaml", text)).toBe(text);
});

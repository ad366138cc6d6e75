import fc from "fast-check";
import { expect, test } from "vitest";
import { outlineHelm } from "../src/template/helm.ts";
import { sliceOf } from "../src/text/span.ts";
import { isOpen, nodeAt, scalarAt, scalarsOf } from "../src/yaml/nodes.ts";
import { parseYamlStream } from "../src/yaml/parse.ts";

const read = (file: string) => [...parseYamlStream(file, outlineHelm(file))][0];
const INCLUDE = '{{ include "more" . }}';

test.each([
  INCLUDE,
  INCLUDE + INCLUDE,
  ` ${INCLUDE}`,
  ' {{- include "more" . }}',
  `{{ if .a }}${INCLUDE}{{ end }}`,
  `{{ if .a }}${INCLUDE}{{ else }}${INCLUDE}{{ end }}`,
  `${INCLUDE} # egress`,
])("spec:%s adds to what stands below", (action) => {
  const { root, problems } = read(`spec:${action}\n  type: chat\n  refs:${action}\n  - a\nlast: 1\n`);
  expect(problems).toEqual([]);
  expect(scalarAt(root, "spec", "type").text).toBe("chat");
  expect(scalarsOf(nodeAt(root, "spec", "refs")).map(({ text }) => text)).toEqual(["a"]);
  expect([nodeAt(root, "spec"), nodeAt(root, "spec", "refs")].map(isOpen)).toEqual([true, true]);
});

test.each(['"a"', "'a'", "[a]", "[]", "{a: b}", "[\n    a\n  ]"])(
  "an include after %j adds keys beside it",
  (value) => {
    const { root, problems } = read(`spec:\n  first: ${value}${INCLUDE}\n  type: chat\n`);
    expect(problems).toEqual([]);
    expect([nodeAt(root, "spec"), nodeAt(root, "spec", "first")].map(isOpen)).toEqual([true, false]);
  },
);

test("an include after a word may go on with the word, or add keys", () => {
  const { root } = read(`spec:\n  role: tooler${INCLUDE}\nmetadata:\n  name: crew-${INCLUDE}\n`);
  expect([nodeAt(root, "spec"), nodeAt(root, "spec", "role"), nodeAt(root, "metadata")].map(isOpen)).toEqual([
    true,
    true,
    false,
  ]);
});

test("an action after a colon stays a hole in an item and in a block of text", () => {
  const { root } = read("images:\n  - nginx:{{ .tag }}\n  - b\ntext: |\n  port:{{ .port }}\n");
  expect(scalarsOf(nodeAt(root, "images")).map(isOpen)).toEqual([true, false]);
  expect(scalarAt(root, "text").text).toBe("port:\uFDD0\n");
});

test.each([
  "a: {{ .x }}\nb: Use when: {{ .y }}\n",
  "{{- if .x }}\nb: Use when: asked\n{{- end }}\n",
  "{{- if .x }}\na: 1\nb:\n    c: 1\n  d: 2\n{{- end }}\n",
  "name: {{ .Values.name }}\n  labels: x\n",
  `a: [b]${INCLUDE}\nc: 1\nd: "open\n`,
])("%j is broken whatever Helm prints", (file) => expect(read(file).problems).toMatchObject([{ kind: "syntax" }]));

test("an arm that cannot stand beside the other is named as unread, and the rest is read", () => {
  const file = "a:\n{{- if .x }}\n  - one\n{{- else }}\n  key: two\n{{- end }}\nlast: 1\n";
  const { root, problems } = read(file);
  expect(problems.map((problem) => [problem.kind, sliceOf(file, problem)])).toEqual([["unread", "key: two"]]);
  expect(scalarAt(root, "last").value).toBe(1);
});

/** Values of a key, each of which Helm renders as sound YAML for some helper and values. `@` is an action. */
const VALUES = [
  ...["@", " @", " word@", " two words @", " 12@", ' "a"@', " 'a' @", ' "a@b"@', " [a, b]@", " {a: b}@", " []@ # c"],
  ...[' ["a"@]', " [a, @]", ' {a: "b"@}', ' [\n  "a"@\n]@', ' [{{ range .x }}"{{ . }}",{{ end }}]'],
  ...[
    "@\n  a: b",
    " @\n  a: b",
    "@\n- a",
    "\n  - a@\n  - b",
    '\n  - "a"@',
    "\n  - name:@\n      a: b",
    "\n  @\n  a: b",
  ],
  ...[
    " |@\n  text",
    " |\n  a:@\n  @\n  b",
    " >-\n  @",
    '\n  "quoted":@\n    a: b',
    "\n  @@\n  a: b",
    "\n  a: b\n  @c: d",
  ],
  ' {{ if .a }}"x"{{ end }}{{ if not .a }}"y"{{ end }}',
  " {{ if .a }}|{{ else }}>{{ end }}\n  Use when: asked\n  Or: not: so",
  "\n{{- if .a }}\n  - a\n{{- else }}\n  a: b\n  c:\n    d: e\n{{- end }}",
  '\n{{- if .a }} "x"\n{{- else }} "y"\n{{- end }}',
  "\n{{- if .a }}\n  []\n{{- else }}\n  - a\n{{- end }}",
  '\n  a: b\n  {{- include "opens" . | nindent 2 }}\n    c: d\n    e: f',
  ' 1\n{{ include "a" . }}{{ include "b" . }}',
];
const ACTIONS = [INCLUDE, INCLUDE + INCLUDE, '{{- template "more" . }}', `{{ with .a }}${INCLUDE}{{ end }}`];

test("no mix of template forms is called broken, or hides the keys around it", () => {
  const entries = fc.array(fc.tuple(fc.constantFrom(...VALUES), fc.constantFrom(...ACTIONS)), { maxLength: 4 });
  const property = fc.property(entries, fc.constantFrom("\n", "\r\n"), (values, lineEnd) => {
    const lines = values.map(([value, action], at) => `key${at}:${value.replaceAll("@", action)}\nplain${at}: ${at}`);
    const file = `spec:\n${lines.join("\n")}`.replaceAll("\n", `${lineEnd}  `) + lineEnd;
    const { root, problems } = read(file);
    expect(
      problems.filter(({ kind }) => kind !== "unread"),
      file,
    ).toEqual([]);
    values.forEach((_, at) => expect(scalarAt(root, "spec", `plain${at}`)?.value, file).toBe(at));
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { DEFINE_CATEGORIES, STATEMENT_KEYWORDS } from "@adl/parser";
import { expect, test } from "vitest";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { ROOT } from "../../../test/support/adl.ts";

const require = createRequire(import.meta.url);
const { grammars } = require("../package.json").contributes;
// VS Code's own grammars for the two host languages.
const paths = {
  "source.yaml": require.resolve("tm-grammars/grammars/yaml.json"),
  "text.html.markdown": require.resolve("tm-grammars/grammars/markdown.json"),
  ...Object.fromEntries(grammars.map(({ scopeName, path }) => [scopeName, join(ROOT, path)])),
};
const registry = new textmate.Registry({
  onigLib: oniguruma
    .loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")))
    .then(() => oniguruma),
  loadGrammar: async (scope) => (paths[scope] ? JSON.parse(readFileSync(paths[scope], "utf8")) : null),
  getInjections: (scope) =>
    grammars.filter(({ injectTo }) => injectTo?.includes(scope)).map(({ scopeName }) => scopeName),
});

/** The innermost scope of the first character of each piece. */
async function scopesOf(language, text, ...pieces) {
  const grammar = await registry.loadGrammar(language);
  let state = textmate.INITIAL;
  const byOffset = text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return [...`${line}\n`].map((_, at) => tokens.findLast(({ startIndex }) => startIndex <= at).scopes.at(-1));
  });
  return pieces.map((piece) => byOffset[text.indexOf(piece)].split(".").slice(0, 2).join("."));
}

test("every keyword of the parser is coloured", async () => {
  for (const word of STATEMENT_KEYWORDS)
    expect(await scopesOf("source.adl", `${word} x`, word), word).toEqual(["keyword.control"]);
  for (const word of DEFINE_CATEGORIES)
    expect(await scopesOf("source.adl", `DEFINE ${word} x`, word)).toEqual(["storage.type"]);
});

test("a source has front matter, names, calls and plain English", async () => {
  const text = `---\ndescription: WHEN stuck\n---\nDEFINE COMPONENT pod-triage\n# note\nWHENEVER a 5" disk (or pod(s)
ALWAYS call pods_log(tail=20, name="web") for <pod>\n\`\`\`\nNEVER\n\`\`\`\n<!--\nREQUIRES y\n-->\nASSERT x`;
  const pieces = {
    description: "entity.name",
    "WHEN ": "string.unquoted",
    "pod-triage": "entity.name",
    "# note": "comment.line",
    WHENEVER: "source.adl",
    disk: "source.adl",
    "pod(s)": "source.adl",
    ALWAYS: "keyword.control",
    pods_log: "entity.name",
    tail: "variable.parameter",
    "20,": "constant.numeric",
    '"web"': "string.quoted",
    "<pod>": "variable.other",
    "NEVER\n`": "markup.raw",
    REQUIRES: "comment.block",
    ASSERT: "keyword.control",
  };
  expect(await scopesOf("source.adl", text, ...Object.keys(pieces))).toEqual(Object.values(pieces));
});

test("a declaration has a name and a type, and its members are plain", async () => {
  const text = "DEFINE loyalty tier AS ONE OF bronze, gold\nDEFINE fee AS money in USD\nDEFINE age AS a duration";
  const pieces = {
    tier: "entity.name",
    AS: "keyword.operator",
    "ONE OF": "storage.type",
    bronze: "source.adl",
    fee: "entity.name",
    money: "storage.type",
    duration: "storage.type",
  };
  expect(await scopesOf("source.adl", text, ...Object.keys(pieces))).toEqual(Object.values(pieces));
});

test("a rule behind # keeps its colours, since the model still reads it", async () => {
  expect(await scopesOf("source.adl", "# NEVER guess\n# ASSERT(a)", "NEVER", "ASSERT")).toEqual([
    "keyword.control",
    "comment.line",
  ]);
});

test("a block in YAML is coloured through Helm actions, and ends where YAML ends it", async () => {
  const text = `spec:\n  content: |\n    WHEN {{ .Values.x }} fails\n{{- if .Values.y }}\n\n    NEVER guess\n{{- end }}\n  order: 1
  scripts:\n    - testContent: |\n        ASSERT(x)\n      testRef: ALWAYS\n---\nkind: Skill`;
  const pieces = {
    content: "entity.name",
    WHEN: "keyword.control",
    ".Values.x": "variable.other",
    NEVER: "keyword.control",
    order: "entity.name",
    ASSERT: "keyword.control",
    testRef: "entity.name",
    ALWAYS: "string.unquoted",
    kind: "entity.name",
  };
  expect(await scopesOf("source.yaml", text, ...Object.keys(pieces))).toEqual(Object.values(pieces));
});

test("other people's content stays a string", async () => {
  const text = "files:\n  - path: a.sh\n    content: |\n      # setup\n      echo AND run(x)\n    mode: 1";
  expect(await scopesOf("source.yaml", text, "# setup", "AND", "mode")).toEqual([
    "string.unquoted",
    "string.unquoted",
    "entity.name",
  ]);
});

test("only a Markdown fence marked adl is coloured", async () => {
  const text = "NEVER\n\n```adl\nWHEN a THEN b\n```\n\nALWAYS\n\n```text\nASSERT\n```";
  const scopes = await scopesOf("text.html.markdown", text, "NEVER", "WHEN", "ALWAYS", "ASSERT");
  expect(scopes.map((scope) => scope === "keyword.control")).toEqual([false, true, false, false]);
});

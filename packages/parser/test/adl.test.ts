import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Statement } from "../src/adl/ast.ts";
import { AdlGrammar } from "../src/adl/grammar.ts";
import { STATEMENT_KEYWORDS } from "../src/adl/keywords.ts";
import { parseAdl } from "../src/adl/parse.ts";
import { Tokens } from "../src/adl/tokens.ts";
import { textsOf, walk } from "../src/adl/walk.ts";
import { LIMITS } from "../src/limits.ts";
import { sliceOf } from "../src/text/span.ts";

/** A tree as `kind(text|text)[children]`. */
function outline(text: string, statements: readonly Statement[] = parseAdl(text).statements): string {
  return statements
    .map((node) => {
      const head = "keyword" in node ? node.keyword.word : node.kind;
      const spans =
        node.kind === "define" || node.kind === "constant"
          ? [node.name, ...textsOf(node)]
          : node.kind === "include"
            ? [node.path]
            : textsOf(node);
      const words = spans.map((span) => sliceOf(text, span).replace(/\s+/g, " ")).join("|");
      return `${head}(${words})${node.body.length > 0 ? `[${outline(text, node.body)}]` : ""}`;
    })
    .join(" ");
}

function inlinesOf(words: string) {
  const [node] = parseAdl(`ALWAYS ${words}`).statements;
  return textsOf(node)[0].inlines;
}

describe("statements", () => {
  test.each([
    ["WHEN a THEN b", "WHEN(a|b)"],
    ["WHEN a\nTHEN b", "WHEN(a|b)"],
    ["WHEN a THEN\nb", "WHEN(a|b)"],
    ["WHEN a:\nTHEN b\nAND c", "WHEN(a|b)[AND(c)]"],
    ["WHEN a: b: c", "WHEN(a|b: c)"],
    ["WHEN a\n    AND b:\n  c\n  d", "WHEN(a AND b|)[prose(c d)]"],
    ["WHEN a THEN, in order:\n  STEP 1: b\n  STEP 2: WHEN c THEN d", "WHEN(a|in order:)[item(b) item()[WHEN(c|d)]]"],
    [
      "WHEN a THEN:\n  FIRST b\n  THEN c\n  WHEN d THEN e\nNEVER f",
      "WHEN(a|)[prose(FIRST b) THEN(c) WHEN(d|e)] NEVER(f)",
    ],
    ["WHEN a THEN WHEN b THEN c", "WHEN(a|)[WHEN(b|c)]"],
    ["WHEN a THEN b. WHEN c THEN d WHEN e THEN f", "WHEN(a|b.) WHEN(c|d) WHEN(e|f)"],
    ["WHEN a THEN b. NEVER c", "WHEN(a|b.)[NEVER(c)]"],
    ["ALWAYS lead with a, THEN b", "ALWAYS(lead with a, THEN b)"],
    ["ASSERT NEVER a", "ASSERT(NEVER a)"],
    ["NEVER: a\nb\n   c", "NEVER(a b c)"],
    ["NEVER a.\nThis is prose.", "NEVER(a.) prose(This is prose.)"],
    ["ALWAYS:\n- a\n- b\nNEVER c", "ALWAYS()[item(a) item(b)] NEVER(c)"],
    [
      "DEFINE SYSTEM s\nDEFINE DOMAIN d AS x\nDEFINE COMPONENT a\nNEVER b\nDEFINE DOMAIN e",
      "DEFINE(s)[DEFINE(d)[DEFINE(a)[NEVER(b)]] DEFINE(e)]",
    ],
    ["DEFINE CONST A AS 1\nREQUIRES b", "DEFINE(A|1) REQUIRES(b)"],
    ["FOREACH $X IN s DO\nASSERT(a)\nEND\nNEVER b", "FOREACH($X IN s DO)[ASSERT((a))] NEVER(b)"],
    ['INCLUDE "a.adl"\nINCLUDE the name', "INCLUDE(a.adl) prose(INCLUDE the name)"],
    ["| a |\n| WHEN |\n```\nWHEN\n```\n## NEVER", "table() fence()"],
  ])("%j", (text, expected) => {
    expect(outline(text)).toBe(expected);
    expect(outline(text.replaceAll("\n", "\r\n"))).toBe(expected);
  });

  test.each([
    ['"a"', "text"],
    ["5", "integer"],
    ["8 minutes", "duration"],
    ["2m30s", "duration"],
    ["[a, b]", "list"],
  ])("the constant %s is %s", (value, type) =>
    expect(parseAdl(`DEFINE CONST A AS ${value}`).statements).toMatchObject([{ type }]),
  );

  test("FOREACH has a variable and a collection", () => {
    const text = "FOREACH container CONTAINED WITHIN the pod: report it";
    const [node] = parseAdl(text).statements;
    expect(node.kind === "foreach" && [node.variable, node.collection].map((span) => sliceOf(text, span))).toEqual([
      "container",
      "the pod",
    ]);
  });

  test("a scenario's statement runs to its closing quote", () => {
    const text = 'ASSERT(DEFER "a\nNEVER b\n\n# c")\n  ASSERT(d)\nprose';
    expect(outline(text, parseAdl(text, "scenario").statements)).toBe(
      'ASSERT((DEFER "a NEVER b # c")) ASSERT((d)) prose(prose)',
    );
  });
});

describe("text", () => {
  test("strings, code, placeholders and names", () => {
    expect(
      inlinesOf('say "a-b <c>" in `d_e` to ${agent.tools} of node-reader, not a/b-c or x-y.md').map(({ kind }) => kind),
    ).toEqual(["string", "blank", "code", "name", "placeholder", "name"]);
  });

  test("a call has typed arguments", () => {
    const [call] = inlinesOf(
      `call get-it(a="x, (y)", b=2, c=1.5, d=true, e=[1, 'z'], f={g: 1}, h=<ns>, i=N, j=[...], k=word)`,
    );
    expect(call.kind === "call" && call.arguments.map(({ name, value }) => `${name}:${value.type}`).join(" ")).toBe(
      "a:string b:integer c:number d:boolean e:array f:object h:hole i:hole j:hole k:word",
    );
  });

  test("an expression in parentheses is no argument", () => {
    expect(inlinesOf('use rate(up{job="a"}[5m])')).toMatchObject([{ kind: "call", arguments: [], partial: true }]);
  });
});

describe("any text", () => {
  const piece = fc.constantFrom(
    ...STATEMENT_KEYWORDS,
    ...'CONST|COMPONENT|AS|AND|END|DO|THNE|when|STEP 1:|a-b|f(|x=|: |. |- |# |```|"|`|(|)|[|${|<|>| | |  |\t|\n|\n|\n\n|\r\n|é|😀'.split(
      "|",
    ),
  );
  const text = fc.oneof(
    fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join(" ").replace(/ ?(\n|\(|:) ?/g, "$1")),
    fc.array(piece, { maxLength: 60, size: "max" }).map((pieces) => pieces.join("")),
    fc.string({ unit: "binary" }),
  );

  test.each(["prompt", "scenario"] as const)("parses as a %s with spans that nest, and loses no word", (dialect) => {
    fc.assert(
      fc.property(text, (source) => {
        const tree = parseAdl(source, dialect);
        walk(tree.statements, (node, parent) => {
          expect(
            node.start >= (parent?.start ?? 0) && node.start <= node.end && node.end <= (parent?.end ?? source.length),
          ).toBe(true);
          for (const own of textsOf(node)) {
            expect(own.start >= node.start && own.start <= own.end && own.end <= node.end).toBe(true);
            for (const inline of own.inlines) expect(inline.start >= own.start && inline.end <= own.end).toBe(true);
          }
        });
        const spans = [...tree.statements, ...tree.comments];
        for (const { index } of source.matchAll(/\w+/g))
          expect(spans.some(({ start, end }) => start <= index && index < end)).toBe(true);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  test("nesting past the limit is reported, not followed", () => {
    expect(parseAdl("WHEN a THEN ".repeat(LIMITS.nesting) + "b").overflow).toBeUndefined();
    expect(parseAdl("WHEN a THEN ".repeat(10_000) + "b").overflow?.limit).toBe("nesting");
  });
});

describe("the grammar", () => {
  const grammar = new AdlGrammar({ validate: true });
  const written = readFileSync(new URL("../../../grammar/adl.ebnf", import.meta.url), "utf8").replace(
    /\(\*[^]*?\*\)/g,
    "",
  );
  const definitions = new Map(
    [...written.matchAll(/^([\w-]+)\s*=([^]*?);$/gm)].map(([, name, right]) => [name, right]),
  );

  interface Part {
    type: string;
    name?: string;
    definition?: Part[];
  }
  const namesIn = ({ type, name, definition = [] }: Part): string[] =>
    type.endsWith("Terminal") ? [name as string] : definition.flatMap(namesIn);

  /** The parser has only `statements` as a rule of its own, so the others are written out. */
  const namesUnder = (rule: string): string[] =>
    (definitions.get(rule)?.match(/\w+/g) ?? []).flatMap((name) =>
      name === "statements" || /^[A-Z]/.test(name) ? name : namesUnder(name),
    );

  test("adl.ebnf has the parser's tokens and bodies, in the same order", () => {
    const [rule] = grammar.getSerializedGastProductions() as unknown as Part[];
    expect(namesUnder("statements")).toEqual(namesIn(rule));
  });

  test("adl.ebnf spells out every token and keyword", () => {
    for (const name of Object.keys(Tokens)) expect([...definitions.keys()]).toContain(name);
    for (const keyword of STATEMENT_KEYWORDS) expect(written).toContain(`"${keyword}"`);
  });
});

import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CallGrammar, CallTokens } from "../src/adl/call-grammar.ts";
import { parseCall } from "../src/adl/calls.ts";
import { parseCondition, parsePhrase, RuleGrammar } from "../src/rule/grammar.ts";
import { RuleTokens } from "../src/rule/scanner.ts";

const whole = (text: string) => ({ start: 0, end: text.length });

function showPiece(piece) {
  if (piece.kind !== "comparison") return piece.kind === "aside" ? `(${piece.text})` : piece.text;
  const amounts = [piece.amount, piece.upTo].filter(Boolean).map(({ value, unit }) => `${value}${unit}`);
  return `{${[piece.comparator, ...amounts].filter(Boolean).join(" ")}}`;
}

function show(node) {
  if (node.kind === "test") return node.pieces.map(showPiece).join(" ");
  return `${node.kind}[${(node.operands ?? [node.operand]).map(show).join(" | ")}]`;
}

test.each([
  ["disk usage > 80% AND the node is not cordoned", "all[disk usage {> 80%} | the node is not cordoned]"],
  ["a OR b AND c", "any[a | all[b | c]]"],
  ["(a OR b) AND NOT (c)", "all[any[a | b] | not[c]]"],
  ["it is new AND is a PDF or a scan", "all[it is new | is a pdf or a scan]"],
  ["the file (a or b) is late", "the file (a or b) is late"],
  ["the weight is between 3 and 20 kg and it is boxed", "all[the weight is {between 3 20kg} | it is boxed]"],
  ["the score is 0-49", "the score is {between 0 49}"],
  ["five or more guests or 10+ cars come", "any[{>= 5} guests | {>= 10} cars come]"],
  ["the bill is no more than $1,200.50", "the bill is {<= 1200.5$}"],
  ["it is below -5°C", "it is {< -5°c}"],
  ["sales pass over the desk", "sales pass over the desk"],
  ['the title is "Over 5 OR under"', 'the title is "Over 5 OR under"'],
  ["count(b=2, a=1) >= 2k", "count(a=1, b=2) {>= 2000}"],
])("the condition %s", (text, expected) => {
  expect(show(parseCondition(text, whole(text)))).toBe(expected);
});

test("a constant may stand for an amount, and spans are those of the source", () => {
  const text = "WHEN the wait is over LIMIT THEN go";
  const node = parseCondition(text, { start: 5, end: 27 }, (name) => (name === "LIMIT" ? "5 minutes" : undefined));
  expect(show(node)).toBe("the wait is {> 5minutes}");
  expect(node).toMatchObject({ start: 5, end: 27, pieces: [{}, {}, {}, { start: 17, end: 27 }] });
});

test("any run of words is a phrase", () => {
  const words = [
    "(",
    ")",
    "and",
    "OR",
    "not",
    "between",
    "5",
    "-",
    "to",
    "or more",
    "over",
    "kg",
    '"',
    ",",
    "f(",
    "+",
    "from",
  ];
  let seed = 1;
  const pick = () => words[(seed = (seed * 48271) % 2147483647) % words.length];
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: 1 + (round % 9) }, pick).join(" ");
    expect(parsePhrase(text, whole(text)).length, text).toBeGreaterThan(0);
    parseCondition(text, whole(text));
  }
});

test("a call has named arguments with typed values", () => {
  const text = `f(a="x, y)", b: [1, 'z'], c={d: 1}, e=, g=it's) rest`;
  const call = parseCall(text, 0, 1, text.length)!;
  expect(call.arguments.map(({ name, value }) => [name, value.type, value.text, value.items.length])).toEqual([
    ["a", "string", "x, y)", 0],
    ["b", "array", "[1, 'z']", 2],
    ["c", "object", "{d: 1}", 0],
    ["e", "hole", "", 0],
    ["g", "hole", "it's", 0],
  ]);
  expect([call.partial, text.slice(call.end)]).toEqual([false, " rest"]);
  expect(parseCall("f(a=1, ...)", 0, 1, 11)?.partial).toBe(true);
  expect(parseCall('f(a="x)', 0, 1, 7)).toBeUndefined();
});

describe("rule.ebnf", () => {
  const written = readFileSync(new URL("../../../grammar/rule.ebnf", import.meta.url), "utf8").replace(
    /\(\*[^]*?\*\)/g,
    "",
  );
  const definitions = new Map([...written.matchAll(/^(\w+)\s*=([^]*?);$/gm)].map(([, name, right]) => [name, right]));
  const namesIn = ({ type, name, definition = [] }) =>
    type.endsWith("Terminal") ? [name] : definition.flatMap(namesIn);

  test.each([RuleGrammar, CallGrammar])("has each rule of %o, with its parts in order", (Grammar) => {
    for (const rule of new Grammar({ validate: true }).getSerializedGastProductions() as never[])
      expect(definitions.get(rule["name"])?.match(/\w+/g)).toEqual(namesIn(rule));
  });

  test("spells out every token", () => {
    for (const name of Object.keys({ ...RuleTokens, ...CallTokens })) expect([...definitions.keys()]).toContain(name);
  });
});

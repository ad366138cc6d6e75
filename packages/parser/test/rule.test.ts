import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CallGrammar, CallTokens } from "../src/adl/call-grammar.ts";
import { parseCall } from "../src/adl/calls.ts";
import { RuleGrammar } from "../src/rule/grammar.ts";
import { parseCondition, parseSentences } from "../src/rule/parse.ts";
import { Words } from "../src/rule/scanner.ts";
import { RuleTokens, wordOf } from "../src/rule/words.ts";

const scan = (text: string, options = {}) => new Words(text, { start: 0, end: text.length }, options);

/** Verbs in capitals, each phrase in brackets with ^ before its head, and what is opaque in angle brackets. */
function sentencesIn(text: string, expected = "order") {
  const words = scan(text);
  const said = (range, mark: (word: string, at: number) => string = (word) => word) =>
    words
      .slice(range)
      .map((word, at) => mark(word.text, range.from + at))
      .join(" ");
  const phrase = ({ from, words: { to }, head, owner, relative }) =>
    said({ from, to }, (word, at) => (at === head ? `^${word}` : word)) +
    (owner ? ` of ${phrase(owner)}` : "") +
    (relative ? ` <${said(relative)}>` : "");
  const show = (node) => {
    const preposition = words.at(node.from).text;
    if (node.kind === "nouns")
      return `[${node.hasPreposition ? `${preposition}: ` : ""}${node.members.map(phrase).join(" | ")}]`;
    if (node.kind === "subclause") return `{${preposition} ${show(node.clause)}}`;
    if (node.kind !== "clause") return `${node.sense ?? ""}<${said(node)}>`;
    const group = said(node.group, (word, at) => (node.group.verbs.includes(at) ? word.toUpperCase() : word));
    return [...node.subject.map(show), group, ...node.complements.map(show)].join(" ");
  };
  return parseSentences(words, expected)!
    .map(({ openings, parts }) => [...openings, ...parts].map(show).join(" + "))
    .join(" // ");
}

test.each([
  ["delete the volumes attached to the node", "DELETE [the ^volumes attached] [to: the ^node]"],
  ["go ahead and restart it", "go ahead and RESTART [^it]"],
  ["edit, sign, or forward a contract", "EDIT , SIGN , or FORWARD [a ^contract]"],
  ["collect email addresses or phone numbers", "COLLECT [email ^addresses | phone ^numbers]"],
  ["cordon the rack and taint nodes", "CORDON [the ^rack] + TAINT [^nodes]"],
  ["open it, frobnicate widgets, and tell them", "OPEN [^it] + FROBNICATE [^widgets] + TELL [^them]"],
  ["ask the owner to stop and restart it", "ASK [the ^owner] <to stop and restart it>"],
  ["flag commits that disable or skip tests", "FLAG [^commits <that disable or skip tests>]"],
  ["name a route the tools did not return", "NAME [a ^route <the tools did not return>]"],
  ["run the tests before you commit", "RUN [the ^tests] {before [^you] COMMIT}"],
  ["refunds are never issued by card", "[^refunds] are never ISSUED [by: ^card]"],
  ["if asked, refuse - it is **read-only**", "if<if asked> + REFUSE // [^it] is read-only"],
  ["don't ever wait, unless it rains", "do not WAIT + unless<unless it rains>"],
  ["sort it using `jq -r` or pods_list(a=1)", "SORT [^it] [using: ^`jq -r` | ^pods_list(a=1)]"],
])("%s", (text, expected) => expect(sentencesIn(text)).toBe(expected));

test.each([
  ["a is on AND b is off OR it rains", "any(all(a / is on; b / is off); it / rains)"],
  ["a is on and (b is off or c is new)", "all(a / is on; any(b / is off; c / is new))"],
  ["NOT (it is lost OR it is new)", "not(any(it / is lost; it / is new))"],
  ["the pod and the node are apart", "the pod and the node / are apart"],
  ["asked for logs or events", " / asked for logs or events"],
  ["the depth is above 10 m and below 30 m", "all(the depth / is above 10 m;  / below 30 m)"],
  ["the test results are late", "the test results / are late"],
])("the condition %s", (text, expected) => {
  const words = scan(text, { groups: true });
  const said = (from, to) =>
    words
      .slice({ from, to })
      .map((word) => word.text)
      .join(" ");
  const show = (node) =>
    node.kind === "test"
      ? `${said(node.from, node.verb)} / ${said(node.verb, node.to)}`
      : `${node.kind}(${node.operands.map(show).join("; ")})`;
  expect(show(parseCondition(words))).toBe(expected);
});

test.each([
  ["no more than $1,500", "<=", 1500, "$", undefined],
  ["80 words or more", ">=", 80, "", undefined],
  ["between 3 and 20 kg", "between", 3, "", 20],
  ["above USD 2k", ">", 2000, "usd", undefined],
  ["above LIMIT", ">", 5, "minutes", undefined],
  ["on or after 2 January 1970", ">=", 1, "date", undefined],
  ["before Feb 30, 2025", "<", NaN, "date", undefined],
])("the comparison %s", (text, ...expected) => {
  const { comparison } = scan(text, { constants: (name) => (name === "LIMIT" ? "5 minutes" : undefined) }).at(0);
  expect([comparison?.comparator, comparison?.amount.value, comparison?.amount.unit, comparison?.upTo?.value]).toEqual(
    expected,
  );
});

test("inflections share a base, and derived words do not", () => {
  const basesOf = (forms: string) => new Set(forms.split(" ").map((form) => wordOf(form).base)).size;
  for (const forms of [
    "query queries queried",
    "bonus bonuses",
    "delete deleting",
    "hide hidden",
    "summarise summarized",
    "hardcode hard-coded",
    "heading headings",
  ])
    expect(basesOf(forms), forms).toBe(1);
  for (const words of ["product production", "custom customer", "nod nodes", "hop hoping"])
    expect(basesOf(words), words).toBe(2);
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

import { parseAdl, skim } from "@adl/parser";
import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RuleSet, type Search } from "../src/meaning/compare/rule-set.ts";
import { DirectiveOutline } from "../src/meaning/reading/directives.ts";
import { mayContradictItself } from "../src/meaning/reading/prose-rules.ts";
import { isOpaque } from "../src/meaning/reading/read-condition.ts";
import { analyzeTypes } from "../src/types/analysis.ts";
import type { PromptPart } from "../src/meaning/prompts/parts.ts";
import { mayDeclare, mayHaveTypeProblems } from "../src/types/shortcuts.ts";
import { Subjects } from "../src/types/subjects.ts";
import { excludedTests } from "../src/meaning/compare/unreachable.ts";
import { runsOf } from "../../../test/support/runs.ts";
import { diagnosticsIn, filesOf, projectOf } from "./harness.ts";

const SEEDED = { seed: Number(process.env.ADL_SEED ?? 1), numRuns: runsOf(300) };
const oneOf = (list: string) => fc.constantFrom(...list.split(/\s*\|\s*/));
const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((words) => words.filter(Boolean).join(" "));

const verb = oneOf(
  "delete | remove | keep | show | hide | lock | unlock | turn off | enable | use | run | set | cordon",
);
const object = oneOf(
  'the pod | old pods | logs | a volume or a claim | `git push` | `git push -f` | it | the tier to "a" | the tier to "b"',
);
const tail = oneOf(
  " | | | in production | as JSON | as CSV | within 5 minutes | within 9 minutes | before asking | without asking",
);
const deed = joined(verb, object, tail);
const condition =
  oneOf(`the pod is stuck | the pod is not stuck | the disk is full | the disk is empty | the load is above 5
  | the load is below 9 | the bill is paid | the bill is unpaid | the pod is stuck AND the disk is full | the pod is stuck OR the bill is paid`);
const rule = fc.oneof(
  joined(oneOf("ALWAYS | NEVER | ASSERT do not"), deed),
  joined(fc.constant("WHEN"), condition, oneOf("THEN | THEN do not"), deed),
);

/** Each line of the project's cases that is a rule. */
const folder = new URL("cases/", import.meta.url);
const CASES = readdirSync(folder)
  .flatMap((name) =>
    readFileSync(new URL(name, folder), "utf8")
      .replace(/ <<< .*/g, "")
      .split(/^=== /m),
  )
  .map((section) => section.split("\n").filter((line) => /^(?:ALWAYS|NEVER|ASSERT|WHEN) .*[^:]$/.test(line)))
  .filter(({ length }) => length > 0);
const fromCases = fc.array(fc.constantFrom(...CASES), { minLength: 1, maxLength: 6 }).map((cases) => cases.flat());
const rules = fc.oneof(fc.array(rule, { minLength: 2, maxLength: 25 }), fromCases);

const rulesOf = (lines: readonly string[]) =>
  new RuleSet(new DirectiveOutline(parseAdl(lines.join("\n")), () => undefined));
const shown = (relations) =>
  relations.map(({ kind, general, specific }) => `${kind} ${general.directive.start} ${specific.directive.start}`);

test("the index and the sketches give the same relations as all pairs", () => {
  let found = 0;
  const property = fc.property(rules, rules, (these, those) => {
    const within = (search: Search) => shown(rulesOf(these).ownRelations(search));
    const across = (search: Search) =>
      shown(rulesOf(these).relationsWith(rulesOf([...those, ...these]), search).relations);
    for (const search of ["index", "sketches"] as const) {
      expect(within(search)).toEqual(within("all pairs"));
      expect(across(search)).toEqual(across("all pairs"));
    }
    found += within("all pairs").length;
  });
  fc.assert(property, SEEDED);
  expect(found).toBeGreaterThan(SEEDED.numRuns);
});

test("prose that is not parsed has no two sentences that contradict", () => {
  const sentence = joined(oneOf("Always | - You must | Never | **Do not** | 1. Don't"), deed).map(
    (words) => `${words}.`,
  );
  let [passedOver, found] = [0, 0];
  const property = fc.property(fc.array(sentence, { minLength: 2, maxLength: 4 }), (sentences) => {
    const text = sentences.join("\n\n");
    const contradictions = rulesOf([text])
      .ownRelations("all pairs")
      .filter(({ kind }) => kind !== "duplicate");
    found += contradictions.length;
    if (mayContradictItself(text, skim(text).prose)) return;
    passedOver++;
    expect(shown(contradictions), text).toEqual([]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 * SEEDED.numRuns });
  expect(Math.min(passedOver, found)).toBeGreaterThan(10);
});

test("a skill that goes on from the types of its modules has the problems that typing them together gives", () => {
  let found = 0;
  for (const lines of CASES)
    for (let cut = 1; cut < lines.length; cut++) {
      const [module, skill] = [lines.slice(0, cut), lines.slice(cut)].map(
        (half) => ({ rules: rulesOf(half), text: {}, via: [], around: [] }) as PromptPart,
      );
      if (mayDeclare(skill.rules)) continue;
      const problemsWith = (subjects: Subjects) =>
        analyzeTypes([skill], subjects).problems.map(({ message, span }) => `${span.start} ${message}`);
      const together = problemsWith(new Subjects([module, skill])).sort();
      expect(problemsWith(new Subjects([skill], [], new Subjects([module]))).sort(), lines.join("\n")).toEqual(
        together,
      );
      found += together.length;
    }
  expect(found).toBeGreaterThan(50);
});

test("a condition counts as unread just if its parse leaves it so", () => {
  const word = oneOf(
    "the | pod | is | not | and | or | , | ( | ) | above 5 | when | of | spät | ist | `a` | - | . | both",
  );
  const words = fc.array(word, { minLength: 1, maxLength: 8 }).map((list) => list.join(" "));
  const property = fc.property(fc.oneof(words, condition), (text) => {
    const { outline, reader } = rulesOf([`WHEN ${text} THEN wait`]);
    for (const when of outline.whens)
      expect(reader.hasUnreadCondition(when), text).toBe(reader.ownCondition(when).flat().some(isOpaque));
  });
  fc.assert(property, { ...SEEDED, numRuns: 20 * SEEDED.numRuns });
});

test("a condition or a text that is passed over has nothing wrong with it", () => {
  let passedOver = 0;
  for (const lines of [...CASES, ...CASES.flat().map((line) => [line])]) {
    const set = rulesOf(lines);
    for (const when of set.outline.whens.filter((each) => !set.reader.mayExcludeItself(each)))
      expect(excludedTests(set.reader.ownCondition(when)), lines.join("\n")).toBeUndefined();
    if (mayHaveTypeProblems(set)) continue;
    passedOver++;
    expect(analyzeTypes([{ rules: set, via: [], around: [] } as never]).problems, lines.join("\n")).toEqual([]);
  }
  expect(passedOver).toBeGreaterThan(500);
});

const findingsIn = (lines: readonly string[]) =>
  diagnosticsIn(projectOf(filesOf(`${lines.join("\n")}\n`)))
    .filter(({ severity }) => severity !== "info")
    .map(
      ({ ruleId, severity, file, start }) => `${file.text.slice(0, start).split("\n").length} ${severity} ${ruleId}`,
    );

/** Changes one plain word of a rule, other than a keyword. */
const atWord = (change: (word: string) => string) => (line: string, pick: number) => {
  const words = [...line.matchAll(/(?<= )(?<!`[^`]*(?=[^`]*`))[a-z]{3,}(?= |$)/g)];
  const word = words[pick % words.length];
  return word ? line.slice(0, word.index) + change(word[0]) + line.slice(word.index + word[0].length) : line;
};

const CHANGES = {
  bold: atWord((word) => `**${word}**`),
  italics: atWord((word) => `_${word}_`),
  capitals: atWord((word) => (word === "then" ? word : word.toUpperCase())),
  "an intensifier": (line, pick) =>
    line + [" - no exceptions", ", ever", " under any circumstances", " at all times"][pick % 4],
  "a reason": (line, pick) =>
    line + [", because the auditors look", " since it costs money", " - it saves a day"][pick % 3],
  "a further sentence": (line, pick) =>
    line + [". This crew is new.", "; the owner knows why", ". Nobody likes surprises."][pick % 3],
};

test.each(Object.entries(CHANGES))("findings do not change with %s", (_, change) => {
  let found = 0;
  const property = fc.property(
    fc.uniqueArray(rule, { minLength: 15, maxLength: 30 }),
    fc.nat(),
    fc.nat(),
    (lines, at, pick) => {
      const before = findingsIn(lines);
      expect(findingsIn(lines.with(at % lines.length, change(lines[at % lines.length], pick)))).toEqual(before);
      found += before.length;
    },
  );
  fc.assert(property, SEEDED);
  expect(found).toBeGreaterThan(SEEDED.numRuns / 5);
});

test("findings do not change with an unrelated rule", () => {
  const unrelated = oneOf("ALWAYS water the ferns | NEVER whistle indoors | WHEN the tide turns THEN moor the boat");
  const property = fc.property(fc.array(rule, { minLength: 2, maxLength: 12 }), unrelated, (lines, other) => {
    expect(findingsIn([...lines, other])).toEqual(findingsIn(lines));
  });
  fc.assert(property, SEEDED);
});

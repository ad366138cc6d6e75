// Gathers the tests of some texts by what they are about, and gives each such subject its type.

import { type Tool } from "@adl/model";
import { Words, type Measure, type Span, type When } from "@adl/parser";
import { appendTo, getOrCompute } from "@adl/util";
import type { RuleSet } from "../meaning/compare/rule-set.ts";
import type { Condition, RuleScope, Test } from "../meaning/form.ts";
import { setOf } from "../meaning/lexicon/nouns.ts";
import type { PromptPart } from "../meaning/prompts/parts.ts";
import { readCondition } from "../meaning/reading/read-condition.ts";
import { TypeEnvironment, type PlacedDeclaration } from "./environment.ts";
import { sourceOf } from "./problem.ts";
import { conditionText, startsCondition, whensThatMayHaveType } from "./shortcuts.ts";
import { memberOf, type Type } from "./type.ts";
import {
  CATEGORY_NOUNS,
  headOf,
  quantityUseOf,
  subjectKey,
  valueUseOf,
  type QuantityUse,
  type ValueUse,
} from "./uses.ts";

export interface Use {
  readonly subject: Subject;
  readonly part: PromptPart;
  readonly test: Test;
  /** The whole condition that it stands in. */
  readonly condition: Condition;
  readonly quantity: QuantityUse | undefined;
  readonly value: ValueUse | undefined;
}

export interface Subject {
  readonly id: number;
  readonly name: string;
  readonly words: readonly string[];
  readonly declaration: PlacedDeclaration | undefined;
  /** In the order of the prompt. */
  readonly uses: Use[];
}

/** Values that any subject may have. */
export const NO_VALUES = setOf(`
  unknown missing absent empty unclear invalid valid unset null none other different same available unavailable present
  known wrong correct blank undefined ambiguous uncertain relevant irrelevant required necessary higher lower`);

/** With no list, any one word may be a value, also a participle such as "fixed". */
const ANY_WORD = ["fixed"];

/** The uses with a unit, in groups that agree: the largest first, and then the earliest. */
export function groupsBy(uses: readonly Use[], aspect: keyof Measure): Use[][] {
  const groups = new Map<unknown, Use[]>();
  for (const use of uses) if (use.quantity?.measure) appendTo(groups, use.quantity.measure[aspect], use);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** Its declared type, or else the one that most of its uses agree on. */
export function typeOf({ declaration, uses }: Subject): Type | undefined {
  if (declaration) return declaration.type;
  const [most, next] = groupsBy(uses, "dimension");
  if (most) return next?.length === most.length ? undefined : most[0]?.quantity?.measure;
  return uses.every(({ quantity }) => quantity) ? { kind: "number" } : undefined;
}

/** Where the words of a value stand, without its quotes. */
export function valueSpanOf({ part, test, value }: Use): Span {
  const words = new Words(sourceOf(part), test);
  const from = words.list.findLastIndex(({ text }) => text === value?.terms[0]?.word.text);
  const { start, end } = words.spanOf({ from, to: from + (value?.terms.length ?? 0) });
  return /["'`“‘]/.test(words.source.charAt(start)) ? { start: start + 1, end: end - 1 } : { start, end };
}

/** Whether a use gives a value like the members with these keys, as `is unknown` and `has changed` do not. */
export function givesValue({ value }: Use, keys: readonly string[]): boolean {
  const words = value?.terms.map(({ word }) => word) ?? [];
  if (words.length === 1 && words[0]?.kind.sense === "string")
    return /^[^<[$]/.test(words[0].text) && value?.key !== "";
  const isParticiple = (text: string): boolean => /(?:ed|ing|[a-z]{3}able)$/.test(text);
  const isPlain = words.every(({ kind, text }) => {
    const isSingular = (kind.tag === "Word" || kind.sense === "name") && kind.form !== "s";
    return isSingular && !NO_VALUES.has(text) && (!isParticiple(text) || keys.some(isParticiple));
  });
  return isPlain && value?.isEquation === true && keys.some((key) => key.split(" ").length >= words.length);
}

function nameOf(test: Test, words: readonly string[], declaration: PlacedDeclaration | undefined): string {
  if (declaration && declaration.origin !== "constant") return declaration.name;
  const written = test.subject.flatMap(({ word }) => (word.comparison ? [] : word.text));
  const asWritten = (meaning: string): string =>
    test.predicate.find((term) => term.meaning === meaning)?.word.text ?? meaning;
  return [...written, ...words.slice(written.length).map(asWritten)].join(" ");
}

/** The conditions that stand within orders: `ALWAYS refund it if the amount is below $5`. */
function conditionsOfOrders({ forms }: RuleSet): Condition[] {
  return forms
    .flatMap((form) => (form.words.some(startsCondition) ? form.actions : []))
    .flatMap(({ ownCondition, exceptions }) => [ownCondition, ...exceptions.map(({ condition }) => condition ?? [])]);
}

type Reading = Omit<Use, "subject" | "part">;

/** The tests that may have a subject, in the order of the text. `ofWhens` are the conditions of its WHENs. */
function readingsOf(rules: RuleSet, ofWhens: readonly Condition[], listNames: TypeEnvironment["listNames"]): Reading[] {
  const conditions = [...ofWhens, ...conditionsOfOrders(rules)];
  const tests = new Map(conditions.flatMap((condition) => condition.flat().map((test) => [test, condition] as const)));
  return [...tests]
    .map(([test, condition]) => ({
      test,
      condition,
      quantity: quantityUseOf(test),
      value: valueUseOf(test, listNames),
    }))
    .filter(({ quantity, value }) => (quantity ?? value)?.words.length)
    .sort((a, b) => a.test.start - b.test.start);
}

/** Where no list or constant of another text changes them. A module is typed anew for each audience. */
function readingsAlone(rules: RuleSet): Reading[] {
  const ofWhens = rules.shared(whensThatMayHaveType).map((when) => rules.reader.ownCondition(when));
  return readingsOf(rules, ofWhens, []);
}

/** The subjects of texts that one model reads together. */
export class Subjects {
  readonly environment: TypeEnvironment;
  private readonly subjects = new Map<PlacedDeclaration | string, Subject>();
  private readonly uses = new Map<Test, Use>();
  private readonly conditions = new Map<RuleScope, Condition>();
  private readonly byTypedKey = new Map<string, Subject>();

  /** Parts that declare nothing may go on from the `earlier` ones. Then only the subjects that they test are kept. */
  constructor(
    parts: readonly PromptPart[],
    tools: readonly Tool[] = [],
    private readonly earlier?: Subjects,
  ) {
    this.environment = earlier?.environment ?? new TypeEnvironment(parts, tools);
    for (const part of parts) {
      const { rules } = part;
      const { listNames } = this.environment;
      const whens = listNames.length > 0 ? rules.outline.whens : rules.shared(whensThatMayHaveType);
      const ofWhens = whens.map((when) => this.read(part, when));
      const isAlone =
        listNames.length === 0 && whens.every((when, at) => ofWhens[at] === rules.reader.ownCondition(when));
      for (const reading of isAlone ? rules.shared(readingsAlone) : readingsOf(rules, ofWhens, listNames))
        this.addUse(part, reading);
    }
  }

  /** Those that have a use. */
  get all(): Subject[] {
    return [...this.subjects.values()];
  }

  /** The own condition of a WHEN, with the constants of all the texts. Nothing if it can have no type. */
  conditionOf(when: RuleScope): Condition | undefined {
    return this.conditions.get(when);
  }

  useOf(test: Test): Use | undefined {
    return this.uses.get(test);
  }

  /** The condition with one key for all tests of a subject and dimension, so that its members exclude each other. */
  typed(condition: Condition): Condition {
    return condition.map((tests) => tests.map((test) => this.typedTest(test)));
  }

  /** For a key that `typed` gave. */
  withKey(key: string): Subject | undefined {
    return this.byTypedKey.get(key);
  }

  private typedTest(test: Test): Test {
    const use = this.useOf(test);
    if (!use) return test;
    const { subject, value, quantity } = use;
    const list = subject.declaration?.type;
    const isMember = value && (list ? memberOf(list, value.key) : givesValue(use, ANY_WORD));
    if (!isMember && typeof test.value === "string") return test;
    const key = `${subject.id} ${quantity?.measure?.dimension ?? ""}`;
    this.byTypedKey.set(key, subject);
    // `invalid` was read as the denial of `valid`, which a member is not.
    return value
      ? { ...test, key, value: value.key, isNegated: test.isDenied === true, isIndefinite: value.isChange }
      : { ...test, key };
  }

  private read(part: PromptPart, when: RuleScope): Condition {
    const { environment } = this;
    const text = conditionText(part.rules, when);
    const { condition: span, conditionItems } = when.head as When;
    const condition =
      conditionItems === 0 && environment.hasForeignConstant(part, text)
        ? readCondition(sourceOf(part), span, environment.constantsOf(part))
        : part.rules.reader.ownCondition(when);
    this.conditions.set(when, condition);
    return condition;
  }

  private addUse(part: PromptPart, { test, condition, quantity, value }: Reading): void {
    const words = (quantity ?? value)?.words ?? [];
    const declaration = this.environment.declarationFor({
      words,
      value: value?.key,
      text: part.text,
      offset: test.start,
    });
    if (value && !declaration && !CATEGORY_NOUNS.has(headOf(words))) return;
    // `the price is high` and `the price is above $5` have two subjects.
    const key = declaration ?? `${value ? "value" : "quantity"} of ${subjectKey(words)}`;
    const subject = getOrCompute(this.subjects, key, () => {
      const known = this.earlier?.subjects.get(key);
      const name = known?.name ?? nameOf(test, words, declaration);
      const uses: Use[] = [];
      const added = {
        id: this.subjects.size,
        name,
        words: known?.words ?? declaration?.subject ?? words,
        declaration,
        uses,
      };
      for (const use of known?.uses ?? []) uses.push({ ...use, subject: added });
      return added;
    });
    const use = { subject, part, test, condition, quantity, value };
    subject.uses.push(use);
    this.uses.set(test, use);
  }
}

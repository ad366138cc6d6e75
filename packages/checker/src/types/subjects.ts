// Gathers the tests of some texts by what they are about, and gives each such subject its type.

import { getOrCompute, type Tool } from "@adl/model";
import { sliceOf, Words, type Constant, type ConstantLookup, type Span, type When, type Word } from "@adl/parser";
import type { RuleSet } from "../meaning/compare/rule-set.ts";
import type { Condition, RuleScope, Test } from "../meaning/form.ts";
import { PERSON_NOUNS } from "../meaning/lexicon/nouns.ts";
import { ALWAYS_TRUE } from "../meaning/logic/conditions.ts";
import type { PromptPart } from "../meaning/prompts/parts.ts";
import { defineAround } from "../meaning/reading/directives.ts";
import { readCondition } from "../meaning/reading/read-condition.ts";
import { dimensionOf, quantityOf } from "../meaning/reading/terms.ts";
import {
  assertedIn,
  declarationOf,
  declarationsOfTool,
  meaningsOfName,
  type Declaration,
  type Type,
} from "./declarations.ts";
import { CATEGORY_NOUNS, quantityUseOf, valueUseOf, type QuantityUse, type ValueUse } from "./uses.ts";

export interface Use {
  readonly part: PromptPart;
  readonly test: Test;
  /** The whole condition that it stands in. */
  readonly condition: Condition;
  readonly quantity?: QuantityUse | undefined;
  readonly value?: ValueUse | undefined;
}

export interface PlacedDeclaration extends Declaration {
  readonly part: PromptPart | undefined;
  /** Where it holds in its own text, if that has another for the same subject. */
  readonly scope: Span | undefined;
}

interface NamedAmount {
  readonly name: string;
  readonly text: string;
  readonly words: readonly string[];
  readonly dimension: string;
  readonly value: number;
  readonly place: { readonly part: PromptPart; readonly span: Span };
}

export interface Subject {
  readonly name: string;
  readonly words: readonly string[];
  readonly declaration: PlacedDeclaration | undefined;
  /** In the order of the prompt. */
  readonly uses: Use[];
}

/** Without a list in sight, only a condition with one of these can have a type. Most have none, and are not read. */
const MAY_HAVE_TYPE = new RegExp(
  String.raw`\d|[A-Z]{2}_|\b(?:(?!AND|NOT)[A-Z]{3,}|zero|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|${[...CATEGORY_NOUNS].join("|")})\b`,
);

const conditionText = ({ reader }: RuleSet, { head }: RuleScope): string =>
  sliceOf(reader.source, (head as When).condition);
const isWithin = (scope: Span | undefined, offset: number): boolean =>
  !scope || (scope.start <= offset && offset <= scope.end);

function scopeOf({ outline }: RuleSet, { start }: Constant): Span {
  return outline.constantScopes.get(start) ?? outline.root;
}

function declarationsIn(part: PromptPart): PlacedDeclaration[] {
  const { rules } = part;
  const { source } = rules.reader;
  const found = [
    ...rules.outline.constants.map((constant) => [declarationOf(source, constant), scopeOf(rules, constant)] as const),
    ...rules.forms.flatMap((form) =>
      form.directive.kind === "assert" ? [[assertedIn(source, form), defineAround(form.directive.scope)] as const] : [],
    ),
  ].flatMap(([declaration, scope]) => (declaration ? { ...declaration, part, scope } : []));
  // As with a constant, a text's only declaration of a subject is meant in every scope.
  const hasRival = (own: Declaration): boolean =>
    found.some((other) => other !== own && other.origin === own.origin && other.subject.join() === own.subject.join());
  return found.length > 200
    ? found
    : found.map((declaration) => (hasRival(declaration) ? declaration : { ...declaration, scope: undefined }));
}

/** One test alone can be wrong only with one of these: a date, an age, a weight or a percentage. */
const MAY_BE_WRONG_ALONE = /\d{4}|%|\b(?:old|age(?! *$)|young|weigh|heav|lighter|date\b(?<!-date)|percent)/;

/** False only for a text that has no problem of types on its own. */
export function mayHaveTypeProblems(rules: RuleSet): boolean {
  const { outline, reader, forms } = rules;
  if (outline.constants.length > 0 || /\d{4}/.test(reader.source)) return true;
  const hasOwnType = ({ kind, text, comparison }: Word): boolean =>
    kind.sense === "if" || kind.sense === "unless" || text === "one of" || comparison?.comparator === "between";
  if (forms.some(({ words }) => words.some(hasOwnType))) return true;
  const typed = outline.whens.filter((when) => MAY_HAVE_TYPE.test(conditionText(rules, when)));
  if (typed.some((when) => MAY_BE_WRONG_ALONE.test(conditionText(rules, when)) || reader.mayExcludeItself(when)))
    return true;
  // Otherwise two tests must have one subject.
  const subjects =
    typed.length < 2
      ? []
      : typed.flatMap((when) =>
          reader
            .ownCondition(when)
            .flat()
            .map((test) => (quantityUseOf(test) ?? valueUseOf(test, () => false))?.subject),
        );
  const keys = subjects.flatMap((words) => (words ? keyOf(words) : []));
  return new Set(keys).size < keys.length;
}

/** `the refund` and `the refund amount` are one. */
function keyOf(words: readonly string[]): string {
  return (words.length > 1 && /^(?:amount|value)$/.test(words.at(-1) ?? "") ? words.slice(0, -1) : words)
    .toSorted()
    .join();
}

/** Whether a text has anything that the types of another could depend on. */
export function mayGiveTypes(rules: RuleSet): boolean {
  const { constants, whens } = rules.outline;
  return (
    constants.length > 0 ||
    whens.some((when) => MAY_HAVE_TYPE.test(conditionText(rules, when))) ||
    rules.forms.some((form) => assertedIn(rules.reader.source, form))
  );
}

const RANKS = { declaration: 0, assertion: 1, constant: 2, schema: 3 } as const;

/** The subjects of texts that one model reads together. */
export class Subjects {
  readonly all: Subject[] = [];
  readonly declarations: readonly PlacedDeclaration[];
  /** The constants that are amounts and have a name of several words, which a rule may spell out: `the return window`. */
  readonly namedAmounts: NamedAmount[] = [];
  private readonly byKey = new Map<string, Subject>();
  private readonly byTest = new Map<Test, readonly [Subject, Use]>();
  private readonly conditions = new Map<RuleScope, Condition>();
  private readonly constants = new Map<string, string | undefined>();

  constructor(parts: readonly PromptPart[], tools: readonly Tool[] = []) {
    const fromTools = tools
      .flatMap(declarationsOfTool)
      .map((declaration) => ({ ...declaration, part: undefined, scope: undefined }));
    this.declarations = [...parts.flatMap(declarationsIn), ...fromTools].sort(
      (a, b) => RANKS[a.origin] - RANKS[b.origin],
    );
    for (const part of parts)
      for (const { name, value } of part.rules.outline.constants) {
        const { source } = part.rules.reader;
        const [key, text] = [sliceOf(source, name), sliceOf(source, value)];
        const [{ comparison } = { comparison: undefined }] = new Words(source, value).list;
        const dimension = comparison && dimensionOf(comparison);
        if (comparison && dimension && key.includes("_"))
          this.namedAmounts.push({
            name: key,
            text,
            words: meaningsOfName(key),
            dimension,
            value: quantityOf(comparison).low,
            place: { part, span: name },
          });
        this.constants.set(key, !this.constants.has(key) || this.constants.get(key) === text ? text : undefined);
      }
    for (const part of parts) this.addUses(part);
    for (const declaration of this.declarations)
      if (
        declaration.origin !== "schema" &&
        !this.all.some((subject) => subject.declaration && this.copiesOf(subject.declaration).includes(declaration))
      )
        this.all.push({ name: declaration.name, words: declaration.subject, declaration, uses: [] });
  }

  get names(): string[] {
    return this.all.map(({ name }) => name);
  }

  /** With those that say the same in other texts. */
  copiesOf(own: PlacedDeclaration): PlacedDeclaration[] {
    return this.declarations.filter(
      (other) =>
        other === own ||
        (!own.scope &&
          !other.scope &&
          other.origin === own.origin &&
          other.name === own.name &&
          isSameType(other.type, own.type)),
    );
  }

  listFor(
    words: readonly string[],
    text: PromptPart["text"] | undefined,
    start: number,
  ): PlacedDeclaration | undefined {
    const part = this.declarations.find((each) => each.part?.text === text)?.part;
    return this.declarationFor(words, { part, test: { start }, value: { key: "" } } as Use);
  }

  /** The own condition of a WHEN, with the constants of all the texts. Nothing if it can have no type. */
  conditionOf(when: RuleScope): Condition | undefined {
    return this.conditions.get(when);
  }

  constantsOf({ rules }: PromptPart): ConstantLookup {
    return (name) => rules.reader.constants?.(name) ?? this.constants.get(name);
  }

  of(test: Test): readonly [Subject, Use] | undefined {
    return this.byTest.get(test);
  }

  private addUses(part: PromptPart): void {
    const { rules } = part;
    const { reader } = rules;
    const hasLists = this.declarations.some(({ type }) => type.members);
    const constants = this.constantsOf(part);
    const conditions: Condition[] = [];
    for (const when of rules.outline.whens) {
      const text = conditionText(rules, when);
      if (!hasLists && !MAY_HAVE_TYPE.test(text)) continue;
      const isForeign = (name: string): boolean => this.constants.has(name) && reader.constants?.(name) === undefined;
      const needsOthers =
        this.constants.size > 0 && (when.head as When).conditionItems === 0 && text.match(/\w+/g)?.some(isForeign);
      const condition = needsOthers
        ? readCondition(reader.source, (when.head as When).condition, constants)
        : reader.ownCondition(when);
      this.conditions.set(when, condition);
      conditions.push(condition);
    }
    for (const form of rules.forms)
      for (const { ownCondition, exceptions } of form.words.some(
        ({ kind }) => kind.sense === "if" || kind.sense === "unless",
      )
        ? form.actions
        : [])
        for (const condition of [ownCondition, ...exceptions.map((exception) => exception.condition)])
          if (condition && condition !== ALWAYS_TRUE) conditions.push(condition);
    const tests = new Map(
      conditions.flatMap((condition) => condition.flat().map((test) => [test, condition] as const)),
    );
    for (const [test, condition] of [...tests].sort(([a], [b]) => a.start - b.start))
      this.addUse(part, test, condition);
  }

  private addUse(part: PromptPart, test: Test, condition: Condition): void {
    const quantity = quantityUseOf(test);
    const value = valueUseOf(test, (noun) =>
      this.declarations.some(({ subject, type }) => type.members && subject.at(-1) === noun),
    );
    const words = (quantity ?? value)?.subject;
    if (!words || words.length === 0) return;
    const use = { part, test, condition, quantity, value };
    const declaration = this.declarationFor(words, use);
    if (value && !declaration && !CATEGORY_NOUNS.has(words.at(-1) ?? "")) return;
    const key = declaration ? `#${this.declarations.indexOf(declaration)}` : `${quantity ? "" : "="}${keyOf(words)}`;
    const subject = getOrCompute(this.byKey, key, () => {
      const written = test.subject.filter(({ word }) => !word.comparison).map(({ word }) => word.text);
      const name =
        declaration && declaration.origin !== "constant"
          ? declaration.name
          : words.length > written.length
            ? [...written, ...words.slice(written.length)].join(" ")
            : written.join(" ");
      return this.all[
        this.all.push({ name, words: declaration?.subject ?? words, declaration, uses: [] }) - 1
      ] as Subject;
    });
    subject.uses.push(use);
    this.byTest.set(test, [subject, use]);
  }

  private declarationFor(words: readonly string[], { part, test, value }: Use): PlacedDeclaration | undefined {
    const fitting = this.declarations.filter((declaration) => {
      const { type, scope } = declaration;
      if (!type.members !== !value || (declaration.part === part && !isWithin(scope, test.start))) return false;
      // `the customer is gold` names no list, but only one has that member.
      const isMember = type.members?.some(({ key }) => key === value?.key) === true;
      return (
        names(declaration, words) ||
        (isMember && declaration.origin !== "schema" && PERSON_NOUNS.has(words.at(-1) ?? "") && words.length === 1)
      );
    });
    const exact = fitting.filter(({ subject }) => subject.join() === words.join());
    const [first, ...others] = exact.length > 0 ? exact : fitting;
    const rivals = others.filter(({ origin }) => origin === first?.origin);
    const inner = [first, ...rivals]
      .filter((each) => each?.scope && each.part === part)
      .sort((a, b) => (b?.scope?.start ?? 0) - (a?.scope?.start ?? 0))[0];
    return inner ?? (rivals.every((other) => isSameType(other.type, first?.type)) ? first : undefined);
  }
}

function isSameType(a: Type, b: Type | undefined): boolean {
  const shape = (type: Type | undefined): string =>
    JSON.stringify({ ...type, members: type?.members?.map(({ key }) => key).sort() });
  return shape(a) === shape(b);
}

/** Whether a test's subject is the declared one. Two subjects may share a noun, so a further word must only say whose it is. */
function names({ subject, tool }: Declaration, words: readonly string[]): boolean {
  const isGeneric = subject.length > 1 && /^(?:amount|value)$/.test(subject.at(-1) ?? "");
  if (isGeneric && words.join() === subject.slice(0, -1).join()) return true;
  if (words.at(-1) !== subject.at(-1)) return false;
  const further = words.filter((word) => !subject.includes(word));
  const isWhose = (word: string): boolean => (tool ? tool.words.includes(word) : PERSON_NOUNS.has(word));
  return further.length === 0
    ? words.length === subject.length || words.length === 1
    : further.every(isWhose) && subject.every((word) => words.includes(word));
}

// The constants and declarations of texts that one model reads together, and which of them a test means.

import { type PromptText, type Tool } from "@adl/model";
import { sliceOf, touches, Words, type ConstantLookup, type Span } from "@adl/parser";
import { appendTo } from "@adl/util";
import type { RuleSet } from "../meaning/compare/rule-set.ts";
import { PERSON_NOUNS } from "../meaning/lexicon/nouns.ts";
import type { PromptPart } from "../meaning/prompts/parts.ts";
import { dimensionOf, quantityOf } from "../meaning/reading/terms.ts";
import { declarationOf, declarationsOfTool, statedTypesOf, type Declaration } from "./declarations.ts";
import { sourceOf, type Place } from "./problem.ts";
import { isSameType, memberOf } from "./type.ts";
import { meaningsOfName, withoutGenericNoun } from "./uses.ts";

export interface PlacedDeclaration extends Declaration {
  /** Nothing for one from a schema. */
  readonly part: PromptPart | undefined;
  /** Where it holds in its own text, if that has another for the same subject. */
  readonly scope: Span | undefined;
}

/** A constant that is an amount. Its place is that of its name. */
export interface NamedAmount extends Place {
  readonly name: string;
  readonly text: string;
  readonly words: readonly string[];
  readonly dimension: string;
  readonly value: number;
}

/** A subject as a test has it. */
export interface Mention {
  readonly words: readonly string[];
  /** The key of the value that it is tested for. Nothing for a quantity. */
  readonly value: string | undefined;
  readonly text: PromptText | undefined;
  readonly offset: number;
}

/** The surest first. */
const ORIGINS = ["declaration", "assertion", "constant", "schema"] as const;

const haveSameWords = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((word, at) => word === b[at]);

function declarationsIn(rules: RuleSet): Omit<PlacedDeclaration, "part">[] {
  const { outline, reader } = rules;
  const bySubject = new Map<string, Omit<PlacedDeclaration, "part">[]>();
  const add = (found: Declaration | undefined, scope: Span | undefined): void =>
    found && appendTo(bySubject, `${found.origin} ${found.subject.join()}`, { ...found, scope });
  for (const constant of outline.constants)
    add(declarationOf(reader.source, constant), outline.constantScopes.get(constant.start));
  for (const stated of rules.shared(statedTypesOf)) add(stated, stated.scope);
  // As with a constant, a text's only declaration of a subject is meant in every scope.
  return [...bySubject.values()].flatMap((all) =>
    all.length > 1 ? all : all.map((only) => ({ ...only, scope: undefined })),
  );
}

/** Two subjects may share a noun, so a further word must only say whose it is. */
function isNamedBy({ subject, owners }: Declaration, words: readonly string[]): boolean {
  if (haveSameWords(words, withoutGenericNoun(subject)) || haveSameWords(words.toSorted(), subject.toSorted()))
    return true;
  if (words.at(-1) !== subject.at(-1)) return false;
  const further = words.filter((word) => !subject.includes(word));
  if (further.length === 0) return words.length === subject.length || words.length === 1;
  const saysWhose = (word: string): boolean => owners?.includes(word) ?? PERSON_NOUNS.has(word);
  return further.every(saysWhose) && subject.every((word) => words.includes(word));
}

function fits(declaration: PlacedDeclaration, { words, value, text, offset }: Mention): boolean {
  const { type, scope, origin, part } = declaration;
  const isOutOfScope = scope && part?.text === text && !touches(scope, offset);
  if (isOutOfScope || (type.members === undefined) !== (value === undefined)) return false;
  // `the customer is gold` names no list, but only one has that member.
  const isPerson = words.length === 1 && PERSON_NOUNS.has(words[0] ?? "");
  return isNamedBy(declaration, words) || (isPerson && origin !== "schema" && memberOf(type, value) !== undefined);
}

export class TypeEnvironment {
  readonly declarations: readonly PlacedDeclaration[];
  readonly amounts: NamedAmount[] = [];
  /** The words of the subjects that have a list. */
  readonly listNames: readonly (readonly string[])[];
  /** A constant that the texts give two values has none. */
  private readonly values = new Map<string, string | undefined>();

  constructor(parts: readonly PromptPart[], tools: readonly Tool[]) {
    const ofTools = tools.flatMap(declarationsOfTool).map((found) => ({ ...found, part: undefined, scope: undefined }));
    const all = [
      ...parts.flatMap((part) => part.rules.shared(declarationsIn).map((found) => ({ ...found, part }))),
      ...ofTools,
    ];
    this.declarations = ORIGINS.flatMap((origin) => all.filter((each) => each.origin === origin));
    this.listNames = all.flatMap(({ type, subject }) => (type.members ? [subject] : []));
    for (const part of parts)
      for (const { name, value } of part.rules.outline.constants) this.addConstant(part, name, value);
  }

  private addConstant(part: PromptPart, span: Span, value: Span): void {
    const [name, text] = [sliceOf(sourceOf(part), span), sliceOf(sourceOf(part), value)];
    this.values.set(name, !this.values.has(name) || this.values.get(name) === text ? text : undefined);
    const { comparison } = new Words(sourceOf(part), value).at(0);
    if (!comparison) return;
    const amount = { dimension: dimensionOf(comparison), value: quantityOf(comparison).low };
    this.amounts.push({ part, span, name, text, words: meaningsOfName(name), ...amount });
  }

  constantsOf({ rules }: PromptPart): ConstantLookup {
    return (name) => rules.reader.constants?.(name) ?? this.values.get(name);
  }

  /** Whether some words of a text name a constant that only another text defines. */
  hasForeignConstant({ rules }: PromptPart, words: string): boolean {
    const isForeign = (name: string): boolean => this.values.has(name) && rules.reader.constants?.(name) === undefined;
    return this.values.size > 0 && (words.match(/\w+/g) ?? []).some(isForeign);
  }

  /** The innermost in its own text, or else the surest. Nothing if several are as sure and disagree. */
  declarationFor(mention: Mention): PlacedDeclaration | undefined {
    const fitting = this.declarations.filter((declaration) => fits(declaration, mention));
    const exact = fitting.filter(({ subject }) => haveSameWords(subject, mention.words));
    const candidates = exact.length > 0 ? exact : fitting;
    const [first] = candidates;
    if (!first) return undefined;
    const rivals = candidates.filter(({ origin }) => origin === first.origin);
    const [innermost] = rivals
      .filter(({ part, scope }) => scope && part?.text === mention.text)
      .sort((a, b) => (b.scope?.start ?? 0) - (a.scope?.start ?? 0));
    return innermost ?? (rivals.every(({ type }) => isSameType(type, first.type)) ? first : undefined);
  }

  /** A declaration, and those that say the same in other texts. */
  copiesOf(own: PlacedDeclaration): PlacedDeclaration[] {
    const isCopy = ({ scope, origin, name, type }: PlacedDeclaration): boolean =>
      !scope && origin === own.origin && name === own.name && isSameType(type, own.type);
    return own.scope ? [own] : this.declarations.filter(isCopy);
  }
}

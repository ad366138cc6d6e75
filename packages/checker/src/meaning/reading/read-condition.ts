// Reads the syntax of a condition as cases of tests: what each is about, and which value it asks for.

import {
  hasHole,
  parseCondition,
  sliceOf,
  wordOf,
  Words,
  type Comparison,
  type ConditionSyntax,
  type ConstantLookup,
  type Span,
  type TestSyntax,
  type Word,
} from "@adl/parser";
import type { Condition, Term, Test } from "../form.ts";
import { scaleOf, stateDeniedBy } from "../lexicon/lexicon.ts";
import { setOf } from "../lexicon/nouns.ts";
import { ALWAYS_TRUE, bothOf, MOST_CASES, negated } from "../logic/conditions.ts";
import { dimensionOf, isEmptyWord, isForeign, meaningsOf, quantityOf, termOf, wordingOf } from "./terms.ts";

const INDEFINITE = setOf("a an any one");
/** `some pods are ready` does not deny `some pods are not ready`. */
const PARTIAL = setOf("some all both either");
const PAST = setOf("was were had");
/** What rises above one number may later fall below another. */
const CHANGING = setOf("go rise fall drop climb get");
/** Beside a comparison these say only that there is a value. */
const MEASURING = setOf("of at to by than old long inclusive value read go rise fall drop climb stand come measure");
export const isMeasuring = ({ base }: Word): boolean => MEASURING.has(base);

type Draft = { -readonly [Key in keyof Test]: Test[Key] };

/** A test that matches only the same words. */
export function opaqueCondition(source: string, { start, end }: Span): Condition {
  const text = source.slice(start, end);
  const words = scanCondition(source, { start, end });
  // Two conditions that a template hides need not be the same.
  const key = hasHole(text) ? `=${start}${text}` : `=${wordingOf(words.list)}${asidesIn(words, { start, end })}`;
  return [[{ start, end, key, value: "", isNegated: false, subject: [], predicate: [], isIndefinite: false }]];
}

export const isOpaque = ({ key }: Test): boolean => key.startsWith("=");

/** Those within a span or right after it. */
function asidesIn({ asides = [], source }: Words, { start, end }: Span): string {
  const own = asides.filter((aside) => aside.start > start && aside.start <= end + 2);
  return own.map((aside) => ` (${wordingOf(new Words(source, aside).list)})`).join("");
}

const isDenial = ({ kind: { sense } }: Word): boolean => sense === "not" || sense === "never" || sense === "no";

/** Without the words that only hold a test together. */
function contentOf(words: readonly Word[]): Term[] {
  const terms: Term[] = [];
  for (const word of words) {
    const { tag, sense } = word.kind;
    const isEmpty =
      isEmptyWord(word) ||
      isDenial(word) ||
      sense === "this" ||
      word.text === "there" ||
      (tag === "Helper" && sense !== "can" && sense !== "need");
    if (!isEmpty) terms.push(termOf(word));
  }
  return terms;
}

const meanings = (terms: readonly Term[]): string[] => terms.map(({ meaning }) => meaning);

/** Where the comparison that a test is about stands. A number alone is one after "is" or "has", but not in `port 443 is open`. */
function comparisonIn(words: readonly Word[]): number {
  const isTested = ({ comparison, text }: Word, at: number): boolean => {
    // `from 22 to 6` is a change, or a time of night.
    const isBackwards =
      comparison?.upTo !== undefined &&
      comparison.amount.unit !== "date" &&
      quantityOf(comparison).high < quantityOf(comparison).low;
    if (!comparison || isBackwards) return false;
    return (
      comparison.comparator !== undefined || words[at - 1]?.kind.tag === "Helper" || (at === 0 && /^\d/.test(text))
    );
  };
  const first = words.findIndex(isTested);
  return first === words.findLastIndex(isTested) ? first : -1;
}

const boundsBelow = ({ comparison }: Word): boolean => comparison?.comparator?.startsWith(">") === true;
const boundsAbove = ({ comparison }: Word): boolean => comparison?.comparator?.startsWith("<") === true;

/** `is either a or b` is `is a or b`, `is both a and b` is `is a and b`, and `is neither a nor b` is `is not a or b`. */
function withoutCorrelative(said: Word[], verb: number): Word[] {
  const { kind, text = "" } = said[verb + 1] ?? {};
  if (said[verb]?.kind.sense !== "be" || (kind?.sense !== "either" && text !== "both")) return said;
  if (text === "one of" && said.at(-2)?.kind.sense === "comma")
    return said.with(-2, wordOf("or")).toSpliced(verb + 1, 1);
  const opensList = text === "both" || said.some((word) => word.kind.sense === "or");
  return opensList ? said.toSpliced(verb + 1, 1, ...(text === "neither" ? [wordOf("not")] : [])) : said;
}

/** The members of `gold, on hold or next day`. None if the words are no such list. */
function membersOf(words: readonly Word[]): Word[][] {
  if (words.findLast(({ kind }) => kind.tag === "Link")?.kind.sense !== "or") return [];
  const members: Word[][] = [[]];
  for (const word of words) {
    if (word.kind.tag !== "Link") members.at(-1)?.push(word);
    else if (members.at(-1)?.length !== 0) members.push([]);
  }
  const isName = ([first, second, third]: readonly Word[]): boolean =>
    first !== undefined &&
    !third &&
    (!second || (second.kind.tag === "Word" && (first.kind.tag === "Word" || first.kind.sense === "in")));
  return members.every(isName) ? members : [];
}

class ConditionReader {
  /** The test before this one, from which `and below 5` or `but not paid` takes its subject. */
  private previous: Test | undefined;
  /** The words `under 4 hours late`, while `more than 1` before them is read. They hold its unit and its name. */
  private upperBound: readonly Word[] = [];

  constructor(private readonly words: Words) {}

  read(node: ConditionSyntax): Condition | undefined {
    if (node.kind === "test") {
      const bounds = this.boundsOf(node);
      return bounds ? this.read({ kind: "all", operands: bounds }) : this.tests(node);
    }
    const operands = node.operands.map((operand, at) => {
      this.upperBound = node.kind === "all" ? this.upperBoundAfter(operand, node.operands[at + 1]) : [];
      return this.read(operand);
    });
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    if (node.kind !== "not") return node.kind === "all" ? allOf(operands) : operands.flat();
    return allOf(operands.flat().map((tests) => tests.map((test) => [negated(test)])));
  }

  /** `it is over 5, up to 9` and `5 < size <= 9` are two tests, though no "and" parts them. */
  private boundsOf(node: TestSyntax): TestSyntax[] | undefined {
    const said = this.words.slice(node);
    const lower = said.findIndex(boundsBelow) + node.from;
    if (lower === node.from && /[<=≤]$/.test(this.words.at(lower).text) && boundsAbove(this.words.at(node.to - 1)))
      return [
        { ...node, from: lower + 1, verb: node.to - 1 },
        { ...node, to: lower + 1, verb: lower },
      ];
    const upper = lower + (this.words.at(lower + 1).kind.sense === "comma" ? 2 : 1);
    if (lower < node.verb || upper >= node.to || !boundsAbove(this.words.at(upper))) return undefined;
    const [low, high] = [lower, upper].map((at) => dimensionOf(this.words.at(at).comparison as Comparison));
    // `more than 3 within 5 minutes` counts one thing and times another.
    if (low !== high && (low !== "" || this.words.at(upper).text.startsWith("within"))) return undefined;
    return [
      { ...node, to: lower + 1 },
      { ...node, from: upper, verb: upper },
    ];
  }

  private upperBoundAfter(first: ConditionSyntax, second: ConditionSyntax | undefined): readonly Word[] {
    const { words } = this;
    if (first.kind !== "test" || second?.kind !== "test" || !boundsBelow(words.at(first.to - 1))) return [];
    const isDenied = isDenial(words.at(second.from));
    const said = words.slice({ from: second.from + Number(isDenied), to: second.to });
    const [lower, upper] = [words.at(first.to - 1).comparison as Comparison, said[0]];
    if (!upper?.comparison || !(isDenied ? boundsBelow : boundsAbove)(upper)) return [];
    // In `over 18 and under 2 m tall` or `above 3 and fewer than 2 nodes are up`, the second has a subject of its own.
    const isSameScale = lower.amount.unit
      ? dimensionOf(lower) === dimensionOf(upper.comparison)
      : lower.amount.value < upper.comparison.amount.value;
    return isSameScale && !said.some(({ kind }) => kind.tag === "Helper") ? said : [];
  }

  /** `the tier is gold, silver or bronze` is three. */
  private tests(node: TestSyntax): Condition | undefined {
    const { words } = this;
    const verb = node.verb - node.from;
    const said = withoutCorrelative([...words.slice(node), ...this.upperBound.slice(1)], verb);
    const list = said.findIndex((word, at) => at > verb && !isDenial(word) && contentOf([word]).length > 0);
    const members = said[verb]?.kind.sense === "be" && list > 0 ? membersOf(said.slice(list)) : [];
    const isList = members.length > 0;
    const tests = (isList ? members.map((member) => [...said.slice(0, list), ...member]) : [said]).map((each) =>
      this.test(node, each, verb),
    );
    this.previous = tests.at(-1);
    if (isList && said.some(isDenial)) return [tests];
    return tests.map((test) => [test]);
  }

  private test(node: TestSyntax, written: readonly Word[], verbAt: number): Test {
    // `out of stock` is `not in stock`.
    const outAt = written.findIndex(
      (word, at) => word.text === "out" && written[at + 1]?.text === "of" && written[at - 1]?.kind.sense === "be",
    );
    const said = outAt < 0 ? written : written.toSpliced(outAt, 2, wordOf("not"), wordOf("in"));
    const { previous } = this;
    const verb = verbAt === said.length && previous && said.length <= 2 ? 0 : verbAt;
    const own = contentOf(said.slice(0, verb));
    const borrows =
      previous !== undefined &&
      own.every(({ word }) => word.text === "it" || word.text === "they") &&
      said[0]?.text !== "there";
    const subject = borrows ? previous.subject : own;
    const predicate = contentOf(said.slice(verb));
    const denials = said.filter(isDenial).length;
    const isPartial = said.some(({ kind, text }) => PARTIAL.has(kind.sense) || text === "other" || text === "others");
    const isIndefinite =
      isPartial ||
      said.some(({ base, text }) => CHANGING.has(base) || text.startsWith("become")) ||
      (!borrows && INDEFINITE.has(said[0]?.text ?? ""));
    const { start, end } = this.words.spanOf(node);
    const asides = this.words.asides ? asidesIn(this.words, { start, end }) : "";
    const hasCopula =
      said[verb]?.kind.sense === "be" ||
      said[verb]?.kind.sense === "equals" ||
      (verb === 0 && previous?.hasCopula === true);
    const isDenied = denials === 1;
    const test: Draft = {
      start,
      end,
      key: "",
      value: "",
      isNegated: isDenied,
      subject,
      predicate,
      isIndefinite,
      isDenied,
      hasCopula,
      comparison: undefined,
    };
    const tense = said.some(({ text }) => PAST.has(text)) ? "was " : "";
    const hasClause = said.some(
      ({ kind }, at) =>
        at > 0 &&
        (kind.tag === "Opener" ||
          kind.tag === "Relative" ||
          kind.sense === "or" ||
          kind.sense === "and" ||
          (kind.tag === "That" && at > verb)),
    );
    const measure = said[comparisonIn(said)];
    if (denials > 1 || hasClause || (isPartial && denials > 0)) {
      test.key = `${borrows ? meanings(subject).join(" ") : ""} / ${meaningsOf(said)}${asides}`;
      test.isNegated = false;
    } else if (measure) {
      this.setQuantity(test, this.words.list.indexOf(measure, node.from), tense, borrows);
      if (asides && !/\d|(?:in|ex)clu/.test(asides)) test.aside = asides;
    } else setState(test, tense + asides, said[verb]?.kind.sense === "be");
    return test;
  }

  private setQuantity(test: Draft, place: number, tense: string, borrows: boolean): void {
    const measure = this.words.at(place);
    const { comparator, amount, upTo, counted } = measure.comparison as Comparison;
    const isName = ({ word }: Term): boolean => word !== measure && !isMeasuring(word);
    const isNew = (term: Term): boolean =>
      isName(term) && !this.previous?.predicate.some(({ word }) => word === term.word);
    const previous = borrows && !test.predicate.some(isNew) ? this.previous : undefined;
    const unit = amount.unit || ((previous ?? this.upperBound[0])?.comparison?.amount.unit ?? "");
    const { start, end } = this.words.spanOf({ from: place, to: place + 1 });
    const comparison = {
      comparator,
      amount: unit === amount.unit ? amount : { ...amount, unit },
      upTo,
      counted,
      start,
      end,
    };
    const names = [...new Set(meanings(test.subject.concat(test.predicate).filter(isName)))].sort().join(" ");
    const value = quantityOf(comparison);
    // A day that does not exist, or a span that ends before it starts, has its own finding and meets nothing.
    const isVoid = !(value.low <= value.high);
    test.key = `${previous?.comparison ? previous.key.replace(/#.*/, "") : `${tense}${names} `}#${isVoid ? start : dimensionOf(comparison)}`;
    test.value = isVoid ? "" : value;
    test.isNegated = test.isNegated !== (comparator === "!=");
    test.comparison = comparison;
    if (previous?.comparison) test.predicate = previous.predicate;
  }
}

function setState(test: Draft, prefix: string, hasCopula: boolean): void {
  const terms = test.subject.concat(test.predicate);
  const last = terms.pop();
  if (!last) return;
  const isEquating = ({ word }: Term): boolean => word.kind.sense === "equals";
  const rest = prefix + meanings(terms.filter((term) => !isEquating(term))).join(" ");
  const isEquation = test.predicate.length === 1 ? hasCopula : terms.some(isEquating);
  const denied = stateDeniedBy(last.word.text);
  const state = denied ?? last.meaning;
  const scale = isEquation && state.startsWith('"') ? "=" : scaleOf(state);
  test.key = `${rest} ${scale ?? state}`;
  test.value = scale ? state : "";
  test.isNegated = test.isNegated !== (denied !== undefined);
}

function allOf(conditions: readonly Condition[]): Condition | undefined {
  const cases = conditions.reduce((product, { length }) => product * length, 1);
  return cases > MOST_CASES ? undefined : conditions.reduce(bothOf, ALWAYS_TRUE);
}

const LONGEST_CONDITION = 4000;
/** The comma of `WHEN it is late, THEN …` is no part of the condition. */
const BEFORE_THEN = /[\s,;:.，。–—-]/;

export function scanCondition(source: string, { start, end }: Span, constants?: ConstantLookup): Words {
  let last = Math.min(end, start + LONGEST_CONDITION);
  while (last > start && BEFORE_THEN.test(source.charAt(last - 1))) last--;
  return new Words(source, { start, end: last }, { constants, groups: true });
}

export function readCondition(
  source: string,
  span: Span,
  constants?: ConstantLookup,
  words = scanCondition(source, span, constants),
): Condition {
  const isReadable =
    span.end - span.start < LONGEST_CONDITION && !hasHole(sliceOf(source, span)) && !isForeign(words.list);
  const syntax = isReadable ? parseCondition(words) : undefined;
  const condition = syntax && new ConditionReader(words).read(syntax);
  return condition && condition.length <= MOST_CASES ? condition : opaqueCondition(source, span);
}

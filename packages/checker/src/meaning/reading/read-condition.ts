// Reads the syntax of a condition as cases of tests: what each is about, and which value it asks for.

import type { Condition, Term, Test } from "@adl/model";
import {
  hasHole,
  parseCondition,
  sliceOf,
  type ComparisonPiece,
  type ConditionSyntax,
  type ConstantLookup,
  type JunctionSyntax,
  type Piece,
  type Span,
  type TestSyntax,
} from "@adl/parser";
import { isBaseVerb, isParticiple, meaningOf, scaleOf, stateDeniedBy } from "../lexicon/lexicon.ts";
import { ARTICLES, AUXILIARIES, COPULAS, DETERMINERS, NEGATORS, PREPOSITIONS } from "../lexicon/small-words.ts";
import { ALWAYS_TRUE, bothOf, MOST_CASES, negated } from "../logic/conditions.ts";
import { isEmptyInterval } from "../logic/intervals.ts";
import { countedNoun, dimensionOf, isNegator, meaningsOf, quantityOf, termOf, wordOf } from "./terms.ts";
import { isForeign, wordingOf } from "./wording.ts";

const INDEFINITE = /^(?:a|an|any|one)$/;
/** `some pods are ready` does not deny `some pods are not ready`. */
const PARTIAL = /^(?:some|another|other|others|several|many|most|few|all|every|each|both|either)$/;
const PAST = /^(?:was|were|had)(?:n't)?$/;
/** What rises above one number may later fall below another. */
const CHANGING = /^(?:goes|rises?|falls?|drops?|climbs?|becomes?|gets)$/;
/** Beside a comparison these say only that there is a value. */
export const MEASURING =
  /^(?:of|at|to|by|than|old|long|inclusive|value|reads?|goes|rises?|falls?|drops?|climbs?|stands?|comes?|measures?)$/;
/** `is fast` is a state, but `is unless` ends what can be read. */
const UNREADABLE = /^(?:unless|except|if|when|whenever|or|nor|neither|that|which|who|whose|whether|because|until)$/;

/** A test that matches only the same words. */
export function opaqueCondition(source: string, { start, end }: Span): Condition {
  const wording = wordingOf(source.slice(start, end));
  // Two conditions that a template hides need not be the same.
  return [[stateTest({ start, end }, `=${wording || `${start}${source.slice(start, end)}`}`)]];
}

function stateTest({ start, end }: Span, key: string): Test {
  return { start, end, key, value: "", isNegated: false, subject: [], predicate: [], isIndefinite: false };
}

function isAuxiliary(word: string): boolean {
  return AUXILIARIES.has(word) || word === "cannot" || word.endsWith("n't");
}

/** Where the subject ends, or -1 if nothing looks like a verb. */
function verbAt(pieces: readonly Piece[]): number {
  const auxiliary = pieces.findIndex((piece) => isAuxiliary(wordOf(piece)));
  const inflected = pieces.findIndex((piece, at) => {
    const [word, before] = [wordOf(piece), wordOf(pieces[at - 1])];
    if (at === 0 || DETERMINERS.has(before) || PREPOSITIONS.has(before)) return false;
    return /[^su']s$/.test(word) || isParticiple(word) || (/[^su']s$|^(?:you|they)$/.test(before) && isBaseVerb(word));
  });
  // In `the test results are late` the plural is no verb; in `the user says it is late` it is one.
  const isNoun =
    auxiliary >= 0 &&
    !pieces.slice(inflected + 1, auxiliary).some((piece) => /^(?:it|that|the|a|an|they)$/.test(wordOf(piece)));
  return inflected < 0 || isNoun || (auxiliary >= 0 && auxiliary < inflected) ? auxiliary : inflected;
}

function contentOf(pieces: readonly Piece[]): Term[] {
  return pieces
    .flatMap((piece) => [piece, ...countedNoun(piece)])
    .filter((piece) => {
      const word = wordOf(piece);
      const isEmptyVerb = isAuxiliary(word) && !word.startsWith("ca");
      return !(
        piece.kind === "mark" ||
        ARTICLES.has(word) ||
        isEmptyVerb ||
        NEGATORS.has(word) ||
        /^(?:there|also|still|currently)$/.test(word)
      );
    })
    .map((piece) => termOf(wordOf(piece) === "can't" ? { ...piece, text: "can" } : piece));
}

const meanings = (terms: readonly Term[]): string[] => terms.map(({ meaning }) => meaning);

/** The comparison that a test is about. A number alone is one after "is" or "has", but not in `port 443 is open`. */
function comparisonIn(pieces: readonly Piece[]): ComparisonPiece | undefined {
  const found = pieces.filter((piece, at): piece is ComparisonPiece => {
    // `from 22 to 6` is a change, or a time of night.
    if (piece.kind !== "comparison" || isEmptyInterval(quantityOf(piece))) return false;
    const before = wordOf(pieces[at - 1]);
    return (
      piece.comparator !== undefined || isAuxiliary(before) || before === "not" || (at === 0 && /^\d/.test(piece.text))
    );
  });
  return found.length === 1 ? found[0] : undefined;
}

/** `out of stock` is `not in stock`. */
function withOutOfAsNotIn(pieces: readonly Piece[]): readonly Piece[] {
  const at = pieces.findIndex(
    (piece, place) =>
      wordOf(piece) === "out" && wordOf(pieces[place + 1]) === "of" && COPULAS.has(wordOf(pieces[place - 1])),
  );
  return at < 0
    ? pieces
    : pieces.map((piece, place) =>
        place === at || place === at + 1 ? { ...piece, text: place === at ? "not" : "in" } : piece,
      );
}

class ConditionReader {
  /** The test before this one, from which `and below 5` or `but not paid` takes its subject. */
  private previous: Test | undefined;

  read(node: ConditionSyntax): Condition | undefined {
    if (node.kind === "test") {
      const test = this.test(node);
      return test && [[(this.previous = test)]];
    }
    if (node.kind === "not") {
      const denials = this.read(node.operand)?.map((tests) => tests.map((test) => [negated(test)]));
      return denials && allOf(denials);
    }
    if (!node.isExplicit && !this.joinsTests(node)) return [[this.whole(node)]];
    const operands = node.operands.map((operand) => this.read(operand));
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    return node.kind === "all" ? allOf(operands) : operands.flat();
  }

  /** As opposed to nouns, as in `the pod and the node disagree`, or what one "not" may cover. */
  private joinsTests({ kind, operands }: JunctionSyntax): boolean {
    return operands.every((operand, at) => {
      if (operand.kind !== "test" || verbAt(operand.pieces) >= 0 || comparisonIn(operand.pieces)) return true;
      const [first] = operands;
      if (at === 0 || first?.kind !== "test" || contentOf(operand.pieces).length !== 1) return false;
      const verb = verbAt(first.pieces);
      const isDenied = first.pieces.some((piece) => isNegator(wordOf(piece)));
      const isState = COPULAS.has(wordOf(first.pieces[verb])) && contentOf(first.pieces.slice(verb)).length === 1;
      return isState && !(kind === "any" && isDenied);
    });
  }

  private whole(node: ConditionSyntax): Test {
    const keyOfNode = (part: ConditionSyntax): string => {
      if (part.kind === "test") return meaningsOf(part.pieces);
      return `${part.kind}(${part.kind === "not" ? keyOfNode(part.operand) : part.operands.map(keyOfNode).join()})`;
    };
    this.previous = undefined;
    return stateTest(node, keyOfNode(node));
  }

  private test(node: TestSyntax): Test | undefined {
    const { start, end } = node;
    const pieces = withOutOfAsNotIn(node.pieces);
    const words = pieces.map(wordOf);
    if (pieces.length === 0 || isForeign(pieces)) return undefined;
    const denials = words.filter(isNegator).length;
    const comparison = comparisonIn(pieces);
    const found = verbAt(pieces);
    const before = comparison ? pieces.indexOf(comparison) : Infinity;
    const verb = Math.min(found < 0 ? (this.previous && pieces.length <= 2 ? 0 : pieces.length) : found, before);
    const own = contentOf(pieces.slice(0, verb));
    const borrows =
      this.previous !== undefined && own.every(({ written }) => /^(?:it|they)$/.test(written)) && words[0] !== "there";
    const subject = borrows ? (this.previous?.subject ?? own) : own;
    const predicate = contentOf(pieces.slice(verb));
    const isPartial = words.some((word) => PARTIAL.test(word));
    const isIndefinite =
      isPartial || words.some((word) => CHANGING.test(word)) || (!borrows && INDEFINITE.test(words[0] ?? ""));
    const test = { start, end, key: "", value: "", isNegated: denials === 1, subject, predicate, isIndefinite };
    if (denials > 1 || words.some((word, at) => at > 0 && UNREADABLE.test(word)) || (isPartial && denials > 0))
      return { ...test, key: `${meanings(subject).join(" ")} / ${meaningsOf(pieces.slice(verb))}`, isNegated: false };
    const tense = words.some((word) => PAST.test(word)) ? "was " : "";
    if (comparison) return this.measured(test, comparison, tense, borrows);
    return stated(test, tense, COPULAS.has(words[verb] ?? ""));
  }

  private measured(test: Test, comparison: ComparisonPiece, tense: string, borrows: boolean): Test {
    const value = quantityOf(comparison);
    const isNegated = test.isNegated !== (comparison.comparator === "!=");
    const isName = ({ written }: Term): boolean => written !== comparison.text && !MEASURING.test(written);
    const { previous } = this;
    if (borrows && previous && typeof previous.value !== "string" && !value.unit && !test.predicate.some(isName)) {
      const { unit } = previous.value;
      return {
        ...test,
        key: previous.key,
        value: quantityOf({ ...comparison, amount: { ...comparison.amount, unit } }),
        isNegated,
      };
    }
    const names = new Set(meanings([...test.subject, ...test.predicate].filter(isName)));
    return { ...test, key: `${tense}${[...names].sort().join(" ")} #${dimensionOf(comparison)}`, value, isNegated };
  }
}

function stated(test: Test, tense: string, hasCopula: boolean): Test {
  const { subject, predicate, isNegated } = test;
  const terms = [...subject, ...predicate];
  const last = terms.at(-1);
  const rest = `${tense}${meanings(terms.slice(0, -1))
    .filter((meaning) => !/^=+$|^equal$/.test(meaning))
    .join(" ")}`;
  if (!last) return test;
  const isEquation = predicate.length === 1 ? hasCopula : terms.some(({ written }) => /^(?:=+|equals)$/.test(written));
  if (isEquation && last.meaning.startsWith('"')) return { ...test, key: `${rest} =`, value: last.meaning };
  const denied = stateDeniedBy(last.written);
  const state = denied === undefined ? last.meaning : meaningOf(denied);
  const scale = scaleOf(state);
  return {
    ...test,
    key: `${rest} ${scale ?? state}`,
    value: scale ? state : "",
    isNegated: isNegated !== (denied !== undefined),
  };
}

function allOf(conditions: readonly Condition[]): Condition | undefined {
  const cases = conditions.reduce((product, { length }) => product * length, 1);
  return cases > MOST_CASES ? undefined : conditions.reduce(bothOf, ALWAYS_TRUE);
}

export function readCondition(source: string, span: Span, constants: ConstantLookup): Condition {
  const syntax = hasHole(sliceOf(source, span)) ? undefined : parseCondition(source, span, constants);
  const condition = syntax && new ConditionReader().read(syntax);
  return condition && condition.length <= MOST_CASES ? condition : opaqueCondition(source, span);
}

// Parses runs of words. A tree depends only on the kinds of its words, so runs of one shape are parsed once.

import { RuleGrammar } from "./grammar.ts";
import type { Words } from "./scanner.ts";
import type { ConditionSyntax, Expected, Sentence } from "./syntax.ts";
import type { Kind } from "./words.ts";

/** Longer runs are not parsed. */
const MOST_WORDS = 400;
const MOST_SHAPES = 5000;

interface Shape {
  readonly goal: Expected | "condition";
  readonly kinds: readonly Kind[];
  readonly tree: unknown;
}

/** By a hash of their kinds. */
const shapes = new Map<number, Shape>();
let ruleGrammar: RuleGrammar | undefined;

function parse({ kinds }: Words, goal: Shape["goal"]): unknown {
  if (kinds.length > MOST_WORDS) return undefined;
  let hash = goal.length;
  for (const { id } of kinds) hash = (Math.imul(hash, 1021) + id) & 0x3fffffff;
  const known = shapes.get(hash);
  if (
    known?.goal === goal &&
    known.kinds.length === kinds.length &&
    known.kinds.every((kind, at) => kind === kinds[at])
  )
    return known.tree;
  const grammar = (ruleGrammar ??= new RuleGrammar({ validate: false })).start(kinds);
  const parsed = goal === "condition" ? grammar.condition() : grammar.sentences(goal);
  const tree = grammar.errors.length === 0 ? parsed : undefined;
  if (shapes.size < MOST_SHAPES) shapes.set(hash, { goal, kinds, tree });
  return tree;
}

/** Nothing if there are too many words. */
export function parseSentences(words: Words, expected: Expected): readonly Sentence[] | undefined {
  return parse(words, expected) as Sentence[] | undefined;
}

/** Nothing if there are none or too many, or if they end on a link. */
export function parseCondition(words: Words): ConditionSyntax | undefined {
  return parse(words, "condition") as ConditionSyntax | undefined;
}

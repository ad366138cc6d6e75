// What a text says about its own rules: exceptions, overrides, which rule wins, and that every case gets an outcome.

import type { RuleScope, Totality } from "@adl/model";
import type { Span } from "@adl/parser";

/** The next statement, if it starts as an exception does, or is a remark that lifts the rule for something. */
export const EXCEPTION_BELOW =
  /\s{1,40}(?:[-*+•]\s{1,4}|ASSERT:? )?[(*_]{0,2}(?:(?:except|unless|other than|but|however|apart from)\b|(?!WHEN|ALWAYS|NEVER|DEFINE|#)[^\n]{0,200}?\b(?:exceptions?|exempt|may be|you may|is allowed|are allowed|permitted)\b|[^\n]{0,200}?(?:not|n't) apply\b)[^\n]*/iy;
export const OVERRIDE =
  /\b(?:overrides|overriding|overrules|supersed\w+|takes? (?:precedence|priority)|wins? over|an exception|exception to|notwithstanding|anyway|nevertheless|nonetheless|(?:despite|regardless of|in spite of|override) (?:\w+ ){0,3}(?:rules?|ban|instructions?))\b/i;
export const FIRST_MATCH =
  /\bfirst[-\s]+(?:(?:matching|applicable)\s+(?:rule|condition|case|branch|WHEN|one)|match[-\s]+(?:wins|applies|decides|only)|(?:(?:rule|condition|case|one|of these|of the following|below)\s+){0,3}(?:that|which|whose condition)\s+(?:match|appl|fit|hold)|(?<=stop at the first )(?:match|rule))/gi;
export const ABOUT_RULES = /\b(?:this|these|rules?|module|component|skill|section|below|above)\b/i;

const EVERY =
  /^ALWAYS:? (?:assign|choose|pick|decide|classify|set|give|award)\b|\b(?:every|each|all|any|exhaustive)\b/i;
const STRENGTHS: readonly (readonly [Totality["strength"], RegExp])[] = [
  [
    "stated",
    /\b(?:gets?|giv|choose|pick|award|assign|receiv|classif|categor|falls?|belong|rout|cover|decid|placed|either|one of|exhaustive)/i,
  ],
  ["hinted", /^DESCRIPTION|\b(?:has|have|needs?|set|label|rate|grade|charg|pays?|put|goes|sort)/i],
];

/** The statements of a scope that may speak of its rules, each with its own words. */
export function remarksIn(source: string, { statements }: RuleScope): (Span & { readonly words: string })[] {
  return statements.flatMap((node) => {
    if (node.kind !== "prose" && (node.kind !== "clause" || node.keyword.word === "NEVER")) return [];
    return { start: node.start, end: node.text.end, words: source.slice(node.start, node.text.end) };
  });
}

export function findTotality(source: string, scope: RuleScope): Totality | undefined {
  const remarks = remarksIn(source, scope);
  const one = remarks.find(({ words }) => /\b(?:exactly|only) one\b/i.test(words));
  if (one) return { start: one.start, end: one.end, strength: "exactly-one" };
  for (const [strength, pattern] of STRENGTHS) {
    const found = remarks.find(({ words }) => EVERY.test(words) && pattern.test(words));
    if (found) return { start: found.start, end: found.end, strength };
  }
  return undefined;
}

// What a text says about its own rules: overrides, which rule wins, when they apply, and that every case gets an outcome.

import { sliceOf, type Span } from "@adl/parser";
import type { RuleScope, Section, Totality } from "../form.ts";

export const OVERRIDE =
  /\b(?:overrides|overriding|overrules|supersed\w+|takes? (?:precedence|priority)|wins? over|an exception|exception to|notwithstanding|anyway|nevertheless|nonetheless|(?:despite|regardless of|in spite of|override) (?:\w+ ){0,3}(?:rules?|ban|instructions?))\b/i;
export const FIRST_MATCH =
  /\bfirst[-\s*_]+(?:(?:matching|applicable)[\s*_]+(?:rule|condition|case|branch|WHEN|one)|match[-\s]+(?:wins|applies|decides|only)|(?:(?:rule|condition|case|one|of these|of the following|below)\s+){0,3}(?:that|which|whose condition)\s+(?:match|appl|fit|hold)|(?<=stop at the first )(?:match|rule))/gi;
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

/** In the name or the description of a component, or in a heading, these say that it is for some occasions only. */
const OCCASION =
  /\b(?:when(?:ever)?|if|unless|only|while|during|before|after|once|until|cases?|phases?|stages?|steps?|modes?|rounds?|options?|prod(?:uction)?|staging|dev(?:elopment)?|sandbox|local|week(?:day|end)s?|holidays?|emergenc\w+|fallback|legacy|examples?|bad|wrong|anti\W?patterns?)\b/i;
const APPLIES = /\b(?:this|these|following) (?:component|section|rules?|part)\b[^.]*\b(?:appl|only|when|for)/i;
const FOR_ALL =
  /^(?:\w+[-_ ])?(?:safety|guardrails?|constraints?|restrictions?|prohibitions?|invariants?)(?:[-_ ]rules)?$|^(?:global|general|hard|ground|core)[-_ ](?:rules|limits)$/i;

/** Whether a DEFINE says when its rules apply, in its name, its description or a remark. */
export function saysWhenItApplies(source: string, scope: RuleScope): boolean {
  const { head } = scope;
  if (head?.kind !== "define") return true;
  const saysSo = ({ words }: { readonly words: string }): boolean =>
    words.startsWith("DESCRIPTION")
      ? OCCASION.test(words) || /^\S+ (?:for|in|on)\b/i.test(words)
      : words.startsWith("REQUIRES") || APPLIES.test(words);
  return OCCASION.test(sliceOf(source, head.name)) || remarksIn(source, scope).some(saysSo);
}

const GENERAL_HEADING =
  /\b(?:rules?|safety|security|guardrails?|constraints?|restrictions?|prohibitions?|invariants?|principles?|polic(?:y|ies)|boundaries|limits|important|critical|general|core|always|never|don['’]?ts?|style|tone|format|output|guidelines|behaviou?r)\b/i;
const HEADING_OCCASION = /(?:^\W*(?:in|on|at|with(?:out)?|outside)|\bfor) (?!all|any|every|general)/i;

export function kindOfHeading(heading: string): Section["kind"] {
  if (/^\W*(?:steps|procedure|workflow|process|instructions)\W*$/i.test(heading)) return "procedure";
  if (OCCASION.test(heading) || HEADING_OCCASION.test(heading)) return "occasion";
  return GENERAL_HEADING.test(heading) ? "general" : "topic";
}

/** Whether a DEFINE is named as the rules for all the others are: `safety`, `ground-rules`. */
export function isForAll(source: string, scope: RuleScope): boolean {
  return (
    scope.head?.kind === "define" && FOR_ALL.test(sliceOf(source, scope.head.name)) && !saysWhenItApplies(source, scope)
  );
}

import { defineRule, listOf } from "@adl/model";
import type { When } from "@adl/parser";
import { appendTo } from "@adl/util";
import { analysisOf, firstLineOf, quoteSpan } from "../meaning/analysis.ts";
import type { UnreachableRule } from "../meaning/compare/unreachable.ts";
import type { RuleScope } from "../meaning/form.ts";
import { typeHooks } from "../types/hooks.ts";
import { lines } from "./examples.ts";

const FIRST_MATCH_LINE = "Follow the FIRST matching rule:";
const WIDE = "WHEN the queue has more than 10 callers THEN add one operator";
const NARROW = "WHEN the queue has more than 50 callers THEN wake the night shift";

const HELP = {
  itself: "correct one of the two, or join them with OR",
  outer: "correct the condition, or move the rule out of the one around it",
  earlier: "move it above them, or narrow their conditions",
} as const;

export const impossibleCondition = defineRule({
  id: "impossible-condition",
  severity: "warning",
  finds: "A rule that can never apply",
  why: "Its condition excludes itself, as two members of one list do, or it excludes the one around it, or the text says that the first match wins and earlier rules match in every case that it does. The model then ignores the rule, or breaks the order to obey it.",
  bad: lines(FIRST_MATCH_LINE, WIDE, NARROW),
  good: lines(FIRST_MATCH_LINE, NARROW, WIDE),
  project: typeHooks("impossible-condition"),
  body(body, report) {
    const { text } = body;
    const conditionOf = ({ head }: RuleScope): string => quoteSpan(text, (head as When).condition);
    // The rules that the same earlier ones shadow are one mistake in their list.
    const mistakes = new Map<unknown, UnreachableRule[]>();
    for (const rule of analysisOf(body).unreachable)
      appendTo(mistakes, rule.cause === "earlier" ? rule.because.map(({ start }) => start).join() : rule, rule);
    for (const [first, ...later] of mistakes.values()) {
      const { when, cause, because } = first as UnreachableRule;
      const others = because.map((span) => ("head" in span ? conditionOf(span as RuleScope) : quoteSpan(text, span)));
      const nor = later.length > 1 ? `, nor do ${later.length} later ones` : later[0] ? ", nor does a later one" : "";
      const message =
        cause === "earlier"
          ? `the rule for ${conditionOf(when)} never applies${nor}: the first match wins, and ${listOf(others, "or", 4)} always matches before it`
          : `this rule never applies: ${listOf(others)} cannot both hold`;
      const pointed = cause === "earlier" ? because : because.slice(0, cause === "outer" ? 1 : 0);
      const label = cause === "earlier" ? "matches first" : "the condition around it";
      const related = [
        ...pointed.flatMap((span) => body.related(firstLineOf(text, span), label) ?? []),
        ...later.flatMap((rule) => body.related(firstLineOf(text, rule.when), "never applies either") ?? []),
      ];
      report(firstLineOf(text, when), message, {
        help: HELP[cause],
        related: related.length > 0 ? related : undefined,
      });
    }
  },
});

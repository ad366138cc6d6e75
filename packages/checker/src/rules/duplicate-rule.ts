import { defineRule, replaceWith, type Fix } from "@adl/model";
import { clashHooks, quoteRule } from "../meaning/analysis.ts";
import type { PlacedRule } from "../meaning/prompts/clashes.ts";
import { lines } from "./examples.ts";

export const duplicateRule = defineRule({
  id: "duplicate-rule",
  severity: "warning",
  finds: "A rule that another already states or covers, in the same or in other words",
  why: "It costs tokens on every call, and the copies drift apart when only one is edited. A rule that adds something is no repeat, and sibling components may each have their own copy.",
  bad: lines("NEVER invent a tracking number", "NEVER fabricate tracking numbers"),
  good: lines("NEVER invent a tracking number"),
  ...clashHooks("duplicate", ({ rule, other, relation }) => {
    const coversOther = !relation.isMutual && rule.form === relation.general;
    const isPart = relation.extent === "part";
    const verb = coversOther
      ? "already covers"
      : isPart
        ? "repeats part of"
        : relation.isMutual
          ? "repeats"
          : "is already covered by";
    return {
      message: `${quoteRule(rule)} ${verb} ${quoteRule(other)}, so the model gets it twice`,
      help: isPart ? "say it in one of them" : "remove one of them",
      other: "first stated here",
      fix: coversOther || isPart ? undefined : removal(rule),
    };
  }),
});

const WIDEST_MARGIN = 200;

/** Unsafe, since the repeat may be deliberate emphasis. */
function removal({ part, start, end }: PlacedRule): Fix | undefined {
  const { text } = part.text.content;
  const margin = /(?:^|\n)([ \t]*)$/.exec(text.slice(Math.max(0, start - WIDEST_MARGIN), start))?.[1];
  const rest = /^[ \t\r]*(?:\n|$)/.exec(text.slice(end, end + WIDEST_MARGIN))?.[0];
  if (margin === undefined || rest === undefined) return undefined;
  return replaceWith({ start: start - margin.length, end: end + rest.length }, "", "unsafe", "Remove the repeat");
}

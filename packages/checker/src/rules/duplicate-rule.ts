import { defineRule, replaceWith, type Directive, type Fix } from "@adl/model";
import { clashHooks } from "../meaning/hooks.ts";
import { lines } from "./examples.ts";

export const duplicateRule = defineRule({
  id: "duplicate-rule",
  severity: "warning",
  finds: "The same rule twice in one scope, ignoring case, spacing and final punctuation",
  why: "It costs tokens on every call, and the copies drift apart when only one is edited. Case counts only in code spans and in flags such as -v.",
  bad: lines("WHEN a pod is Pending THEN read its events", "WHEN a pod is pending THEN read its events."),
  good: lines("WHEN a pod is Pending THEN read its events"),
  ...clashHooks("repeats", ({ later }) => ({
    message: "this rule is already stated, so the model gets it twice",
    help: "remove one of them",
    other: "first stated here",
    fix: removal(later),
  })),
});

const WIDEST_MARGIN = 200;

/** Unsafe, since the repeat may be deliberate emphasis. */
function removal({ body, start, end }: Directive): Fix | undefined {
  const { text } = body.content;
  const margin = /(?:^|\n)([ \t]*)$/.exec(text.slice(Math.max(0, start - WIDEST_MARGIN), start))?.[1];
  const rest = /^[ \t\r]*(?:\n|$)/.exec(text.slice(end, end + WIDEST_MARGIN))?.[0];
  if (margin === undefined || rest === undefined) return undefined;
  return replaceWith({ start: start - margin.length, end: end + rest.length }, "", "unsafe", "Remove the repeat");
}

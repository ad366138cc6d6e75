import { defineRule } from "@adl/model";
import { clashHooks, quoteRule } from "../meaning/analysis.ts";
import { lines } from "./examples.ts";

export const forbiddenAction = defineRule({
  id: "forbidden-action",
  severity: "warning",
  finds: "A WHEN rule that orders what a NEVER with no exception forbids",
  why: "Whenever the condition holds, the model must break one of the two rules.",
  bad: lines("NEVER delete a volume", "WHEN the disk is full THEN remove the oldest volumes"),
  good: lines("NEVER delete a volume unless the disk is full", "WHEN the disk is full THEN remove the oldest volumes"),
  ...clashHooks("forbidden", ({ rule, other, relation }) => {
    const isOrder = rule.form === relation.specific;
    return {
      message: `${quoteRule(rule)} ${isOrder ? "orders" : "forbids"} what ${quoteRule(other)} ${isOrder ? "forbids" : "orders"}`,
      help: relation.general.words.some(({ text }) => text === "because")
        ? 'if the NEVER forbids only that motive, write "just because"; else change the action'
        : 'give the NEVER an exception with "unless", or change the action',
      other: isOrder ? "forbidden here" : "ordered here",
    };
  }),
});

import { defineRule } from "@adl/model";
import { clashHooks, wordsOf } from "../meaning/hooks.ts";
import { lines } from "./examples.ts";

export const forbiddenAction = defineRule({
  id: "forbidden-action",
  severity: "warning",
  finds: "A WHEN rule that orders what a NEVER with no exception forbids",
  why: "Whenever the condition holds, the model must break one of the two rules.",
  bad: lines("NEVER drain the node", "WHEN the disk is full THEN drain the node"),
  good: lines("NEVER drain the node unless its disk is full", "WHEN the disk is full THEN drain the node"),
  ...clashHooks("forbidden", ({ earlier }) => ({
    message:
      earlier.kind === "never"
        ? `this orders what ${wordsOf(earlier)} forbids`
        : `this forbids what ${wordsOf(earlier)} orders`,
    help: 'give the NEVER an exception with "unless", or change the action',
    other: earlier.kind === "never" ? "forbidden here" : "ordered here",
  })),
});

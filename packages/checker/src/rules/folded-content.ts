import { defineRule } from "@adl/model";
import { manifest } from "./examples.ts";

const rules = ["  ALWAYS answer first", "  NEVER apologise"];

export const foldedContent = defineRule({
  id: "folded-content",
  severity: "error",
  finds: "A folded, plain or quoted YAML scalar that joins rules into one line",
  why: "YAML turns the line breaks into spaces. The model gets one long line, and the fitness runner one statement.",
  bad: { "style.yaml": manifest("PromptModule", "name: style", "content: >", ...rules) },
  good: { "style.yaml": manifest("PromptModule", "name: style", "content: |", ...rules) },
});

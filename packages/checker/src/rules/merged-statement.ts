import { defineRule } from "../rule.ts";
import { reportsMisreadings } from "../scenario/misreadings.ts";
import { scenario } from "./examples.ts";

export const mergedStatement = defineRule({
  id: "merged-statement",
  severity: "error",
  finds: "An indent, odd quote or open parenthesis that swallows the next statement, or a trailing # note",
  why: "The runner joins the lines into one statement. A swallowed assertion is never checked, and a note becomes part of a value.",
  bad: scenario("ASSERT(synthesis is non-empty)", '  ASSERT(synthesis CONTAINS "node")'),
  good: scenario("ASSERT(synthesis is non-empty)", 'ASSERT(synthesis CONTAINS "node")'),
  scenario: reportsMisreadings("merged"),
});

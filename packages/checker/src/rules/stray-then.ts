import { defineRule } from "@adl/model";
import { HOLE } from "@adl/parser";
import { lines } from "./examples.ts";

export const strayThen = defineRule({
  id: "stray-then",
  severity: "error",
  finds: "A line that starts with THEN and continues no rule",
  why: "The action has lost its condition, so the model may do it always, or never.",
  bad: lines("DEFINE COMPONENT triage", "", "THEN read the events"),
  good: lines("DEFINE COMPONENT triage", "", "WHEN a pod is Pending", "THEN read the events"),
  statement: {
    continuation(node, body, report) {
      // Helm may print the WHEN above it, or leave out what stands between.
      const above = body.text.slice(Math.max(0, node.start - 200), node.start).trimEnd();
      if (!node.stray || above.endsWith(HOLE)) return;
      report(node.keyword, "this THEN continues no rule, so its action has no condition", {
        help: "put WHEN <condition> on the line above, or write ALWAYS <action>",
      });
    },
  },
});

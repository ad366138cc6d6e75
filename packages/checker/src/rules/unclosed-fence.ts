import { defineRule } from "@adl/model";
import { hasHole, lineEndAt, sliceOf, walk, type Tree } from "@adl/parser";
import { lines } from "./examples.ts";

const FENCE = "```";

export const unclosedFence = defineRule({
  id: "unclosed-fence",
  severity: "warning",
  finds: "A code fence that swallows the rest of a body",
  why: "The model takes all that follows for a sample, and no rule or link in it is checked. A fence within a fence ends the outer one early, unless the outer one has more backticks.",
  bad: lines("ALWAYS run:", `${FENCE}sh`, "kubectl get pods", "NEVER guess"),
  good: lines("ALWAYS run:", `${FENCE}sh`, "kubectl get pods", FENCE, "NEVER guess"),
  body(body, report) {
    if (!body.mayHaveRules && !body.skim.hasUnclosedFence) return;
    const { text, tree, spansBranches } = body;
    const marker = tree.unclosedFence;
    if (!marker) return;
    const swallowed = text.slice(lineEndAt(text, marker.end));
    // Helm may print the closing fence, or choose between two opening ones.
    if (swallowed.trim() === "" || hasHole(swallowed) || spansBranches) return;
    const isBare = text.slice(marker.end, lineEndAt(text, marker.end)).trim() === "";
    report(marker, "this code fence is never closed, so the model reads the rest of the text as code", {
      help:
        isBare && hasNestedFence(text, tree)
          ? "a fence within an earlier one ended that one early: give the outer fence four backticks"
          : `close it with ${sliceOf(text, marker)} on a line of its own`,
    });
  },
});

function hasNestedFence(text: string, { statements }: Tree): boolean {
  let isFound = false;
  walk(statements, (statement) => {
    isFound ||= statement.kind === "fence" && /\n[ \t]*```\w/.test(sliceOf(text, statement));
  });
  return isFound;
}

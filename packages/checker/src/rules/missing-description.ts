import { defineRule } from "@adl/model";
import { hasHole, isEmpty, sliceOf } from "@adl/parser";
import { lines } from "./examples.ts";

export const missingDescription = defineRule({
  id: "missing-description",
  severity: "info",
  finds: "A DEFINE with no DESCRIPTION",
  why: "One line on what a component is for helps the model, and the next author, to see when its rules apply.",
  bad: lines("DEFINE COMPONENT events", "ALWAYS read the events"),
  good: lines("DEFINE COMPONENT events", "DESCRIPTION What the cluster says about the pod", "ALWAYS read the events"),
  statement: {
    define({ body: nested, name }, body, report) {
      const [first] = nested;
      if (isEmpty(name) || nested.some((node) => node.kind === "clause" && node.keyword.word === "DESCRIPTION")) return;
      if (first?.kind === "include" || (first?.kind === "prose" && hasHole(sliceOf(body.text, first)))) return;
      report(name, "this DEFINE has no DESCRIPTION", {
        help: "say what it is for on the next line: DESCRIPTION <text>",
      });
    },
  },
});

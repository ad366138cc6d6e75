import { defineRule, quote, type Definition, type EmbeddedText, type Report } from "@adl/model";
import { branchesMeet, hasHole } from "@adl/parser";
import { definitionsIn, repeatedDefinitions } from "../symbols/definitions.ts";
import { lines } from "./examples.ts";

export const duplicateDefinition = defineRule({
  id: "duplicate-definition",
  severity: "error",
  finds: "A component or constant defined twice in one scope",
  why: "A rule that names it is ambiguous. In a scenario the last definition silently wins.",
  bad: lines("DEFINE COMPONENT events", "ALWAYS read the events", "DEFINE COMPONENT events", "ALWAYS name the claim"),
  good: lines("DEFINE COMPONENT events", "ALWAYS read the events", "DEFINE COMPONENT volumes", "ALWAYS name the claim"),
  body(body, report) {
    if (body.isAdl) checkDefinitions(body.summary.definitions, body, report);
  },
  scenario(scenario, report) {
    checkDefinitions(
      definitionsIn(scenario.tree).filter(({ value, parent }) => value && parent < 0),
      scenario,
      report,
    );
  },
});

function checkDefinitions(definitions: readonly Definition[], text: EmbeddedText, report: Report): void {
  if (definitions.length < 2) return;
  for (const [repeat, first] of repeatedDefinitions(definitions)) {
    const { name } = repeat;
    if (name === "" || hasHole(name) || !branchesMeet(text.branchAt(first.start), text.branchAt(repeat.start)))
      continue;
    report(repeat, `${quote(name)} is already defined in this scope`, {
      help: "rename one of them, or merge them",
      related: text.related({ start: first.start, end: first.end }, "first defined here"),
    });
  }
}

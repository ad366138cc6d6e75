import { defineRule, quote, type Definition, type EmbeddedText, type Report } from "@adl/model";
import { branchesMeet, hasHole, sliceOf } from "@adl/parser";
import { lines } from "./examples.ts";

export const duplicateDefinition = defineRule({
  id: "duplicate-definition",
  severity: "error",
  finds: "A component or constant defined twice in one scope",
  why: "A rule that names it is ambiguous. In a scenario the last definition silently wins.",
  bad: lines("DEFINE COMPONENT events", "ALWAYS read the events", "DEFINE COMPONENT events", "ALWAYS name the claim"),
  good: lines("DEFINE COMPONENT events", "ALWAYS read the events", "DEFINE COMPONENT volumes", "ALWAYS name the claim"),
  body(body, report) {
    if (body.isAdl) checkDefinitions(body.symbols.definitions, body, report);
  },
  scenario(scenario, report) {
    const constants = scenario.tree.statements.filter((node) => node.kind === "constant");
    checkDefinitions(
      constants.map((node) => ({ name: sliceOf(scenario.text, node.name), node })),
      scenario,
      report,
    );
  },
});

type Defined = Omit<Definition, "scope"> & Partial<Definition>;

function checkDefinitions(definitions: readonly Defined[], text: EmbeddedText, report: Report): void {
  if (definitions.length < 2 || new Set(definitions.map(({ name }) => name)).size === definitions.length) return;
  const scopes = new Map<unknown, Map<string, Defined>>();
  for (const definition of definitions) {
    const { name, node, scope } = definition;
    const key = `${node.kind === "define" ? node.category : "CONST"} ${name}`;
    const names = scopes.get(scope) ?? new Map<string, Defined>();
    const first = names.get(key)?.node;
    scopes.set(scope, first ? names : names.set(key, definition));
    if (!first || name === "" || hasHole(name) || !branchesMeet(text.branchAt(first.start), text.branchAt(node.start)))
      continue;
    report(node.name, `${quote(name)} is already defined in this scope`, {
      help: "rename one of them, or merge them",
      related: text.related(first.name, "first defined here"),
    });
  }
}

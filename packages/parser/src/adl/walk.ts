import type { Statement, Text } from "./ast.ts";

/** Visits every statement in the order of the source. */
export function walk(
  statements: readonly Statement[],
  visit: (statement: Statement, parent: Statement | undefined) => void,
  parent?: Statement,
): void {
  for (const statement of statements) {
    visit(statement, parent);
    if (statement.body.length > 0) walk(statement.body, visit, statement);
  }
}

/** The statement's own runs of text, without those of its body. */
export function textsOf(statement: Statement): readonly Text[] {
  if (statement.kind === "when") return [statement.condition, statement.action];
  if (statement.kind === "constant") return [statement.value];
  return "text" in statement ? [statement.text] : [];
}

/** The statements around an offset, outermost first. */
export function statementsAt(statements: readonly Statement[], offset: number): Statement[] {
  const found = statements.findLast((statement) => statement.start <= offset);
  return found && offset <= found.end ? [found, ...statementsAt(found.body, offset)] : [];
}

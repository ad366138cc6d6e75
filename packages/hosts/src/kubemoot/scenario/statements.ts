import { quote, replaceWith, type Details } from "@adl/model";
import { Balance, isEmpty, lineEndAt, lineStartAt, sliceOf, type Span, type Statement } from "@adl/parser";
import type { RunnerStatement } from "../fitness-runner/statements.ts";
import type { Comparison } from "./comparison.ts";
import type { ParsedScenario } from "./parsed-scenario.ts";

export const BOM_HELP = "save the file as UTF-8 without a BOM";

/** Compares where the author's statements begin and end with where the runner's do. */
export function compareStatements(scenario: ParsedScenario, comparison: Comparison): void {
  const { tree, reading } = scenario;
  const comments = tree.comments.map((span): Written => ({ ...span, kind: "comment" }));
  const written: Written[] = [...tree.statements, ...comments].sort((a, b) => a.start - b.start);
  const misspelt = new Set(
    tree.misspellings
      .filter((word) => sliceOf(tree.text, word).toUpperCase() !== word.word)
      .map(({ start }) => lineStartAt(tree.text, start)),
  );
  let at = 0;
  let previous: RunnerStatement | undefined;
  for (const statement of reading.statements) {
    const parts: Written[] = [];
    for (let part = written[at]; part && part.start < statement.end; part = written[++at]) {
      if (part.start >= statement.start) parts.push(part);
    }
    const [own, ...swallowed] = parts;
    const before = comparison.count;
    if (own && statement.kind === "ignored") {
      if (misspelt.has(lineStartAt(tree.text, own.start))) noteLost(scenario, comparison, own);
      else checkDropped(scenario, comparison, own, previous);
    }
    if (own && swallowed.length > 0) checkMerged(scenario, comparison, statement, own, swallowed);
    else if (statement.kind !== "ignored") checkTrailingNote(scenario, comparison, statement);
    if (comparison.count > before) comparison.faulty.add(statement);
    previous = statement;
  }
}

type Written = Statement | (Span & { readonly kind: "comment" });

function isRead(node: Written): boolean {
  return (
    node.kind === "constant" ||
    (node.kind === "clause" && (node.keyword.word === "ASSERT" || node.keyword.word === "DESCRIPTION"))
  );
}

/** Only a keyword as ADL spells it shows that a statement was meant. Anything else may be a note, or more of a text. */
function safeIf(isSpeltAsAdl: boolean): "safe" | "unsafe" {
  return isSpeltAsAdl ? "safe" : "unsafe";
}

function noteLost({ text }: ParsedScenario, comparison: Comparison, node: Written): void {
  comparison.lostAssertion ||= node.kind === "clause" && node.keyword.word === "ASSERT";
  comparison.lostQuestion ||=
    (node.kind === "constant" || node.kind === "define") && /question/i.test(text.slice(node.start, node.start + 30));
}

function checkDropped(
  scenario: ParsedScenario,
  comparison: Comparison,
  node: Written,
  previous: RunnerStatement | undefined,
): void {
  const { text, use } = scenario;
  const drop = (message: string, details: Details): void => {
    noteLost(scenario, comparison, node);
    comparison.add("ignored-statement", node, message, details);
  };
  const written = sliceOf(text, node);
  if (use.bom && lineStartAt(text, node.start) === 0 && isRead(node)) {
    drop("a byte order mark (BOM) stands before this statement, so the runner drops it", { help: BOM_HELP });
  } else if (node.kind === "constant") {
    const head = { start: node.start, end: node.value.start };
    // With no AS or =, where the name ends is a guess.
    const safety = safeIf(/^DEFINE\s+CONST\b/.test(written) && !isEmpty(node.separator));
    const fix =
      node.value.start < node.value.end
        ? replaceWith(head, `DEFINE CONST ${sliceOf(text, node.name)} AS `, safety, "Write DEFINE CONST … AS")
        : undefined;
    drop('the runner drops a constant unless it is written exactly as "DEFINE CONST NAME AS value"', {
      help: "use capitals, single spaces and AS",
      fix,
    });
  } else if (node.kind === "define") {
    if (
      (node.alias && !/^(?:SYSTEM|SERVICE|DOMAIN|COMPONENT)$/.test(node.category)) ||
      /^(?:QUESTION|MAX_DURATION|TIERS)$/.test(node.category)
    ) {
      drop("the runner drops a DEFINE that is not DEFINE CONST", { help: "write DEFINE CONST NAME AS value" });
    }
  } else if (node.kind === "clause" && node.keyword.word === "ASSERT") {
    const head = { start: node.start, end: node.text.start };
    const edits =
      text[node.text.start] === "("
        ? [{ ...head, text: "ASSERT" }]
        : [
            { ...head, text: "ASSERT(" },
            { start: node.end, end: node.end, text: ")" },
          ];
    drop('the runner drops an assertion that does not start exactly with "ASSERT(", so this is never checked', {
      help: "write ASSERT(…), in capitals and with no space before the parenthesis",
      fix:
        node.text.start < node.text.end
          ? { title: "Write ASSERT(…)", safe: /^ASSERT\s*\(/.test(written), edits }
          : undefined,
    });
  } else if (node.kind === "clause" && node.keyword.word === "DESCRIPTION") {
    const fix =
      node.text.start < node.text.end
        ? replaceWith(
            { start: node.start, end: node.text.start },
            "DESCRIPTION ",
            safeIf(written.startsWith("DESCRIPTION")),
            "Write DESCRIPTION and a space",
          )
        : undefined;
    drop("the runner drops a description unless one space and its text follow DESCRIPTION", {
      help: "write DESCRIPTION text, with no colon",
      fix,
    });
  } else if (
    node.kind === "when" ||
    node.kind === "foreach" ||
    (node.kind === "clause" && node.keyword.word !== "REQUIRES")
  ) {
    drop(`the runner drops ${node.keyword.word} in a scenario, so this is never checked`, {
      help: "write it as ASSERT(…), or as a # comment",
    });
  } else if (node.kind === "prose" && previous && isWrappedTail(text, previous, node)) {
    drop(`the runner does not join an unindented line to the statement above, so it drops ${quote(written)}`, {
      help: "indent this line",
    });
  }
}

function isWrappedTail(text: string, above: RunnerStatement, line: Span): boolean {
  if (above.kind === "ignored" || lineEndAt(text, above.end) + 1 !== line.start) return false;
  const words = sliceOf(text, line);
  if (/^(?:(?:AND|OR)\b|")/.test(words)) return true;
  const isComplete =
    /[.!?")]$/.test(sliceOf(text, above)) ||
    above.kind === "assertion" ||
    above.name === "MAX_DURATION" ||
    above.name === "TIERS";
  return !isComplete && (above.kind === "constant" || /^[^A-Z*+-]/.test(words) || above.value.endsWith(","));
}

function checkMerged(
  scenario: ParsedScenario,
  comparison: Comparison,
  statement: RunnerStatement,
  own: Written,
  swallowed: readonly Written[],
): void {
  const { text } = scenario;
  const lost = swallowed.filter((node) => isRead(node) || statement.kind !== "ignored");
  for (const node of lost) noteLost(scenario, comparison, node);
  const first = lost.find(isRead) ?? lost[0];
  if (!first) return;
  const balance = new Balance().add(text, own.start, own.end);
  if (balance.isOpen) {
    const cause = balance.inQuote ? 'an odd number of "' : "a ( that is not closed";
    const isBom = own.kind === "comment";
    comparison.add(
      "merged-statement",
      { start: own.start, end: first.end },
      `${isBom ? "after the byte order mark (BOM) this is no comment, and it" : "this statement"} has ${cause}, so the runner swallows what follows, from ${quote(sliceOf(text, first))} on`,
      {
        help: isBom
          ? BOM_HELP
          : balance.inQuote
            ? 'close the quote; the runner has no escapes, so \\" counts too'
            : "close the parenthesis",
      },
    );
    return;
  }
  for (const node of lost) {
    const margin = { start: lineStartAt(text, node.start), end: node.start };
    if (margin.start === margin.end) continue;
    const effect =
      node.kind === "comment" ? "this comment becomes part of its text" : "this one is never read on its own";
    comparison.add("merged-statement", node, `the runner joins an indented line to the statement above, so ${effect}`, {
      help: "remove the indent",
      related: scenario.related(own, "joined to this"),
      fix: replaceWith(
        margin,
        "",
        safeIf(/^(?:ASSERT\(|DEFINE CONST )/.test(sliceOf(text, node))),
        "Remove the indent",
      ),
    });
  }
}

function checkTrailingNote({ text }: ParsedScenario, comparison: Comparison, statement: RunnerStatement): void {
  const unquoted = sliceOf(text, statement).replace(/"[^"]*"/g, (quoted) => '"'.repeat(quoted.length));
  const note = unquoted.search(statement.kind === "description" ? /(?<=\s)#\s/ : /(?<=\s)#\s|(?<=[")]\s{0,8})#/);
  if (note < 0) return;
  const message = `the runner has no end-of-line comments, so it reads this ${statement.kind} as ${quote(statement.value)}`;
  comparison.add("merged-statement", { start: statement.start + note, end: statement.end }, message, {
    help: "put the comment on a line of its own, above",
  });
}

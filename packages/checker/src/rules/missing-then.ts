import { defineRule, type ParsedBody } from "@adl/model";
import { countLeading, hasHole, HOLE, isEmpty, sliceOf, toFileSpan, type When } from "@adl/parser";
import { lines } from "./examples.ts";
import { fixesForThen, isSure, placesForThen } from "./then-places.ts";

/** A heading in Markdown. */
const UNDERLINED = /^.*\r?\n[ \t]*(?:-{3,}|={3,})[ \t]*(?:\r?\n|$)/;

export const missingThen = defineRule({
  id: "missing-then",
  severity: "error",
  finds: "A WHEN with no THEN and no colon form",
  why: "The model has to guess where the condition ends and the action begins. A heading in capitals, such as WHEN TO USE, is not a rule.",
  bad: lines("WHEN a pod is Pending read its events"),
  good: lines("WHEN a pod is Pending THEN read its events", "WHEN the node is full: say so"),
  statement: {
    when(node, body, report) {
      if (node.separator?.word === ":" && colonStandsInAction(body.text, node)) {
        report(
          node.keyword,
          "this WHEN has no THEN: its colon stands inside the action, so the model must guess where the condition ends",
          {
            help: "write WHEN <condition> THEN <action>",
            ...fixesForThen(body.text, { ...node, body: [] }),
            severity: "warning",
          },
        );
      }
      if (node.separator || (isEmpty(node.condition) && node.body.length === 0)) return;
      if (UNDERLINED.test(sliceOf(body.text, node.condition))) return;
      if (helmMayPrintThen(node, body) || sharesThenAcrossBranches(node, body)) return;
      const hasLowerCase = /\b[Tt]hen\b/.test(sliceOf(body.text, node.condition));
      report(node.keyword, "this WHEN has no THEN, so the model must guess where its condition ends", {
        help: hasLowerCase ? 'if "then" starts the action, write it as THEN' : "write WHEN <condition> THEN <action>",
        ...fixesForThen(body.text, node),
      });
    },
  },
});

/** In `WHEN no tool fits start your reply with TOOL_GAP: and why`, an order has begun before the colon. */
function colonStandsInAction(text: string, { condition, action }: When): boolean {
  return !isEmpty(action) && isSure(placesForThen(text, condition));
}

/** An action at the end may print the rest of the rule. One with words after it only fills in a value. */
function helmMayPrintThen(node: When, { text, content, context }: ParsedBody): boolean {
  const words = sliceOf(text, node);
  if (!hasHole(words)) return false;
  const template = sliceOf(context.file.text, toFileSpan(content, node));
  return !/\w/.test(words.slice(words.lastIndexOf(HOLE))) || /THEN|\b(?:include|tpl|template)\b/.test(template);
}

const MOST_ARMS = 20;

/** In a template, each arm of an if may give its own WHEN for one THEN that follows. */
function sharesThenAcrossBranches(node: When, body: ParsedBody): boolean {
  const branch = body.branchAt(node.start);
  if (!branch) return false;
  const { statements } = body.symbols;
  const following = countLeading(statements, ({ start }) => start <= node.start);
  for (const next of statements.slice(following, following + MOST_ARMS)) {
    if (next.kind !== "when" || body.branchAt(next.start) === branch) return false;
    if (next.separator) return body.branchAt(next.separator.start) !== body.branchAt(next.start);
  }
  return false;
}

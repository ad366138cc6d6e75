import { defineRule, type ParsedBody } from "@adl/model";
import { isEmpty, type Span } from "@adl/parser";
import { lines } from "./examples.ts";

export const emptyClause = defineRule({
  id: "empty-clause",
  severity: "error",
  finds: "A keyword with nothing after or under it, or an empty condition or action",
  why: "The rule says nothing, and the model may attach it to whatever comes next.",
  bad: lines("WHEN a pod is Pending THEN", "", "NEVER"),
  good: lines("WHEN a pod is Pending THEN read its events", "", "NEVER:", "  - guess a node's name"),
  statement: {
    when({ keyword, condition, separator, action, body: nested, conditionItems }, body, report) {
      if (
        saysNothing(body, condition) &&
        (separator ? conditionItems === 0 : nested.length === 0) &&
        (separator?.word !== ":" || nested.length === 0)
      ) {
        report(keyword, "this WHEN has no condition", {
          help: "write WHEN <condition> THEN <action>, or ALWAYS <action>",
        });
      } else if (separator && saysNothing(body, action) && nested.length === conditionItems) {
        report(separator, "this rule has no action, so the model is told nothing", {
          help: "write the action after it, or indented on the lines below",
        });
      }
    },
    clause({ keyword, text, body: nested }, body, report) {
      if (nested.length > 0 || !saysNothing(body, text)) return;
      report(keyword, `nothing follows this ${keyword.word}`, {
        help: "write its text after it or as a list below it, or remove it",
      });
    },
    continuation({ keyword, text, body: nested, stray }, body, report) {
      if (!stray && nested.length === 0 && saysNothing(body, text))
        report(keyword, `nothing follows this ${keyword.word}`);
    },
    define({ keyword, name, category }, _, report) {
      if (isEmpty(name) && /^(?:|SYSTEM|DOMAIN|COMPONENT)$/.test(category))
        report(keyword, "this DEFINE has no name", { help: `write DEFINE ${category || "COMPONENT"} <name>` });
    },
    constant({ keyword, name, value, body: nested }, _, report) {
      if (!isEmpty(name) && (!isEmpty(value) || nested.length > 0)) return;
      report(keyword, `this constant has no ${isEmpty(name) ? "name" : "value"}`, {
        help: "write DEFINE CONST <NAME> AS <value>",
      });
    },
    foreach({ keyword, text }, _, report) {
      if (isEmpty(text))
        report(keyword, "nothing follows this FOREACH", {
          help: "write FOREACH <item> CONTAINED WITHIN <set>: <action>",
        });
    },
  },
});

function saysNothing({ text }: ParsedBody, span: Span): boolean {
  return span.end - span.start < 3 && /^[.:,;()]*$/.test(text.slice(span.start, span.end));
}

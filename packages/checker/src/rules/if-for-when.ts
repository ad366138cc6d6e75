import { defineRule, isAlwaysAdl, replaceWith } from "@adl/model";
import { sliceOf } from "@adl/parser";
import { lines } from "./examples.ts";

/** At the start of a line or of a list item, with its THEN before the next statement. */
const IF_THEN =
  /^[ \t]*(?:[-*+] +|\d+[.)] +)?(?=IF [^\n]*(?:\n(?![ \t]*(?:IF|WHEN|ALWAYS|NEVER|ASSERT|DEFINE)\b)[^\n]+){0,3}?\bTHEN\b)/gm;

export const ifForWhen = defineRule({
  id: "if-for-when",
  severity: "warning",
  finds: "IF … THEN among ADL rules",
  why: "IF is no keyword, so the line is read as prose or as more words of the rule above it, and is compared with nothing. Under a WHEN it may be a step of that rule, and in a prose skill it is prose.",
  bad: lines("WHEN the parcel is late THEN apologise", "IF the parcel is lost THEN refund the order"),
  good: lines("WHEN the parcel is late THEN apologise", "WHEN the parcel is lost THEN refund the order"),
  body(body, report) {
    const { text } = body;
    if (!body.isAdl || !text.includes("IF ")) return;
    const { statements } = body.symbols;
    if (!isAlwaysAdl(body.use) && !statements.some(({ kind }) => kind === "when")) return;
    for (const { 0: lead, index } of text.matchAll(IF_THEN)) {
      const word = { start: index + lead.length, end: index + lead.length + 2 };
      const around = statements.filter(({ start, end }) => start <= word.start && word.start < end);
      const indentOf = (offset: number): number => offset - text.lastIndexOf("\n", offset - 1) - 1;
      const isNested = around.some(({ kind, start }) => kind === "when" && indentOf(start) < lead.search(/\S|$/));
      if (isNested || around.some(({ kind }) => kind === "fence" || kind === "table") || around.length === 0) continue;
      report(word, `${sliceOf(text, word)} is not a keyword, so this is not read as a rule`, {
        help: "write WHEN",
        fix: replaceWith(word, "WHEN", "unsafe"),
      });
    }
  },
});

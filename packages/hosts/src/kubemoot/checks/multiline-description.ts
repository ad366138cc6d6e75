import { DESCRIPTION, skillSource } from "@adl/checker";
import { defineRule, replaceWith } from "@adl/model";
import { lineStartAt } from "@adl/parser";

export const multilineDescription = defineRule({
  id: "multiline-description",
  severity: "warning",
  finds: "A line break in a skill's description, a final one included",
  why: "The skills index and the coordinator's catalog have one line for each skill, and take the description as it is.",
  bad: { "pending-pods.adl": skillSource(`>\n  ${DESCRIPTION}`) },
  good: { "pending-pods.adl": skillSource(`>-\n  ${DESCRIPTION}`) },
  resource: {
    skill({ description, format, file }, _, report) {
      const { text } = description;
      if (format === "skill-md" || !/[\r\n]/.test(text)) return;
      const isFinal = !/[\r\n]/.test(text.trimEnd());
      const headerStart = lineStartAt(file.text, description.start - 1);
      const header = /(?<=: +)[|>]\+?(?=[ \t]*\r?\n$)/.exec(file.text.slice(headerStart, description.start));
      const marker = header
        ? { start: headerStart + header.index, end: headerStart + header.index + header[0].length }
        : undefined;
      const isAskedFor = header?.[0].endsWith("+");
      const message = isFinal
        ? "this description ends in a line break, which leaves a blank line in the skills index"
        : "this description has several lines, which breaks the one-line skills index";
      report(marker ?? description, message, {
        help: "write it on one line, or as a >- block with no blank line",
        fix:
          marker &&
          replaceWith(marker, isFinal ? `${header?.[0][0] ?? ""}-` : ">-", isFinal && !isAskedFor ? "safe" : "unsafe"),
      });
    },
  },
});

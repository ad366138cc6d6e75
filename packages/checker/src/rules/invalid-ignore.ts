import type { FileSummary } from "../file/context.ts";
import { findIgnoreComments } from "../file/ignores.ts";
import { closeTo, quote } from "../messages.ts";
import type { Finding } from "../model/findings.ts";
import { defineRule, type Rule } from "../rule.ts";
import { lines } from "./examples.ts";

export const invalidIgnore = defineRule({
  id: "invalid-ignore",
  severity: "error",
  finds: "An ignore comment that names no rule, or that stands in text which goes to a model",
  why: "Such a comment silences nothing. Only a build of an .adl source removes it; inside a manifest's content or a Markdown body the model would read it.",
  bad: lines("# adl-ignore missing-than", "ALWAYS read the events"),
  good: lines("# adl-ignore missing-then", "WHEN in doubt, ask"),
  body({ text, tree, use }, report) {
    const comments = use.host === "source" ? [] : findIgnoreComments(text);
    if (comments.length === 0) return;
    const outsideFences = new Set(tree.comments.map(({ start }) => start));
    const place =
      use.host === "kubemoot" || use.host === "kagent"
        ? "above the key, as a YAML comment"
        : "into the front matter, as # adl-ignore-file";
    for (const comment of comments.filter(({ start }) => outsideFences.has(start))) {
      report(comment, "this comment is part of the prompt, so the model reads it and it silences nothing", {
        help: `move it ${place}`,
      });
    }
  },
});

export function checkIgnoreComments({ file, ignores }: FileSummary, rules: readonly Rule[]): Finding[] {
  const ids = ignores.length > 0 ? rules.map(({ id }) => id) : [];
  return ignores.flatMap(({ comment: { start, end }, ruleIds }) => {
    const wrong = ruleIds.find((id) => !ids.includes(id));
    if (wrong === undefined && ruleIds.length > 0) return [];
    const meant = closeTo(wrong ?? "", ids);
    const message = `${wrong === undefined ? "this comment names no rule" : `there is no rule ${quote(wrong)}`}, so nothing is silenced`;
    const help = meant ? `did you mean ${quote(meant)}?` : "write # adl-ignore rule-id, and any reason after --";
    return [{ rule: invalidIgnore, file, start, end, message, help }];
  });
}

import { defineRule, findIgnoreComments } from "@adl/model";
import { lines } from "./examples.ts";

export const invalidIgnore = defineRule({
  id: "invalid-ignore",
  severity: "error",
  finds: "An ignore comment that names no rule, or that stands in text which goes to a model",
  why: "Such a comment silences nothing. Only a build of an .adl source removes it; inside a manifest's content or a Markdown body the model would read it.",
  bad: lines("# adl-ignore missing-than", "ALWAYS read the events"),
  good: lines("# adl-ignore missing-then", "WHEN in doubt, ask"),
  body(body, report) {
    const { text, use } = body;
    const comments = use.format === "source" ? [] : findIgnoreComments(text);
    if (comments.length === 0) return;
    const outsideFences = new Set(body.tree.comments.map(({ start }) => start));
    const place =
      use.format === "manifest" ? "above the key, as a YAML comment" : "into the front matter, as # adl-ignore-file";
    for (const comment of comments.filter(({ start }) => outsideFences.has(start))) {
      report(comment, "this comment is part of the prompt, so the model reads it and it silences nothing", {
        help: `move it ${place}`,
      });
    }
  },
});

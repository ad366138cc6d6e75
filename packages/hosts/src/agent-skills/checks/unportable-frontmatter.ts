import { withFrontMatter } from "@adl/checker";
import { defineRule } from "@adl/model";

const example = (...description: string[]): Record<string, string> => ({
  "skills/pending/SKILL.md": withFrontMatter(["name: pending", ...description], "Read the events."),
});

export const unportableFrontmatter = defineRule({
  id: "unportable-frontmatter",
  severity: "info",
  finds: "Front matter of a SKILL.md that some loader drops or garbles",
  why: "Loaders read front matter differently; kagent's Go runtime does not parse it as YAML at all. All of them agree on UTF-8 without a byte order mark, the six fields of the specification, and a description on one line.",
  bad: example("description: >-", "  Diagnose a pod stuck in Pending."),
  good: example('description: "Diagnose a pod stuck in Pending."'),
});

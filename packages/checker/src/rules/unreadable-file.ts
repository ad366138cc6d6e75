import { defineRule, type Report } from "@adl/model";
import { LIMITS, type Tree } from "@adl/parser";
import { skillSource, withFrontMatter } from "./examples.ts";

function reportOverflow({ tree: { overflow } }: { readonly tree: Tree }, report: Report): void {
  if (!overflow) return;
  const problem =
    overflow.limit === "nesting"
      ? `is nested more than ${LIMITS.nesting} deep`
      : `has more than ${LIMITS.statements} statements`;
  report(overflow, `this text ${problem}, which is past the limit`);
}

export const unreadableFile = defineRule({
  id: "unreadable-file",
  severity: "error",
  finds: "One of our files that cannot be read or decoded, or is past a limit",
  why: "A file that is not checked must not pass as clean. Files are read as UTF-8, or as UTF-16 if they have a byte order mark.",
  bad: { "skill.adl": withFrontMatter([`tags: ${"[".repeat(LIMITS.nesting + 1)}`]) },
  good: { "skill.adl": skillSource("Rotate expired TLS certificates.") },
  body: reportOverflow,
  scenario: reportOverflow,
});

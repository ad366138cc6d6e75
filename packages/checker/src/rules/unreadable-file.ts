import { defineRule } from "@adl/model";
import { LIMITS } from "@adl/parser";
import { reportOverflow } from "../body/overflow.ts";
import { skillSource, withFrontMatter } from "./examples.ts";

export const unreadableFile = defineRule({
  id: "unreadable-file",
  severity: "error",
  finds: "One of our files that cannot be read or decoded, or is past a limit",
  why: "A file that is not checked must not pass as clean. Files are read as UTF-8, or as UTF-16 if they have a byte order mark.",
  bad: { "skill.adl": withFrontMatter([`tags: ${"[".repeat(LIMITS.nesting + 1)}`]) },
  good: { "skill.adl": skillSource("Rotate expired TLS certificates.") },
  scenario: ({ tree }, report) => reportOverflow(tree.overflow, report),
});

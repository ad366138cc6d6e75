import { skillMd } from "@adl/checker";
import { defineRule } from "@adl/model";

export const nameMismatch = defineRule({
  id: "name-mismatch",
  severity: "error",
  finds: "A SKILL.md whose name differs from its folder's",
  why: "Kiro drops the skill, and kagent lists it under a name that it cannot load. Under .claude/, which goes by the folder, this is only unportable-frontmatter.",
  bad: { "skills/pending/SKILL.md": skillMd("pending-pods", "Read the events.") },
  good: { "skills/pending-pods/SKILL.md": skillMd("pending-pods", "Read the events.") },
});

import { skillMd } from "@adl/checker";
import { defineRule } from "@adl/model";

export const nameMismatch = defineRule({
  id: "name-mismatch",
  severity: "error",
  finds: "A SKILL.md whose name differs from its folder's",
  why: "Kiro drops the skill, and kagent lists it under a name that it cannot load. Where the skill's hosts are not known this is a warning, and where they do not mind it is only unportable-frontmatter.",
  bad: { ".kiro/skills/pending/SKILL.md": skillMd("pending-pods", "Read the events.") },
  good: { ".kiro/skills/pending-pods/SKILL.md": skillMd("pending-pods", "Read the events.") },
});

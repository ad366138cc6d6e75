import { skillMd } from "@adl/checker";
import { defineRule } from "@adl/model";

const skill = skillMd("pending", "Read the events.");

export const undiscoveredSkill = defineRule({
  id: "undiscovered-skill",
  severity: "warning",
  finds: "A skill that its host will not find: skill.md, a lone file, a grouping folder",
  why: "Hosts look for NAME/SKILL.md, in capitals, and say nothing of any other file. Claude Code and Gemini CLI look only one folder deep.",
  bad: { ".claude/skills/pending.md": skill },
  good: { ".claude/skills/pending/SKILL.md": skill },
});

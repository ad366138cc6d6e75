import { inCrew, skillManifest } from "@adl/checker";
import { defineRule } from "@adl/model";
import { SKILLS_INDEX } from "../runtime/prompts.ts";

export const reservedName = defineRule({
  id: "reserved-name",
  severity: "error",
  finds: "A skill named skills-index",
  why: "The operator writes the index to skills-index.txt, over the body of this skill.",
  bad: { "skill.yaml": skillManifest(inCrew("skills-index")) },
  good: { "skill.yaml": skillManifest(inCrew("skill-overview")) },
  resource: {
    skill(skill, _, report) {
      if (skill.name !== SKILLS_INDEX || skill.format === "skill-md") return;
      report(skill, `the operator overwrites ${SKILLS_INDEX}.txt with the index, so this skill's text is lost`, {
        help: "rename the skill",
      });
    },
  },
});

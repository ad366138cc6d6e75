import { skillManifest } from "@adl/checker";
import { CREW_LABEL, defineRule } from "@adl/model";

export const missingCrewLabel = defineRule({
  id: "missing-crew-label",
  severity: "error",
  finds: "A Skill that the operator will ignore",
  why: "The operator finds a crew's skills by the label kubemoot.ai/crew. Without it the Skill is accepted and never used.",
  bad: { "skill.yaml": skillManifest("name: pending-pods") },
  good: { "skill.yaml": skillManifest() },
  resource: {
    skill(skill, _, report) {
      if (skill.format !== "manifest" || skill.crew) return;
      report(skill, `this Skill has no ${CREW_LABEL} label, so the operator ignores it`, {
        help: `add ${CREW_LABEL}: <crew> under metadata.labels`,
      });
    },
  },
});

import { skillMd } from "@adl/checker";
import { defineRule } from "@adl/model";
import { offsetsOf } from "./named-files.ts";

const MOST_LINES = 500;

const example = (body: string): Record<string, string> => ({ "skills/pending/SKILL.md": skillMd("pending", body) });

export const longSkill = defineRule({
  id: "long-skill",
  severity: "info",
  finds: "A skill whose body is past the 500 lines that the Agent Skills specification advises",
  why: "The whole body is loaded whenever the skill is, while a file beside it costs nothing until the agent opens it.",
  bad: example(`Read the events.${"\n".repeat(MOST_LINES)}Report the cause.`),
  good: example("Read the events."),
  resource: {
    skill(skill, context, report) {
      if (!skill.hasFolder || !context.isShown("long-skill", "info")) return;
      const count = offsetsOf("\n", skill.body.content.text.trim()).length + 1;
      if (count > MOST_LINES)
        report(skill, `this skill's body has ${count} lines, and the specification advises at most ${MOST_LINES}`, {
          help: "move what is seldom needed into files under references/, and link to them",
        });
    },
  },
});

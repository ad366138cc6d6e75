import { DESCRIPTION, withFrontMatter } from "@adl/checker";
import { defineRule } from "@adl/model";

const example = (...fields: string[]): Record<string, string> => ({
  ".claude/skills/pending/SKILL.md": withFrontMatter(
    [`description: "${DESCRIPTION}"`, "user-invocable: false", ...fields],
    "Read the events.",
  ),
});

export const uninvocableSkill = defineRule({
  id: "uninvocable-skill",
  severity: "warning",
  finds: "A skill that neither the user nor the model may invoke",
  why: "user-invocable: false hides a skill from the user, and disable-model-invocation: true from the model. With both, it is loaded and never runs.",
  bad: example("disable-model-invocation: true"),
  good: example(),
  resource: {
    skill({ restrictions = [] }, _, report) {
      const [, second] = restrictions.filter(
        ({ text }) => text === "user-invocable" || text === "disable-model-invocation",
      );
      if (second)
        report(second, "this skill is hidden from both the user and the model, so nobody can invoke it", {
          help: "remove user-invocable to let the user start it, or disable-model-invocation to let the model",
        });
    },
  },
});

import { withFrontMatter } from "@adl/checker";
import { defineRule } from "@adl/model";
import { hasHole } from "@adl/parser";
import { odditiesWhenBuilt } from "../../shared/emit/skill-front-matter.ts";
import { loadersNamed } from "../../shared/skill-format/loaders.ts";
import { failsOn, type Oddity } from "../../shared/skill-format/verdicts.ts";
import { reportOddities } from "../reader/front-matter.ts";

const example = (...description: string[]): Record<string, string> => ({
  "skills/pending/SKILL.md": withFrontMatter(["name: pending", ...description], "Read the events."),
});

export const unportableFrontmatter = defineRule({
  id: "unportable-frontmatter",
  severity: "info",
  finds: "Front matter of a SKILL.md that some loader drops or garbles",
  why: "Loaders read front matter differently; kagent's Go runtime does not parse it as YAML at all. All of them agree on UTF-8 without a byte order mark, the six fields of the specification, and a description on one line. The finding is an error for a host that the skill is meant for, and a warning for a common loader where the hosts are not known.",
  bad: example("description: >-", "  Diagnose a pod stuck in Pending."),
  good: example('description: "Diagnose a pod stuck in Pending."'),
  resource: {
    // A build writes the front matter of other skills, so what matters is whether the named hosts can hold that.
    skill(skill, context) {
      const meant = loadersNamed(context.environment.config.hosts).filter(({ name }) => name !== "kubemoot");
      if (skill.format === "skill-md" || meant.length === 0) return;
      const fails = ({ quirk }: Oddity): boolean => meant.some((loader) => failsOn(loader, quirk));
      if (skill.description.text !== "" && !hasHole(skill.name + skill.description.text))
        reportOddities(context, odditiesWhenBuilt(skill).filter(fails), meant);
    },
  },
});

import {
  defineIndex,
  defineRule,
  eachGroup,
  folderOf,
  identityOf,
  locationOf,
  quote,
  relatedTo,
  shareNamespace,
  type Skill,
} from "@adl/model";
import { branchesMeet, hasHole } from "@adl/parser";
import { findOverlaps } from "../descriptions/overlaps.ts";
import { findParaphrases } from "../descriptions/paraphrases.ts";
import { goOppositeWays } from "../descriptions/terms.ts";
import { DESCRIPTION, skillSource } from "./examples.ts";

const pending = { "a.adl": skillSource(`"${DESCRIPTION}"`) };

/** Skills that are offered together: those of a crew, or else those that lie side by side. */
const byAudience = defineIndex(
  ["skill"],
  ({ format, crew, file, description }) => {
    if (hasHole(description.text)) return [];
    if (format === "skill-md") return [`skills:${folderOf(folderOf(file.path))}`];
    return [crew ? `crew:${crew.text}` : `sources:${folderOf(file.path)}`];
  },
  (skill) => identityOf(skill) + skill.description.text,
);

export const overlappingDescriptions = defineRule({
  id: "overlapping-descriptions",
  severity: "warning",
  finds:
    "Two skills of one crew or folder that a coordinator cannot tell apart, or two agents of a crew with one description",
  why: "Their descriptions have the same meaningful words, in whatever order or form, or most of them in another wording. The coordinator then selects either, or both. Descriptions are quiet if one word takes the place of another, or if only one names a product or a language.",
  bad: { ...pending, "b.adl": skillSource("Diagnosing pods stuck in Pending (quota, scheduling, volumes)") },
  good: { ...pending, "b.adl": skillSource("Diagnose a pod stuck in Terminating (finalizers, grace periods)") },
  group: eachGroup(byAudience, 2, (skills, _, report) => {
    const areRivals = (a: Skill, b: Skill): boolean =>
      a.name !== b.name &&
      shareNamespace(a, b) &&
      branchesMeet(a.branch, b.branch) &&
      !goOppositeWays(a.description, b.description);
    for (const [later, earlier] of new Map([
      ...findParaphrases(skills, areRivals),
      ...findOverlaps(skills, areRivals),
    ])) {
      report(
        locationOf(later.file, later.description),
        `a coordinator cannot tell this description from that of ${quote(earlier.name)}`,
        {
          help: "say what sets each skill apart, or merge them",
          related: relatedTo(locationOf(earlier.file, earlier.description), "the other description"),
        },
      );
    }
  }),
});

// Checks of the skills that lie side by side, and that a host therefore lists together.

import { countTokens, skillListing } from "@adl/compiler";
import { defineIndex, eachGroup, fileNameOf, folderOf, quote, relatedTo, type Check, type Skill } from "@adl/model";
import { hasHole } from "@adl/parser";

export function collectionOf({ file, hasFolder }: Skill): string {
  return hasFolder ? folderOf(folderOf(file.path)) : folderOf(file.path);
}

export const skillsSideBySide = defineIndex(["skill"], (skill) =>
  skill.format === "manifest" ? [] : [collectionOf(skill)],
);

export const listingBudget: Check = {
  group: eachGroup(skillsSideBySide, 1, (all, project, report) => {
    const budget = project.environment.config.budgets?.catalog;
    if (budget === undefined) return;
    // A crew's skills are in its catalog.
    const skills = all.filter(({ crew }) => !crew);
    const tokens = countTokens(skillListing(skills));
    if (!skills[0] || tokens <= budget) return;
    report(
      skills[0],
      `the listing of this skill and those beside it has ${tokens} tokens, and the budget is ${budget}`,
      {
        help: "a host cuts a long listing short: shorten the longest descriptions, or split the library",
      },
    );
  }),
};

export const namesakes: Check = {
  group: eachGroup(skillsSideBySide, 2, (all, _, report) => {
    const skills = all.filter(({ format, hasFolder }) => format === "skill-md" && hasFolder);
    // The one whose folder has the name keeps it.
    const hasOwnName = ({ name, file }: Skill): boolean => fileNameOf(folderOf(file.path)) === name;
    const strays = skills.filter((skill) => !hasOwnName(skill));
    if (strays.length === 0) return;
    const holders = new Map(skills.filter(hasOwnName).map((skill) => [skill.name, skill]));
    for (const skill of strays) {
      const other = holders.get(skill.name);
      if (!other) holders.set(skill.name, skill);
      else if (!hasHole(skill.name))
        report(
          skill,
          `another skill of this folder is also named ${quote(skill.name)}, so a host keeps only one of them`,
          {
            help: "give each the name of its folder",
            related: relatedTo(other, "the other one"),
            severity: "warning",
          },
        );
    }
  }),
};

import { countTokens, skillListing } from "@adl/compiler";
import { defineIndex, eachGroup, folderOf, type Check } from "@adl/model";

/** A crew's skills are in its catalog. Other skills are listed with those beside them. */
const byLibrary = defineIndex(["skill"], ({ crew, file, hasFolder, format }) =>
  crew || format === "manifest" ? [] : [hasFolder ? folderOf(folderOf(file.path)) : folderOf(file.path)],
);

export const listingBudget: Check = {
  group: eachGroup(byLibrary, 1, (skills, project, report) => {
    const [first] = skills;
    const budget = project.environment.config.budgets?.catalog;
    if (!first || budget === undefined) return;
    const tokens = countTokens(skillListing(skills));
    if (tokens <= budget) return;
    report(first, `the listing of this skill and those beside it has ${tokens} tokens, and the budget is ${budget}`, {
      help: "a host cuts a long listing short: shorten the longest descriptions, or split the library",
    });
  }),
};

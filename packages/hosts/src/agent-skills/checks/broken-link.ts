import { lines, skillMd } from "@adl/checker";
import { defineRule, folderOf, joinPath, quote } from "@adl/model";
import { linksOf } from "@adl/parser";

const skill = { "skills/pending/SKILL.md": skillMd("pending", "Follow [the runbook](runbook.md).") };

export const brokenLink = defineRule({
  id: "broken-link",
  severity: "warning",
  finds: "A relative Markdown link in a SKILL.md that leads to no file",
  why: "The agent is told to read a file that is not there. Links in code are quiet.",
  bad: skill,
  good: { ...skill, "skills/pending/runbook.md": lines("Read the events first.") },
  body({ use, text, tree, context }, report) {
    if (use.format !== "skill-md") return;
    for (const link of linksOf(text, tree)) {
      if (context.realPath(joinPath(folderOf(context.file.path), link.path)) !== undefined) continue;
      report(link, `there is no file ${quote(link.path)}, so the agent cannot follow this link`, {
        help: "the path starts from the skill's folder",
      });
    }
  },
});

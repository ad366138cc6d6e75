import { posix } from "node:path";
import { linksOf } from "../body/links.ts";
import { quote } from "../messages.ts";
import { folderOf } from "../model/paths.ts";
import { defineRule } from "../rule.ts";
import { lines, skillMd } from "./examples.ts";

const skill = { "skills/pending/SKILL.md": skillMd("pending", "Follow [the runbook](runbook.md).") };

export const brokenLink = defineRule({
  id: "broken-link",
  severity: "warning",
  finds: "A relative Markdown link in a SKILL.md that leads to no file",
  why: "The agent is told to read a file that is not there. Links in code are quiet.",
  bad: skill,
  good: { ...skill, "skills/pending/runbook.md": lines("Read the events first.") },
  body({ use, text, tree, context }, report) {
    if (use.host !== "agent-skills") return;
    for (const link of linksOf(text, tree)) {
      if (context.realPath(posix.join(folderOf(context.file.path), link.path)) !== undefined) continue;
      report(link, `there is no file ${quote(link.path)}, so the agent cannot follow this link`, {
        help: "the path starts from the skill's folder",
      });
    }
  },
});

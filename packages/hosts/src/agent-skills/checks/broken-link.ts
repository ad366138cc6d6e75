import { lines, skillMd } from "@adl/checker";
import { defineRule, joinPath, quote } from "@adl/model";
import { filesNamedIn, mayNameFiles } from "@adl/parser";
import { isFolderSource } from "../../shared/sources/reader.ts";
import { isMissing } from "./named-files.ts";

const skill = { "skills/pending/SKILL.md": skillMd("pending", "Follow [the runbook](runbook.md).") };

export const brokenLink = defineRule({
  id: "broken-link",
  severity: "warning",
  finds: "A file that a skill or an agent names, and that is not there",
  why: "The agent is told to read or run a file that is not there. A skill names files in links, and in backticks under folders such as references/ and scripts/. Globs, blanks, examples, outputs, code blocks and paths of the user's own project are quiet.",
  bad: skill,
  good: { ...skill, "skills/pending/runbook.md": lines("Read the events first.") },
  body(body, report) {
    const { use, text, context } = body;
    if (use.format !== "skill-md" && !isFolderSource(context.file.path)) return;
    if (!mayNameFiles(text)) return;
    const reported = new Set<string>();
    for (const file of filesNamedIn(text, (named) => isMissing(context, text, named), body.skim)) {
      // One missing file is one mistake, however often it is named.
      const path = joinPath("", file.path);
      if (reported.has(path)) continue;
      reported.add(path);
      report(
        file,
        `there is no file ${quote(file.path)}, so the agent cannot ${file.isLink ? "follow this link" : "use it"}`,
        {
          help: "add the file to the skill's folder, where the path starts from, or correct the path",
        },
      );
    }
  },
});

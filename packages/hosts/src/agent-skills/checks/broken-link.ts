import { lines, skillMd } from "@adl/checker";
import { defineRule, folderOf, joinPath, quote } from "@adl/model";
import { filesNamedIn, mayNameFiles } from "@adl/parser";
import { isMissing, isSkillFolderBody, OWN_FOLDER } from "./named-files.ts";
import { climbingPathsIn, escapeOf } from "./unportable-path.ts";

const skill = { "skills/pending/SKILL.md": skillMd("pending", "Follow [the runbook](runbook.md).") };

export const brokenLink = defineRule({
  id: "broken-link",
  severity: "warning",
  finds: "A file that a skill or an agent names, and that is not there",
  why: "The agent is told to read or run a file that is not there. A skill names files in links, and in backticks under folders such as references/ and scripts/. Globs, blanks, examples, outputs, code blocks and paths of the user's own project are quiet.",
  bad: skill,
  good: { ...skill, "skills/pending/runbook.md": lines("Read the events first.") },
  body(body, report) {
    const { text, context } = body;
    if (!isSkillFolderBody(body) || !mayNameFiles(text)) return;
    const reported = new Set<string>();
    // The same search finds the files that are there, but outside the skill.
    const files = filesNamedIn(
      text,
      (named) => escapeOf(body, named) !== undefined || isMissing(context, text, named),
      body.skim,
    );
    for (const file of [...files, ...climbingPathsIn(text).filter((named) => escapeOf(body, named))]) {
      const path = joinPath(folderOf(context.file.path), file.path.replace(OWN_FOLDER, ""));
      const escape = escapeOf(body, file);
      // One file is one mistake, however often it is named.
      if (reported.size === reported.add(path).size) continue;
      if (escape) {
        body.report("unportable-path", file, escape.message, escape);
        continue;
      }
      const target = context.environment.files.danglingTargetOf?.(path);
      const fault =
        target === undefined
          ? `there is no file ${quote(file.path)}`
          : `${quote(file.path)} is a symbolic link that dangles: there is nothing at ${target}`;
      report(file, `${fault}, so the agent cannot ${file.isLink ? "follow this link" : "use it"}`, {
        help: "add the file to the skill's folder, where the path starts from, or correct the path",
      });
    }
  },
});

import { isDenied, skillMd } from "@adl/checker";
import { defineRule, replaceWith } from "@adl/model";
import { lineEndAt, lineStartAt } from "@adl/parser";
import { isClaudeCodeSkill } from "../reader/schema.ts";

const example = (field: string): Record<string, string> => ({
  ".claude/skills/pod-names/SKILL.md": skillMd("pod-names", `Run \`kubectl get pods | awk '{print ${field}}'\`.`),
});

const SUBSTITUTED = /(?<![\\$])\$\d+|(?<!\S)!`[^`\n]{1,500}`/g;
/** Languages in which `$1` is a field, a group or a parameter. */
const FIELD_LANGUAGE = /\b(?:g?awk|sed|perl|print \$\d|WHERE|VALUES)\b|\.replace\(/;
const SHELL_CODE = /\w="?\$\d|"\$\d"|\(\) *\{|\b(?:ba)?sh -c\b|\becho\b/;

export const hostSubstitution = defineRule({
  id: "host-substitution",
  severity: "warning",
  finds: "Text in a SKILL.md that Claude Code will replace or run by accident",
  why: "Before the model sees a skill, Claude Code puts its arguments in place of $1 and the like, even in code, and runs a code span that follows a !.",
  bad: example("$1"),
  good: example("\\$1"),
  body({ use, text, context }, report) {
    const { file } = context;
    if (
      use.format !== "skill-md" ||
      !(text.includes("$") || text.includes("!`")) ||
      context.projectPath.includes("/.kiro/")
    )
      return;
    const takesArguments = /^argument(?:-hint|s):/m.test(file.text);
    let line = { end: -1, words: "", isReported: false };
    for (const { 0: found, index } of text.matchAll(SUBSTITUTED)) {
      if (index > line.end)
        line = {
          end: lineEndAt(text, index),
          words: text.slice(lineStartAt(text, index), lineEndAt(text, index)).slice(0, 2000),
          isReported: false,
        };
      if (line.isReported) continue;
      const span = { start: index, end: index + found.length };
      const isPrice = isClaudeCodeSkill(context.projectPath) && /^[.,]\d\d/.test(text.slice(span.end, span.end + 3));
      if (found.startsWith("!")) {
        line.isReported = isDenied(text, index) || /\b(?:example|e\.g)\b/i.test(line.words);
        if (line.isReported)
          report(span, "Claude Code runs this command when it loads the skill", {
            help: "remove the ! if the command is only mentioned",
          });
      } else if (isPrice || FIELD_LANGUAGE.test(line.words) || (!takesArguments && SHELL_CODE.test(line.words))) {
        report(span, `Claude Code puts the skill's argument in place of ${found}, which breaks this text`, {
          help: `write \\${found}, or move the command into a script`,
          fix: replaceWith(span, `\\${found}`, "unsafe"),
        });
      }
    }
  },
});

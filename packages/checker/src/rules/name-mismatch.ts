import type { YamlScalar } from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import { quote, replaceWith } from "../messages.ts";
import { defineRule } from "../rule.ts";
import { skillMd } from "./examples.ts";

export const nameMismatch = defineRule({
  id: "name-mismatch",
  severity: "error",
  finds: "A SKILL.md whose name differs from its folder's",
  why: "Kiro drops the skill, and kagent lists it under a name that it cannot load. Under .claude/, which goes by the folder, this is only unportable-frontmatter.",
  bad: { "skills/pending/SKILL.md": skillMd("pending-pods", "Read the events.") },
  good: { "skills/pending-pods/SKILL.md": skillMd("pending-pods", "Read the events.") },
});

export function checkSkillName(context: FileContext, name: YamlScalar, folder: string): void {
  if (name.text === folder || name.text.normalize("NFKC") === folder.normalize("NFKC")) return;
  // A name that is not valid has its own finding.
  if (context.findings.some(({ start }) => start === name.start)) return;
  context.report(
    nameMismatch,
    name,
    `the name ${quote(name.text)} differs from the folder ${quote(folder)}, so hosts cannot load the skill`,
    {
      help: "rename one of them",
      fix: /^[a-z0-9-]+$/.test(folder) ? replaceWith(name, folder, "unsafe") : undefined,
    },
  );
}

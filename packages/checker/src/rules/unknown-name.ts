import { matchesAt } from "@adl/parser";
import { didYouMean, quote } from "../messages.ts";
import { locate, type Body } from "../model/body.ts";
import { exactEdits } from "../file/edits.ts";
import type { Resource } from "../model/resources.ts";
import { nameMeantBy } from "../project/names.ts";
import type { ProjectView } from "../project/view.ts";
import { defineRule, type ProjectReport } from "../rule.ts";
import { isKnownTool } from "../tools/offered.ts";
import { lines } from "./examples.ts";

/** `run a health-check` is English, also beside a component `health-checks`. */
const AFTER_ARTICLE = /(?<=\b(?:an?|one|each|every|any|another|per|this|that)\s{1,20}(?:[a-z]{1,20}\s{1,20})?)/iy;

export const unknownName = defineRule({
  id: "unknown-name",
  severity: "warning",
  finds: "A hyphenated name in a rule, one slip away from a component, module, skill or agent",
  why: "The model is sent to something that does not exist. Names that are close to nothing are quiet, since most hyphenated words are English.",
  bad: lines("DEFINE COMPONENT volume-checks", "WHEN a claim is unbound THEN follow volume-cheks"),
  good: lines("DEFINE COMPONENT volume-checks", "WHEN a claim is unbound THEN follow volume-checks"),
  project: {
    skill: checkMentions,
    module: checkMentions,
    fragment: checkMentions,
    "kagent-agent": checkMentions,
    "kiro-agent": checkMentions,
  },
});

function checkMentions(
  resource: Resource & { readonly body: Body | undefined },
  project: ProjectView,
  report: ProjectReport,
): void {
  const { body } = resource;
  if (!body || body.mentions.length === 0) return;
  for (const mention of body.mentions) {
    const { name } = mention;
    const meant = nameMeantBy(project, resource, mention);
    if (meant === undefined || (meant === `${name}s` && matchesAt(AFTER_ARTICLE, body.content.text, mention.start)))
      continue;
    if (resource.format === "skill-md" ? project.environment.catalogue.has(name) : isKnownTool(project, name)) continue;
    const { help, fix } = didYouMean(mention, meant) ?? {};
    const edits = fix && exactEdits(body.file, body.content, fix.edits);
    report(locate(body, mention), `nothing is named ${quote(name)}, so the model cannot follow this`, {
      help,
      fix: fix && edits && { ...fix, edits },
    });
  }
}

import {
  defineRule,
  didYouMean,
  exactEdits,
  isKnownTool,
  locate,
  quote,
  type Body,
  type ProjectReport,
  type ProjectView,
  type Resource,
} from "@adl/model";
import { standsAsName } from "../symbols/naming.ts";
import { nameMeantBy } from "../symbols/near-names.ts";
import { localsNear } from "../symbols/scopes.ts";
import { lines } from "./examples.ts";

export const unknownName = defineRule({
  id: "unknown-name",
  severity: "warning",
  finds: "A hyphenated name in a rule, one slip away from a component, module, skill or agent",
  why: "The model is sent to something that does not exist. Names that are close to nothing are quiet, since most hyphenated words are English. So is one that differs only in the first letter or the ending of a word, as re-check does from pre-check, unless it stands as a name: in a code span, or after a word such as follow.",
  bad: lines("DEFINE COMPONENT volume-checks", "WHEN a claim is unbound THEN follow volume-cheks"),
  good: lines("DEFINE COMPONENT volume-checks", "WHEN a claim is unbound THEN follow volume-checks"),
  project: {
    skill: checkMentions,
    module: checkMentions,
    fragment: checkMentions,
    agent: checkMentions,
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
    if (meant === undefined || (mayBeEnglish(name, meant) && !standsAsName(body.content.text, mention))) continue;
    if (resource.format === "skill-md" ? project.environment.catalogue.has(name) : isKnownTool(project, name)) continue;
    if (localsNear(project, { text: body, holder: resource }, name).length > 0) continue;
    const { help, fix } = didYouMean(mention, meant) ?? {};
    const edits = fix && exactEdits(body.file, body.content, fix.edits);
    report(locate(body, mention), `nothing is named ${quote(name)}, so the model cannot follow this`, {
      help,
      fix: fix && edits && { ...fix, edits },
    });
  }
}

/** Another first letter or an ending makes another word, as in `re-check` beside `pre-check`, or `hands-off`. */
function mayBeEnglish(written: string, meant: string): boolean {
  const meantParts = meant.split("-");
  const parts = written.split("-");
  return (
    parts.length === meantParts.length &&
    parts.some((part, at) => {
      const other = meantParts[at] ?? "";
      const [shorter, longer] = part.length < other.length ? [part, other] : [other, part];
      const hasOtherStart = part !== other && (longer.slice(1) === shorter || part.slice(1) === other.slice(1));
      return hasOtherStart || longer === `${shorter}s` || part === `${other}d`;
    })
  );
}

import {
  closeTo,
  defineIndex,
  defineRule,
  didYouMean,
  eachGroup,
  exactEdits,
  isKnownTool,
  listOf,
  locate,
  quote,
  type Body,
  type ProjectReport,
  type ProjectView,
  type Reference,
  type Resource,
} from "@adl/model";
import { isMissingInProject, isMissingLocally } from "../symbols/missing-names.ts";
import { standsAsName } from "../symbols/naming.ts";
import { nameMeantBy } from "../symbols/near-names.ts";
import { namesResource } from "../symbols/references.ts";
import { localsNear } from "../symbols/scopes.ts";
import { lines } from "./examples.ts";

const keyOf = ({ kind, name }: Reference): string => `${kind}/${name}`;

/** By the resources that they name, so that a missing one is reported at the first text only. */
const referrers = defineIndex(
  ["skill", "module", "agent"],
  ({ body }) => body?.references.filter(namesResource).map(keyOf) ?? [],
);

export const unknownName = defineRule({
  id: "unknown-name",
  severity: "warning",
  finds: "A component, section, constant, skill or agent that a rule names and nothing defines",
  why: "The model is sent to something that does not exist. A name counts where only a name can stand, as in 'follow the X component', 'defer to X' or 'at most MAX_LINES', and wherever it is one slip away from a defined one. Each missing name is reported once. List what is deployed elsewhere under external in adl.config.json.",
  bad: lines("DEFINE COMPONENT volume-checks", "WHEN a claim is unbound THEN follow volume-cheks"),
  good: lines("DEFINE COMPONENT volume-checks", "WHEN a claim is unbound THEN follow volume-checks"),
  project: {
    skill: checkMentions,
    module: checkMentions,
    fragment: checkMentions,
    agent: checkMentions,
  },
  group: eachGroup(referrers, 1, (holders, project, report, key) => {
    for (const holder of holders) {
      const { body } = holder;
      const reference = body?.references.find((each) => keyOf(each) === key);
      if (
        !body ||
        !reference ||
        isSlipOfName(project, holder, reference) ||
        !isMissingInProject(project, { text: body, holder }, reference)
      )
        continue;
      reportMissing(
        body,
        reference,
        report,
        "define it, or if it is deployed elsewhere, list it under external in adl.config.json",
      );
      return;
    }
  }),
});

function checkMentions(
  resource: Resource & { readonly body: Body | undefined },
  project: ProjectView,
  report: ProjectReport,
): void {
  const { body } = resource;
  if (!body) return;
  for (const reference of body.references) {
    if (namesResource(reference) || isSlipOfName(project, resource, reference)) continue;
    if (isMissingLocally(project, { text: body, holder: resource }, reference)) reportMissing(body, reference, report);
  }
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

/** Such a reference is reported with the name that was meant. */
function isSlipOfName(
  project: ProjectView,
  resource: Resource & { readonly body: Body | undefined },
  { name }: Reference,
): boolean {
  const mention = resource.body?.mentions.find((each) => each.name === name);
  return mention !== undefined && nameMeantBy(project, resource, mention) !== undefined;
}

function reportMissing(body: Body, reference: Reference, report: ProjectReport, advice?: string): void {
  const { kind, name } = reference;
  const alike = [
    ...new Set(
      body.definitions.filter(({ value }) => (value !== undefined) === (kind === "constant")).map((each) => each.name),
    ),
  ];
  const meant = closeTo(name, alike);
  const help =
    advice ??
    (meant
      ? `did you mean ${quote(meant)}?`
      : alike.length > 0
        ? `define it, or name ${listOf(alike, "or", 6)}`
        : "define it");
  report(locate(body, reference), `there is no ${kind} ${quote(name)}, so the model cannot follow this`, { help });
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

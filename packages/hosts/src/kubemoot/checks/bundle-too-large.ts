import { DESCRIPTION, lines, withFrontMatter } from "@adl/checker";
import { measureExpansion } from "@adl/compiler";
import { defineIndex, defineRule, eachGroup, quote, type Skill } from "@adl/model";
import { appendTo, byteLength } from "@adl/util";
import { CONFIG_MAP_LIMIT, configMapBytes } from "../../shared/kubernetes/config-map-size.ts";
import { skillFiles } from "../runtime/prompts.ts";

/** Three levels of sixteen includes make 4,096 copies of the last fragment. */
function example(copies: number): Record<string, string> {
  const includes = (name: string): string[] => Array.from({ length: copies }, () => `INCLUDE "${name}.adl"`);
  return {
    "runbook.adl": withFrontMatter([`description: "${DESCRIPTION}"`, "crew: ops"], ...includes("chapter")),
    "chapter.adl": lines(...includes("page")),
    "page.adl": lines(...includes("paragraph")),
    "paragraph.adl": lines(
      ...Array.from({ length: 4 }, () => "A paragraph of a long runbook that was pasted into the skill whole."),
    ),
  };
}

const byCrew = defineIndex(["skill"], ({ crew, format }) => (crew && format !== "skill-md" ? [crew.text] : []));

/** Most crews are cleared without putting their files together, and many without counting bytes. */
function isSureToFit(skills: readonly Skill[]): boolean {
  const sizeBy = (measure: (text: string) => number): number =>
    skills.reduce(
      (sum, { body, name, description }) =>
        sum + measure(body.content.text) + measure(name) + measure(description.text) + 3,
      0,
    );
  const length = sizeBy((text) => text.length);
  if (length > CONFIG_MAP_LIMIT || skills.some(({ body }) => body.includes.length > 0)) return false;
  return 3 * length <= CONFIG_MAP_LIMIT || sizeBy((text) => byteLength(text)) <= CONFIG_MAP_LIMIT;
}

export const bundleTooLarge = defineRule({
  id: "bundle-too-large",
  severity: "error",
  finds: "A crew whose skills pass the 1 MiB of a ConfigMap",
  why: "The API server refuses the operator's ConfigMap. The operator only logs that, and all of the crew's skills stay stale or absent.",
  stops: ["kubemoot", "helm"],
  bad: example(16),
  good: example(1),
  group: eachGroup(byCrew, 1, (members, project, report) => {
    if (isSureToFit(members)) return;
    const byNamespace = new Map<string | undefined, Skill[]>();
    // The arms of a template exclude each other, so only the first of each is counted.
    for (const skill of members)
      if (!skill.branch?.condition.includes("/else")) appendTo(byNamespace, skill.namespace, skill);
    for (const [namespace, own] of byNamespace) {
      const skills = namespace === undefined ? own : [...own, ...(byNamespace.get(undefined) ?? [])];
      // An exact count would be made again after every key in an editor, and adds nothing for a crew this far over.
      const isFarOver =
        skills.reduce((sum, { body }) => sum + measureExpansion(project, body).length, 0) > 4 * CONFIG_MAP_LIMIT;
      const bytes = isFarOver ? Infinity : configMapBytes(skillFiles(project, skills));
      if (bytes <= CONFIG_MAP_LIMIT) continue;
      const largest = skills.reduce((a, b) => (b.body.content.text.length >= a.body.content.text.length ? b : a));
      report(
        largest,
        `the skills of ${quote(largest.crew?.text ?? "")} take ${isFarOver ? "several million" : bytes} bytes and a ConfigMap holds ${CONFIG_MAP_LIMIT}, so none of them is delivered`,
        {
          help: "shorten or remove skills, starting with this one, the largest",
        },
      );
      return;
    }
  }),
});

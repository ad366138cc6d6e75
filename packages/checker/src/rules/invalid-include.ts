import { includedBody, measureExpansion } from "@adl/compiler";
import {
  defineRule,
  fileNameOf,
  locate,
  uncertainOfKind,
  type Fragment,
  type Module,
  type ProjectReport,
  type ProjectView,
  type Skill,
} from "@adl/model";
import { LIMITS } from "@adl/parser";
import { lines, moduleManifest, withFrontMatter } from "./examples.ts";
import { isIncluded } from "./unused-module.ts";

const fragment = { "read-only.adl": lines("NEVER change the cluster") };
const UNEXPANDED = "INCLUDE is expanded only in .adl sources and fragments";

export const invalidInclude = defineRule({
  id: "invalid-include",
  severity: "error",
  finds: "An INCLUDE cycle, a path outside the project or not .adl, or an INCLUDE that nothing expands",
  why: "Only a build of an .adl file replaces INCLUDE with the fragment's text. Anywhere else the model gets the line itself, and never the rules that it stands for.",
  bad: { "style.yaml": moduleManifest("style", 'INCLUDE "read-only.adl"'), ...fragment },
  good: { "style.adl": withFrontMatter(["kind: module"], 'INCLUDE "read-only.adl"'), ...fragment },
  statement: {
    include(node, { use }, report) {
      if (use.format === "source") return;
      report(node, `${UNEXPANDED}, so the model gets this line as it is`, {
        help: "move this text into an .adl source, or paste the fragment here",
      });
    },
  },
  scenario({ tree }, report) {
    for (const node of tree.statements)
      if (node.kind === "include") report(node, `${UNEXPANDED}, so the runner drops this line`);
  },
  project: { skill: checkExpansion, module: checkExpansion, fragment: checkExpansion },
});

function checkExpansion(resource: Skill | Module | Fragment, project: ProjectView, report: ProjectReport): void {
  const { body } = resource;
  const [first] = body.includes;
  if (!first) return;
  for (const inclusion of body.includes) {
    if (inclusion.target === undefined || includedBody(project, inclusion)) continue;
    const isBroken = uncertainOfKind(project, "fragment").some(({ file }) => file.path === inclusion.target);
    report(
      locate(body, inclusion.pathSpan),
      `this file ${isBroken ? "has an error" : "is not a prompt"}, so it cannot be included`,
    );
  }
  const { cycle, depth, length } = measureExpansion(project, body);
  if (cycle) {
    // Files that merely lead into a cycle are not at fault.
    if (cycle.at !== body) return;
    const message = `this leads back to ${fileNameOf(body.file.path)}, so it can never be expanded`;
    report(locate(body, cycle.through), message, {
      help: "move the shared rules into a fragment that includes neither file",
    });
    return;
  }
  const isPastLimit = depth > LIMITS.nesting || length > LIMITS.expandedLength;
  // Whatever includes it is past the limit too, and one refusal is enough.
  if (!isPastLimit || (resource.kind === "fragment" && isIncluded(resource, project))) return;
  if (depth > LIMITS.nesting)
    report(locate(body, first), `includes are nested more than ${LIMITS.nesting} deep, which is past the limit`);
  else {
    report(
      locate(body, first),
      `the includes expand to more than ${LIMITS.expandedLength} characters, which is past the limit`,
    );
  }
}

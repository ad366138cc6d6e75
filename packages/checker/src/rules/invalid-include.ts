import { includedBody, measureExpansion, scopeBreaksOf } from "@adl/compiler";
import {
  defineRule,
  fileNameOf,
  locate,
  replaceWith,
  uncertainOfKind,
  type Fragment,
  type Module,
  type ProjectReport,
  type ProjectView,
  type Skill,
} from "@adl/model";
import { LIMITS, sliceOf, textsOf } from "@adl/parser";
import { lines, moduleManifest, withFrontMatter } from "./examples.ts";
import { isIncluded } from "./unused-module.ts";

const fragment = { "read-only.adl": lines("NEVER change the cluster") };
const UNEXPANDED = "INCLUDE is expanded only in .adl sources and fragments";
/** After a list marker or a THEN, or with more words behind it. */
const AMID_TEXT = /^INCLUDE +["']?[^\s"']+\.adl\b["']?/m;
/** A whole line whose path has a quote at one end only, or two that differ. */
const UNPAIRED_QUOTE = /^[ \t]*INCLUDE +(?=[^\n]*["'])(?!(["'])[^\n]*\1)(["']?([^"'\n]+\.adl)["']?)[ \t]*\r?$/m;

export const invalidInclude = defineRule({
  id: "invalid-include",
  severity: "error",
  finds:
    "An INCLUDE cycle, a path outside the project or not .adl, an INCLUDE that nothing expands, or one that would change what a rule stands under",
  why: "Only a build of an .adl file replaces INCLUDE with the fragment's text. Anywhere else the model gets the line itself, and never the rules that it stands for.",
  bad: { "style.yaml": moduleManifest("style", 'INCLUDE "read-only.adl"'), ...fragment },
  good: { "style.adl": withFrontMatter(["kind: module"], 'INCLUDE "read-only.adl"'), ...fragment },
  body(body, report) {
    if (!body.mayHaveRules || !body.text.includes("INCLUDE")) return;
    const { use, isAdl, text, symbols } = body;
    for (const node of symbols.statements) {
      if (node.kind === "include") {
        // Prose may quote another language's INCLUDE.
        if (use.format !== "source" && (isAdl || sliceOf(text, node.path).endsWith(".adl")))
          report(node, `${UNEXPANDED}, so the model gets this line as it is`, {
            help: "move this text into an .adl source, or paste the fragment here",
          });
        continue;
      }
      for (const { start, end } of textsOf(node)) {
        const [, , written, path] = UNPAIRED_QUOTE.exec(text.slice(start, end)) ?? [];
        if (written !== undefined) {
          const from = text.indexOf(written, start);
          const at = { start: from, end: from + written.length };
          report(
            at,
            `this path lacks its ${/^["']/.test(written) ? "closing" : "opening"} quote, so nothing is included`,
            {
              help: `write INCLUDE "${path}"`,
              fix: replaceWith(at, `"${path}"`, "unsafe", "Add the quote"),
            },
          );
          continue;
        }
        const found = AMID_TEXT.exec(text.slice(start, end));
        if (!found) continue;
        const at = { start: start + found.index, end: start + found.index + found[0].length };
        report(at, "INCLUDE is expanded only on a line of its own, so the model gets these words as they are", {
          help: "put it alone on the next line, indented if it belongs under this one",
        });
      }
    }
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
  for (const { inclusion, message, help } of isPastLimit ? [] : scopeBreaksOf(project, body))
    report(locate(body, inclusion), message, { help });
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

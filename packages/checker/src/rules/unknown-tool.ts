import {
  defineRule,
  didYouMean,
  locationOf,
  quote,
  type Agent,
  type FileContext,
  type Located,
  type ProjectReport,
  type ProjectView,
  type Report,
} from "@adl/model";
import { hasHole, type Span } from "@adl/parser";
import { withTools } from "./examples.ts";

export const unknownTool = defineRule({
  id: "unknown-tool",
  severity: "error",
  finds: "A called or enabled tool that is one slip away from one in the catalogues, or that no server has",
  why: "The agent is never offered a misspelt tool, and a call to one fails. An enabled tool that is close to no listed one is a warning if all of the agent's servers have a list, and otherwise quiet.",
  bad: withTools('WHEN a pod crashed THEN call pod_log(name="<pod>")'),
  good: withTools('WHEN a pod crashed THEN call pods_log(name="<pod>")'),
  body(body, report) {
    const { catalogue } = body.context.environment;
    if (catalogue.tools.length === 0) return;
    const { symbols, text } = body;
    for (const use of symbols.toolUses) {
      // `pod(s)` is English, unless it has named arguments or none.
      const isEnglish = !/[-_]/.test(use.name) && !/^\((?:\)|\w+ *=)/.test(text.slice(use.end, use.end + 40));
      const meant = isEnglish || use.forbidden ? undefined : catalogue.meantBy(use.name);
      // `pods.list()` is a method in some code, and no slip of `pods_list`.
      if (!use.name.includes(".") || meant?.includes("."))
        reportToolSlip(use, use.name, meant, "so the call fails", report);
    }
  },
});

export function checkListedTools(
  tools: readonly Located[],
  effect: string,
  { environment }: FileContext,
  report: Report,
): void {
  for (const tool of tools) reportToolSlip(tool, tool.text, environment.catalogue.meantBy(tool.text), effect, report);
}

export function reportToolSlip(
  span: Span,
  name: string,
  meant: string | undefined,
  effect: string,
  report: Report,
): void {
  if (meant !== undefined) report(span, `there is no tool ${quote(name)}, ${effect}`, didYouMean(span, meant));
}

/** For an agent all of whose servers have a list. A slip of a listed tool has its own finding. */
export function reportUnlistedTools(
  tools: readonly Located[],
  agent: Agent,
  { environment: { catalogue } }: ProjectView,
  report: ProjectReport,
): void {
  for (const tool of tools) {
    if (hasHole(tool.text) || catalogue.has(tool.text) || catalogue.meantBy(tool.text) !== undefined) continue;
    report(
      locationOf(agent.file, tool),
      `no server's list has the tool ${quote(tool.text)}, so the agent is not offered it`,
      {
        severity: "warning",
        help: "remove it, or save the server's list again with adl tools",
      },
    );
  }
}

import { findSlip, type Span } from "@adl/parser";
import type { FileContext } from "../file/context.ts";
import { didYouMean, quote } from "../messages.ts";
import type { Located } from "../model/source.ts";
import { defineRule, type Report } from "../rule.ts";
import { withTools } from "./examples.ts";

const KIRO_SELECTORS =
  `read write shell web subagent spec context knowledge todo_list @builtin read_file read_files list_directory
  file_search grep_search code fs_read fs_write fs_append str_replace delete_file execute_bash web_fetch web_search`.split(
    /\s+/,
  );

export const unknownTool = defineRule({
  id: "unknown-tool",
  severity: "error",
  finds: "A called or enabled tool that is one slip away from one in the catalogues",
  why: "The agent is never offered a misspelt tool, and a call to one fails. Names that are close to no listed tool are quiet, since the catalogues may be incomplete.",
  bad: withTools('WHEN a pod crashed THEN call pod_log(name="<pod>")'),
  good: withTools('WHEN a pod crashed THEN call pods_log(name="<pod>")'),
  body({ symbols, context, text }, report) {
    const { catalogue } = context.environment;
    if (catalogue.tools.length === 0) return;
    for (const use of symbols.toolUses) {
      // `pod(s)` is English, unless it has named arguments or none.
      const isEnglish = !/[-_]/.test(use.name) && !/^\((?:\)|\w+ *=)/.test(text.slice(use.end, use.end + 40));
      if (!isEnglish && !use.forbidden)
        reportSlip(use, use.name, catalogue.meantBy(use.name), "so the call fails", report);
    }
  },
  resource: {
    agent({ enabledTools, disabledTools }, context, report) {
      checkListed(enabledTools, "so the agent is not offered it", context, report);
      checkListed(disabledTools, "so nothing is disabled", context, report);
    },
    "kagent-agent"({ servers }, context, report) {
      checkListed(
        servers.flatMap(({ tools }) => tools),
        "so kagent silently leaves it out",
        context,
        report,
      );
    },
    "kiro-agent"({ selectors }, context, report) {
      for (const { text, start, end } of selectors) {
        const tool = text.slice(text.indexOf("/") + 1);
        if (tool !== text)
          checkListed([{ text: tool, start: end - tool.length, end }], "so it selects nothing", context, report);
        else if (!KIRO_SELECTORS.includes(text))
          reportSlip({ start, end }, text, findSlip(text, KIRO_SELECTORS), "so it selects nothing", report);
      }
    },
  },
});

function checkListed(tools: readonly Located[], effect: string, { environment }: FileContext, report: Report): void {
  for (const tool of tools) reportSlip(tool, tool.text, environment.catalogue.meantBy(tool.text), effect, report);
}

function reportSlip(span: Span, name: string, meant: string | undefined, effect: string, report: Report): void {
  if (meant !== undefined) report(span, `there is no tool ${quote(name)}, ${effect}`, didYouMean(span, meant));
}

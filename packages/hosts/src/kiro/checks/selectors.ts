import { checkListedTools, reportToolSlip } from "@adl/checker";
import type { FileContext, Report } from "@adl/model";
import { findSlip } from "@adl/parser";
import type { KiroAgent } from "../runtime/agent.ts";

const KIRO_SELECTORS =
  `read write shell web subagent spec context knowledge todo_list @builtin read_file read_files list_directory
  file_search grep_search code fs_read fs_write fs_append str_replace delete_file execute_bash web_fetch web_search`.split(
    /\s+/,
  );

export function checkSelectors({ selectors, servers }: KiroAgent, context: FileContext, report: Report): void {
  for (const { text, start, end } of selectors) {
    const tool = text.slice(text.indexOf("/") + 1);
    if (tool !== text)
      checkListedTools([{ text: tool, start: end - tool.length, end }], "so it selects nothing", context, report);
    else if (!KIRO_SELECTORS.includes(text))
      reportToolSlip(
        { start, end },
        text,
        servers.includes(text) ? `@${text}` : findSlip(text, KIRO_SELECTORS),
        "so it selects nothing",
        report,
      );
  }
}

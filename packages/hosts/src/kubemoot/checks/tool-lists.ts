import { checkListedTools } from "@adl/checker";
import type { FileContext, Report } from "@adl/model";
import type { KubemootAgent } from "../runtime/agent.ts";

export function checkToolLists(
  { enabledTools, disabledTools }: KubemootAgent,
  context: FileContext,
  report: Report,
): void {
  checkListedTools(enabledTools, "so the agent is not offered it", context, report);
  checkListedTools(disabledTools, "so nothing is disabled", context, report);
}

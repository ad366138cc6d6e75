import { checkListedTools, familyOfTool, reportUnlistedTools } from "@adl/checker";
import {
  defineIndex,
  identityOf,
  shareNamespace,
  type FileContext,
  type ProjectReport,
  type ProjectView,
  type Report,
} from "@adl/model";
import type { KubemootAgent } from "../runtime/agent.ts";

export function checkToolLists(
  { enabledTools, disabledTools }: KubemootAgent,
  context: FileContext,
  report: Report,
): void {
  checkListedTools(enabledTools, "so the agent is not offered it", context, report);
  checkListedTools(disabledTools, "so nothing is disabled", context, report);
}

/** Tools that the runtime and Kubemoot's own servers add, which no saved list need have. */
const BUILT_IN =
  /^(?:signal|(?:execute|validate)_code|set_reminder|schedule_followup|(?:list|cancel)_scheduled|(?:workspace|artifact)_.*|.*_search)$/;

const servers = defineIndex(["other"], ({ typeName }) => (typeName === "MCPServer" ? [""] : []), identityOf);

/** The servers are the project's MCPServers. Where it shows none, only a listed family of tools is known to be whole. */
export function checkUnlistedTools(agent: KubemootAgent, project: ProjectView, report: ProjectReport): void {
  const { catalogue } = project.environment;
  if (catalogue.tools.length === 0) return;
  const declared = project.lookup(servers, "").filter((server) => shareNamespace(server, agent));
  const areAllListed = declared.length > 0 && declared.every(({ name }) => catalogue.ofServer(name).length > 0);
  const families = project.memo(
    "tool-families",
    () => new Set(catalogue.names.flatMap((name) => familyOfTool(name) ?? [])),
  );
  const isCovered = (name: string): boolean =>
    areAllListed || (declared.length === 0 && families.has(familyOfTool(name) ?? ""));
  reportUnlistedTools(
    agent.enabledTools.filter(({ text }) => !BUILT_IN.test(text) && isCovered(text)),
    agent,
    project,
    report,
  );
}

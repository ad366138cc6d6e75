import {
  expandBody,
  expandKagentPrompt,
  folderOf,
  quote,
  redactSecrets,
  resolveName,
  systemPrompt,
  type Agent,
  type KagentAgent,
  type KiroAgent,
  type Located,
  type ProjectView,
} from "@adl/checker";

export type AnyAgent = Agent | KagentAgent | KiroAgent;

/** The system prompt of an agent of any host, or why it cannot be known. */
export function promptOfAgent(view: ProjectView, agent: AnyAgent): { text: string } | { error: string } {
  if (agent.kind === "agent") return { text: systemPrompt(view, agent) };
  if (agent.kind === "kagent-agent") return expandKagentPrompt(view, agent);
  const { promptFile } = agent;
  if (promptFile === undefined) return { text: expandBody(view, agent.body) };
  const { text, unreadable } = view.environment.host.read(
    promptFile.startsWith("/") ? promptFile : `${folderOf(agent.file.path)}/${promptFile}`,
  );
  if (unreadable !== undefined) return { error: `${promptFile}: ${unreadable}` };
  // No rule has looked at this file.
  return redactSecrets(text) === text ? { text } : { error: `its prompt file ${quote(promptFile)} holds a credential` };
}

/** The `promptRefs` whose text is not among the inputs. */
export function absentModules(view: ProjectView, agent: Agent): Located[] {
  return agent.promptRefs.filter(({ text }) => resolveName(view, "module", text, agent).length === 0);
}

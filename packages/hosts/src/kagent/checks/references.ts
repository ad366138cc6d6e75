import { checkListedTools } from "@adl/checker";
import {
  closeTo,
  isAgentOf,
  listOf,
  locationOf,
  quote,
  resolveAmong,
  signatureOf,
  type FileContext,
  type Index,
  type Location,
  type ProjectReport,
  type ProjectView,
  type Report,
} from "@adl/model";
import { hasHole, mayEqual } from "@adl/parser";
import type { KagentAgent } from "../runtime/agent.ts";
import {
  BUILT_IN_KEYS,
  BUILT_IN_PROMPTS,
  configMapOf,
  placeOf,
  splitIncludePath,
  templateOf,
} from "../runtime/prompt.ts";

const EFFECT = "so kagent never starts the agent";

/** Reports each include, and a `systemMessageFrom`, whose key is known not to exist. */
export function checkPromptReferences(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  const checkKey = (name: string, key: string, at: Location): void => {
    const configMap = configMapOf(project, agent, name);
    const keys = configMap ? [...configMap.data.keys()] : name === BUILT_IN_PROMPTS ? BUILT_IN_KEYS : undefined;
    if (!keys || configMap?.hasOpenData || hasHole(key) || keys.some((known) => mayEqual(known, key))) return;
    const meant = closeTo(key, keys);
    report(at, `the ConfigMap ${quote(name)} has no key ${quote(key)}, ${EFFECT}`, {
      help: meant ? `did you mean ${quote(meant)}?` : `its keys are ${listOf(keys)}`,
    });
  };
  const { messageFrom, dataSources } = agent;
  if (messageFrom) checkKey(messageFrom.name, messageFrom.key.text, locationOf(agent.file, messageFrom.key));
  const template = templateOf(project, agent);
  for (const include of template?.includes ?? []) {
    if (!template) return;
    const { source, key } = splitIncludePath(agent, include.path);
    const ids = dataSources.map(({ id }) => id);
    if (source) checkKey(source.name, key, placeOf(template, include));
    else if (!agent.hasOpenSources && !ids.some(hasHole)) {
      report(placeOf(template, include), `${quote(include.path)} names no data source, ${EFFECT}`, {
        help: `write source/key, where the source is ${listOf(ids, "or")}; an alias replaces the name`,
      });
    }
  }
}

const agentsByName: Index<KagentAgent> = {
  kinds: ["agent"],
  keys: (resource) => (isAgentOf("kagent", resource) ? [resource.name] : []),
  signature: signatureOf,
};

const MOST_DEPTH = 10;

/** Reports agents as tools that lead back to the agent, or nest deeper than the controller allows. */
export function checkAgentTools(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  const toolsOf = (user: KagentAgent, tools = user.agentTools): KagentAgent[] =>
    tools.flatMap(({ text, namespace }) =>
      resolveAmong(project, project.lookup(agentsByName, text), {
        file: user.file,
        namespace: namespace ?? user.namespace,
      }).slice(0, 1),
    );
  for (const tool of agent.agentTools) {
    let level = new Set(toolsOf(agent, [tool]));
    const seen = new Set(level);
    let depth = 1;
    for (; level.size > 0 && !level.has(agent) && depth <= MOST_DEPTH; depth++) {
      level = new Set([...level].flatMap((next) => toolsOf(next)));
      for (const next of level) seen.add(next);
    }
    const at = locationOf(agent.file, tool);
    if (level.has(agent))
      report(
        at,
        `${depth === 1 ? "an agent cannot be its own tool" : `${quote(tool.text)} leads back to this agent`}, ${EFFECT}`,
      );
    // Fewer agents than levels means a cycle further down, which is reported there.
    else if (level.size > 0 && seen.size > MOST_DEPTH)
      report(at, `agents as tools nest more than ${MOST_DEPTH} deep from here, ${EFFECT}`);
  }
}

export function checkToolNames({ enabledTools }: KagentAgent, context: FileContext, report: Report): void {
  checkListedTools(enabledTools, "so kagent silently leaves it out", context, report);
}

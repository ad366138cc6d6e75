// The servers and agents that an agent has as tools.

import { checkListedTools, reportUnlistedTools } from "@adl/checker";
import {
  didYouMean,
  locationOf,
  mayExist,
  quote,
  relatedTo,
  Suggestions,
  type FileContext,
  type ProjectReport,
  type ProjectView,
  type Report,
} from "@adl/model";
import { hasHole, mayEqual } from "@adl/parser";
import { NEVER_STARTS, type KagentAgent, type KagentReference } from "../runtime/agent.ts";
import {
  isLocalServerKind,
  kindOfReferent,
  namespacesDiffer,
  referentNames,
  referentsNamed,
  resolveReference,
  type ReferentRole,
} from "../runtime/references.ts";

const MOST_DEPTH = 10;

function referencesOf({ servers, agentTools }: KagentAgent): [ReferentRole, KagentReference][] {
  return [
    ...servers.map((server): [ReferentRole, KagentReference] => ["server", server]),
    ...agentTools.map((tool): [ReferentRole, KagentReference] => ["agent", tool]),
  ];
}

/** Most of what tools name is deployed from elsewhere, so a name is reported only if something here is nearly it. */
export function checkToolReferences(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  for (const [role, reference] of referencesOf(agent)) {
    const { name, kind } = reference;
    const kinds =
      role === "agent" ? [undefined, "Agent", "SandboxAgent", "AgentTemplate"] : ["MCPServer", "RemoteMCPServer"];
    if (!kinds.includes(kind) || mayExist(project, "other", name.text, true)) continue;
    const named = referentsNamed(project, role, name.text);
    if (named.some((other) => kind === undefined || kindOfReferent(other) === kind)) continue;
    const names = referentNames(project, role);
    const [namesake] = resolveReference(project, role, { ...reference, kind: undefined }, agent);
    const suggestions = project.memo(`kagent-suggestions:${role}`, () => new Suggestions(names));
    const meant = named.length === 0 ? suggestions.closeTo(name.text) : undefined;
    if (namesake === agent || (!namesake && (meant === undefined || meant === agent.name))) continue;
    if (project.memo(`kagent-holes:${role}`, () => names.filter(hasHole)).some((other) => mayEqual(other, name.text)))
      continue;
    const details = namesake
      ? {
          help: `write kind: ${kindOfReferent(namesake)}`,
          related: relatedTo(namesake, `this is a ${kindOfReferent(namesake)}`),
        }
      : agent.isFlat
        ? { help: didYouMean(name, meant)?.help }
        : didYouMean(name, meant);
    report(
      locationOf(agent.file, name),
      `no ${kind ?? role} is named ${quote(name.text)} here, and without it ${NEVER_STARTS}`,
      {
        ...details,
        severity: "warning",
      },
    );
  }
}

/** Reports a RemoteMCPServer or an agent of another namespace that does not allow its use from there. */
export function checkSharedTools(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  if (agent.isFlat) return;
  for (const [role, reference] of referencesOf(agent)) {
    const { name, kind, namespace } = reference;
    if (!namespace || isLocalServerKind(kind) || !namespacesDiffer(namespace.text, agent.namespace)) continue;
    const found = resolveReference(project, role, reference, agent);
    if (!found[0] || found.some(({ admitsOtherNamespaces }) => admitsOtherNamespaces)) continue;
    report(
      locationOf(agent.file, namespace),
      `${quote(name.text)} may be used only in its own namespace, so ${NEVER_STARTS}`,
      {
        help: "set its spec.allowedNamespaces.from to All or Selector",
        related: relatedTo(found[0], "defined here"),
      },
    );
  }
}

/** Reports agents as tools that lead back to the agent, or nest deeper than the controller allows. */
export function checkAgentTools(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  const toolsOf = (user: KagentAgent, tools = user.agentTools): KagentAgent[] =>
    tools
      .flatMap((tool) => resolveReference(project, "agent", tool, user).slice(0, 1))
      .filter((other) => other.kind === "agent");
  for (const tool of agent.agentTools) {
    let level = new Set(toolsOf(agent, [tool]));
    const seen = new Set(level);
    let depth = 1;
    for (; level.size > 0 && !level.has(agent) && depth <= MOST_DEPTH; depth++) {
      level = new Set([...level].flatMap((next) => toolsOf(next)));
      for (const next of level) seen.add(next);
    }
    const at = locationOf(agent.file, tool.name);
    if (level.has(agent))
      report(
        at,
        `${depth === 1 ? "an agent cannot be its own tool" : `${quote(tool.name.text)} leads back to this agent`}, so ${NEVER_STARTS}`,
      );
    // Fewer agents than levels means a cycle further down, which is reported there.
    else if (level.size > 0 && seen.size > MOST_DEPTH)
      report(at, `agents as tools nest more than ${MOST_DEPTH} deep from here, so ${NEVER_STARTS}`);
  }
}

export function checkToolNames({ enabledTools }: KagentAgent, context: FileContext, report: Report): void {
  checkListedTools(enabledTools, "so kagent silently leaves it out", context, report);
}

export function checkToolsOfServers(agent: KagentAgent, project: ProjectView, report: ProjectReport): void {
  const listed = agent.servers.filter(({ name }) => project.environment.catalogue.ofServer(name.text).length > 0);
  reportUnlistedTools(
    listed.flatMap(({ tools }) => tools),
    agent,
    project,
    report,
  );
}

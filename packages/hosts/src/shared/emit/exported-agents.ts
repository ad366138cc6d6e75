import { AGENT_TOOLS } from "@adl/compiler";
import {
  absentModules,
  compareText,
  isCoordinator,
  list,
  listOf,
  locationOf,
  mayBeOffered,
  modulesOf,
  needsApproval,
  quote,
  settingsOf,
  text,
  type Agent,
  type Confinement,
  type CrewModel,
  type Emitter,
  type Module,
  type ProjectView,
  type Restrictions,
  type TargetSettings,
  type Tool,
} from "@adl/model";
import { appendTo } from "@adl/util";
import { noteSpecFields } from "./losses.ts";

/** A Kubemoot agent in the terms that other hosts share. */
export interface ExportedAgent {
  readonly agent: Agent;
  readonly modules: readonly Module[];
  /** Its MCP tools by server, both in the order of their names. */
  readonly servers: readonly (readonly [server: string, tools: readonly Tool[]])[];
  /** Those of them that a person must agree to. */
  readonly asked: ReadonlySet<Tool>;
  /** Whether it may be given tools of the target's own, by these names. */
  readonly mayGain: (nativeTools: readonly string[]) => boolean;
  /** The agents that it may hand work to. */
  readonly delegates: readonly Agent[];
  /** Does to a prompt what Kubemoot's runtime would. */
  readonly fillIn: (text: string) => string;
}

/** A host that agents are exported to. */
export interface ExportTarget {
  readonly name: string;
  /** The confinements that mean nothing there. */
  readonly exemptFrom?: readonly Confinement["kind"][];
}

export interface ExportSettings extends TargetSettings {
  readonly servers?: object;
  readonly enforcedElsewhere?: readonly string[];
}

const CONFINEMENTS: Readonly<Record<Confinement["kind"], string>> = {
  egress: "what the agent may reach",
  ingress: "who may reach the agent",
  sandbox: "what the agent runs in",
};

export const ENFORCED_ELSEWHERE = list(text({ oneOf: Object.keys(CONFINEMENTS) }), {
  doc: "Limits on the agents that this target cannot carry, and that you enforce by other means.",
});

const CARRIED = ["description", "discussRole", "promptRefs", "enabledTools", "disabledTools", "workspace"];

export function exportAgents(crew: CrewModel, target: ExportTarget, out: Emitter): ExportedAgent[] {
  const { view } = crew;
  const specialists = crew.agents.filter((agent) => !isCoordinator(agent));
  const loaded = new Set(crew.agents.flatMap((agent) => modulesOf(view, agent)));
  for (const module of crew.modules) {
    if (!loaded.has(module)) out.note("Modules that no agent of the crew loads are left out", module.name);
  }
  return out.agentsOf(crew).map((agent) => {
    noteSpecFields(agent, CARRIED, out);
    for (const ref of absentModules(view, agent)) {
      const message = `the text of the module ${quote(ref.text)} is not among the inputs, so the prompt would lack it`;
      out.fail(locationOf(agent.file, ref), message, "add its folder to sources in adl.config.json");
    }
    const restrictions = view.runtimeOf(agent)?.restrictions?.(view, agent);
    if (restrictions) refuseLoosening(crew, agent, restrictions, target, out);
    const tools = toolsOf(crew, agent, restrictions, target.name, out).sort((a, b) => compareText(a.name, b.name));
    const servers = new Map<string, Tool[]>();
    for (const tool of tools) appendTo(servers, tool.server, tool);
    const toolList = tools.map(({ name }) => name).join(", ") || "none";
    return {
      agent,
      modules: modulesOf(view, agent),
      servers: [...servers].sort(([a], [b]) => compareText(a, b)),
      asked: toolsToApprove(view, tools, out),
      mayGain: (nativeTools) =>
        !restrictions?.forbidsNativeTools && !agent.disabledTools.some(({ text }) => nativeTools.includes(text)),
      delegates: isCoordinator(agent) && crew.name !== "" ? specialists : [],
      fillIn: (text) => text.replaceAll(`\${${AGENT_TOOLS}}`, () => toolList),
    };
  });
}

function refuseLoosening(
  { view }: CrewModel,
  agent: Agent,
  { undecided, confinements }: Restrictions,
  { name, exemptFrom = [] }: ExportTarget,
  out: Emitter,
): void {
  if (undecided && !agent.gatewayOff)
    out.fail(
      locationOf(agent.file, undecided),
      `${undecided.text} decides the tools of ${quote(agent.name)} and its value is not known here, so the agent could gain one`,
      "write the value out in the Agent",
    );
  const { enforcedElsewhere = [] } = settingsOf<ExportSettings>(view.environment.config, name);
  for (const { kind, field, at } of confinements) {
    if (exemptFrom.includes(kind)) continue;
    if (enforcedElsewhere.includes(kind)) out.note(`${field} is left for you to enforce on`, agent.name);
    else
      out.fail(
        at,
        `${field} limits ${CONFINEMENTS[kind]}, and the ${name} target cannot carry that limit`,
        `if you enforce it by other means, add to adl.config.json: "${name}": { "enforcedElsewhere": ["${kind}"] }`,
      );
  }
}

function toolsToApprove(
  { environment: { catalogue, config } }: ProjectView,
  tools: readonly Tool[],
  out: Emitter,
): Set<Tool> {
  // A list may have a name twice, with different annotations.
  const isAsked = ({ name, server }: Tool): boolean =>
    catalogue.named(name).some((tool) => tool.server === server && needsApproval(tool, config));
  const asked = new Set(tools.filter(isAsked));
  for (const { name, risk } of asked) {
    if (risk === "unknown")
      out.note(
        "These tools need approval, since neither their server nor harmlessTools says that they are harmless",
        name,
      );
  }
  return asked;
}

/** Only what the agent lists and is offered: on the way to another host it never gains a tool. */
function toolsOf(
  { view }: CrewModel,
  agent: Agent,
  restrictions: Restrictions | undefined,
  target: string,
  out: Emitter,
): Tool[] {
  const { catalogue, config } = view.environment;
  if (agent.gatewayOff)
    out.note("Exported with no MCP tools, since their gateway is off and no enabledTools apply", agent.name);
  else if (agent.enabledTools.length === 0)
    out.note("Exported with no MCP tools, since they list no enabledTools", agent.name);
  const offered = new Map(
    agent.enabledTools.filter(({ text }) => mayBeOffered(view, agent, text)).map((tool) => [tool.text, tool]),
  );
  for (const own of view.runtimeOf(agent)?.ownTools ?? []) {
    if (offered.delete(own)) out.note(`The ${own} tool exists only in Kubemoot, so it is left out of`, agent.name);
  }

  const unplaced = [...offered.values()].filter(({ text }) => !catalogue.has(text));
  if (unplaced[0]) {
    const names = unplaced.map(({ text }) => text);
    out.fail(
      locationOf(agent.file, unplaced[0]),
      `no tool list says which server has ${listOf(names)}, which ${quote(agent.name)} enables`,
      `add to adl.config.json, with the server's name: "tools": { "SERVER": [${names.map((name) => JSON.stringify(name)).join(", ")}] }`,
    );
  }
  return [...offered.values()].flatMap((enabled) => {
    const listed = catalogue.named(enabled.text);
    const reachable = listed.filter(({ server }) =>
      Object.hasOwn(settingsOf<ExportSettings>(config, target).servers ?? {}, server),
    );
    const candidates = reachable.length > 0 ? reachable : listed;
    const servers = [...new Set(candidates.map(({ server }) => server))];
    if (servers.length > 1) {
      const message = `${listOf(servers)} each have a tool ${quote(enabled.text)}, so its server is not known`;
      out.fail(
        locationOf(agent.file, enabled),
        message,
        `name only one of them under ${target}.servers in adl.config.json`,
      );
    }
    if (!candidates.some((tool) => restrictions?.withholds(tool))) return candidates.slice(0, 1);
    out.note("Kept from the agent by its mcpServers or workspace access", `${agent.name}: ${enabled.text}`);
    return [];
  });
}

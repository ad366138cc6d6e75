import { AGENT_TOOLS } from "@adl/compiler";
import {
  absentModules,
  appendTo,
  compareText,
  isCoordinator,
  listOf,
  locationOf,
  mayBeOffered,
  modulesOf,
  quote,
  settingsOf,
  type Agent,
  type CrewModel,
  type Emitter,
  type Module,
  type TargetSettings,
  type Tool,
} from "@adl/model";
import { noteSpecFields } from "./losses.ts";

/** A Kubemoot agent in the terms that other hosts share. */
export interface ExportedAgent {
  readonly agent: Agent;
  readonly modules: readonly Module[];
  /** Its MCP tools by server, both in the order of their names. */
  readonly servers: readonly (readonly [server: string, tools: readonly Tool[]])[];
  /** The agents that it may hand work to. */
  readonly delegates: readonly Agent[];
  /** Does to a prompt what Kubemoot's runtime would. */
  readonly fillIn: (text: string) => string;
}

const CARRIED = ["description", "discussRole", "promptRefs", "enabledTools", "disabledTools"];

export function exportAgents(crew: CrewModel, target: string, out: Emitter): ExportedAgent[] {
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
    const tools = toolsOf(crew, agent, target, out).sort((a, b) => compareText(a.name, b.name));
    const servers = new Map<string, Tool[]>();
    for (const tool of tools) appendTo(servers, tool.server, tool);
    const toolList = tools.map(({ name }) => name).join(", ") || "none";
    return {
      agent,
      modules: modulesOf(view, agent),
      servers: [...servers].sort(([a], [b]) => compareText(a, b)),
      delegates: isCoordinator(agent) && crew.name !== "" ? specialists : [],
      fillIn: (text) => text.replaceAll(`\${${AGENT_TOOLS}}`, () => toolList),
    };
  });
}

/** Only what the agent lists and is offered: on the way to another host it never gains a tool. */
function toolsOf({ view }: CrewModel, agent: Agent, target: string, out: Emitter): Tool[] {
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
      Object.hasOwn(settingsOf<TargetSettings & { servers: object }>(config, target).servers ?? {}, server),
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
    return candidates.slice(0, 1);
  });
}

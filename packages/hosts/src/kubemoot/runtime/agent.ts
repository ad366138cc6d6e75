// Which tools Kubemoot gives an agent, and what else it keeps from one.

import {
  defineIndex,
  identityOf,
  locationOf,
  resolveAmong,
  type Agent,
  type AgentRuntime,
  type Confinement,
  type Crew,
  type Located,
  type ProjectView,
  type Resource,
  type Tool,
} from "@adl/model";
import { hasHole, itemsOf, nodeAt, scalarAt, scalarsOf, type YamlNode } from "@adl/parser";

export interface KubemootAgent extends Agent {
  readonly host: "kubemoot";
  readonly workspaceAccess: string | undefined;
  /** `spec.enabledTools`, which the catalog shows even where a variable replaces it. */
  readonly catalogTools: readonly Located[];
  /** The first thing that decides its tools and whose value is not in the file. */
  readonly undecided: Located | undefined;
}

export interface KubemootCrew extends Crew {
  readonly workspaceAccess: string | undefined;
}

const OWN_TOOLS = ["signal"];
const WORKSPACE_TOOL = /^(?:workspace_|artifact_(?:head|tail|grep|count|rows|select|jq)$)/;

const crewsByName = defineIndex(
  ["crew"],
  ({ name }) => [name],
  (crew) => `${identityOf(crew)}\0${(crew as KubemootCrew).workspaceAccess}`,
);

function crewsOfAgent(project: ProjectView, agent: Agent): readonly KubemootCrew[] {
  const named = agent.crew ? project.lookup(crewsByName, agent.crew.text) : [];
  return resolveAmong(project, named, agent) as readonly KubemootCrew[];
}

/** The Agent's own, or else that of each Crew that may be its. The cluster decides where neither says. */
function workspaceAccessOf(project: ProjectView, agent: KubemootAgent): (string | undefined)[] {
  if (agent.workspaceAccess) return [agent.workspaceAccess];
  return crewsOfAgent(project, agent).map(({ workspaceAccess }) => workspaceAccess);
}

function forbidsReading(access: string | undefined): boolean {
  return access === "none" || access === "write";
}

export const kubemootAgents: AgentRuntime = {
  ownTools: OWN_TOOLS,
  addition: "on each call, Kubemoot appends a blank line and a line with the date, the namespace and the crew",
  mayOffer(project, agent: KubemootAgent, name) {
    const isNamed = ({ text }: Located): boolean => text === name;
    if (OWN_TOOLS.includes(name)) return true;
    if (agent.gatewayOff || agent.disabledTools.some(isNamed)) return false;
    if (WORKSPACE_TOOL.test(name)) {
      // Access to the workspace adds its tools to any list.
      const access = workspaceAccessOf(project, agent);
      if (access.length > 0 && access.every(forbidsReading)) return false;
      if (name.startsWith("workspace_")) return true;
    }
    return agent.hasOpenTools || agent.enabledTools.length === 0 || agent.enabledTools.some(isNamed);
  },
  restrictions(project, agent: KubemootAgent) {
    const spec = nodeAt(agent.document, "spec");
    const access = workspaceAccessOf(project, agent);
    const lacksWorkspace = access.some((value) => forbidsReading(value) || hasHole(value ?? ""));
    const withheldByServer = serverListsOf(project, spec);
    const confinement = (kind: Confinement["kind"], { file, document }: Resource, ...path: string[]): Confinement[] => {
      const node = nodeAt(document, "spec", ...path);
      const isSet = node && (node.kind !== "scalar" || (node.type !== "null" && node.text !== ""));
      return isSet ? [{ kind, field: path.join("."), at: locationOf(file, node) }] : [];
    };
    return {
      withholds: (tool) => (lacksWorkspace && WORKSPACE_TOOL.test(tool.name)) || withheldByServer(tool),
      undecided: agent.undecided,
      forbidsNativeTools: scalarAt(spec, "harness", "nativeTools")?.text === "none",
      confinements: [
        ...confinement("egress", agent, "egress"),
        ...confinement("sandbox", agent, "deployment", "runtimeClassName"),
        ...crewsOfAgent(project, agent).flatMap((crew) => [
          ...confinement("ingress", crew, "network"),
          ...confinement("ingress", crew, "discussion", "access"),
        ]),
      ],
    };
  },
};

/** Whether the lists under `mcpServers` keep a tool from the agent. */
function serverListsOf(
  { environment: { catalogue } }: ProjectView,
  spec: YamlNode | undefined,
): (tool: Tool) => boolean {
  const lists = itemsOf(nodeAt(spec, "mcpServers")).map((entry) => {
    const namesAt = (key: string): string[] => scalarsOf(nodeAt(entry, key)).map(({ text }) => text);
    const [enabled, disabled] = [namesAt("enabledTools"), namesAt("disabledTools")];
    const name = scalarAt(entry, "name")?.text ?? "";
    // The configuration may know the server by another name. Then it is any that has one of the tools, or any at all.
    const servers = catalogue.ofServer(name).length
      ? [name]
      : [...enabled, ...disabled].flatMap((tool) => catalogue.named(tool).map(({ server }) => server));
    return { servers: new Set(servers), enabled: new Set(enabled), disabled: new Set(disabled) };
  });
  return ({ server, name }) =>
    lists.some(
      ({ servers, enabled, disabled }) =>
        (servers.size === 0 || servers.has(server)) && (disabled.has(name) || (enabled.size > 0 && !enabled.has(name))),
    );
}

import { expandBody } from "@adl/compiler";
import { isCoordinator, quote, type CrewModel, type Emitter, type Resource } from "@adl/model";
import { cardSkill } from "../../shared/emit/card-skill.ts";
import { exportAgents, type ExportedAgent } from "../../shared/emit/exported-agents.ts";
import { unlessEmpty } from "../../shared/emit/yaml.ts";
import { CONFIG_MAP_LIMIT, configMapBytes } from "../../shared/kubernetes/config-map-size.ts";
import { SKILL_TOOLS } from "../runtime/agent.ts";
import { findStatePlaceholders } from "../runtime/state.ts";
import { kagentSettingsOf } from "./settings.ts";

const ALIAS = "modules";
/** The most items that kagent's CRD admits in each list. */
const LIMITS = {
  "tools (each MCP server or agent is one)": 20,
  "tools of one server": 50,
  "skill references": 20,
  tags: 20,
  examples: 20,
} as const;

function checkLimit(owner: Resource, what: keyof typeof LIMITS, { length }: readonly unknown[], out: Emitter): void {
  if (length > LIMITS[what])
    out.fail(owner, `${quote(owner.name)} would have ${length} ${what}, and kagent's limit is ${LIMITS[what]}`);
}

/** The crew's Agents, after the ConfigMap that holds their modules. `images` are the skills' as `name:tag`. */
export function manifestsOf(crew: CrewModel, images: readonly string[], out: Emitter): object[] {
  const agents = exportAgents(crew, { name: "kagent" }, out);
  if (agents.length === 0) return [];
  const { namespace = crew.namespace, modelConfig } = kagentSettingsOf(crew.view);
  const configMap = `${crew.name || "adl"}-modules`;
  const data = new Map<string, string>();
  const skills = crew.skills.map((skill) => {
    checkLimit(skill, "tags", skill.tags, out);
    checkLimit(skill, "examples", skill.examples, out);
    return cardSkill(crew, skill);
  });
  const manifests = agents.map((exported) => {
    const { agent } = exported;
    const parts = promptParts(crew, exported, out);
    for (const [key, text] of parts) data.set(key, text);
    return {
      apiVersion: "kagent.dev/v1alpha2",
      kind: "Agent",
      metadata: { name: agent.name, namespace },
      spec: {
        type: "Declarative",
        description: agent.description,
        skills: attachedSkills(crew, exported, images, out),
        declarative: {
          runtime: runtimeOf(crew, exported, parts.map(([, text]) => text).join("\n\n"), out),
          modelConfig,
          systemMessage: parts.map(([key]) => `{{include "${ALIAS}/${key}"}}`).join("\n\n"),
          promptTemplate: { dataSources: [{ kind: "ConfigMap", name: configMap, alias: ALIAS }] },
          tools: unlessEmpty(toolsOf(crew, exported, out)),
          a2aConfig: skills.length > 0 ? { skills } : undefined,
        },
      },
    };
  });
  const bytes = configMapBytes(data);
  if (bytes > CONFIG_MAP_LIMIT)
    out.fail(agents[0]?.agent, `the crew's modules take ${bytes} bytes, and a ConfigMap holds 1 MiB`);
  const metadata = { name: configMap, namespace };
  return [{ apiVersion: "v1", kind: "ConfigMap", metadata, data: Object.fromEntries(data) }, ...manifests];
}

/** The ConfigMap's key and text for each module. One that names the agent's tools gets a key for that agent. */
function promptParts({ view }: CrewModel, { agent, modules, fillIn }: ExportedAgent, out: Emitter): [string, string][] {
  if (agent.promptRefs.length === 0)
    out.fail(agent, `${quote(agent.name)} has no promptRefs, and kagent refuses an agent with no system message`);
  return modules.map(({ name, body }) => {
    const written = expandBody(view, body);
    const text = fillIn(written);
    return [text === written ? name : `${name}_${agent.name}`, text];
  });
}

function runtimeOf({ view }: CrewModel, { agent }: ExportedAgent, prompt: string, out: Emitter): string {
  const { runtime = "go" } = kagentSettingsOf(view);
  const [placeholder] = runtime === "go" ? findStatePlaceholders(prompt) : [];
  if (!placeholder) return runtime;
  const found = prompt.slice(placeholder.start, placeholder.end);
  out.note(`The Go runtime would look up ${found} in session state, so the runtime is python for`, agent.name);
  return "python";
}

function toolsOf({ view }: CrewModel, { agent, servers, asked, delegates }: ExportedAgent, out: Emitter): object[] {
  const configured = new Map(Object.entries(kagentSettingsOf(view).servers ?? {}));
  const serverTools = servers.map(([server, tools]) => {
    const { name = server, kind = "RemoteMCPServer", namespace } = configured.get(server) ?? {};
    if (!configured.has(server))
      out.note("Not under kagent.servers, so each is taken for a RemoteMCPServer of that name", server);
    checkLimit(agent, "tools of one server", tools, out);
    const mcpServer = {
      apiGroup: kind === "Service" ? undefined : "kagent.dev",
      kind,
      name,
      namespace,
      toolNames: tools.map((tool) => tool.name),
      requireApproval: unlessEmpty(tools.filter((tool) => asked.has(tool)).map((tool) => tool.name)),
    };
    return { type: "McpServer", mcpServer };
  });
  const all = [...serverTools, ...delegates.map(({ name }) => ({ type: "Agent", agent: { name } }))];
  checkLimit(agent, "tools (each MCP server or agent is one)", all, out);
  return all;
}

/** As in Kubemoot, the bodies go to the agents that do the work. */
function attachedSkills(
  { view }: CrewModel,
  { agent, delegates, mayGain }: ExportedAgent,
  images: readonly string[],
  out: Emitter,
): { refs: string[] } | undefined {
  const registry = kagentSettingsOf(view).registry?.replace(/\/$/, "");
  if (images.length === 0 || (isCoordinator(agent) && delegates.length > 0)) return undefined;
  if (registry === undefined) {
    out.note(
      "The skills are on the agents' cards but not attached, since that would give the agents bash; set kagent.registry to attach them",
    );
    return undefined;
  }
  if (!mayGain(SKILL_TOOLS)) {
    out.note("The skills are not attached to those that may not have bash or file tools", agent.name);
    return undefined;
  }
  checkLimit(agent, "skill references", images, out);
  out.note(`Push the images to ${registry}. Attaching them gives bash and file writing to`, agent.name);
  return { refs: images.map((image) => `${registry}/${image}`) };
}

import { expandBody } from "@adl/compiler";
import {
  DNS_SUBDOMAIN,
  isCoordinator,
  quote,
  type Agent,
  type CrewModel,
  type Emitter,
  type Located,
  type ProjectView,
  type Resource,
} from "@adl/model";
import { cardFieldsOf, cardSkill } from "../../shared/emit/card.ts";
import { exportAgents, type ExportedAgent } from "../../shared/emit/exported-agents.ts";
import { unlessEmpty } from "../../shared/emit/yaml.ts";
import { CONFIG_MAP_LIMIT, configMapBytes } from "../../shared/kubernetes/config-map-size.ts";
import { SERVICE_NAME } from "../../shared/kubernetes/workload.ts";
import { NEVER_STARTS, SKILL_TOOLS } from "../runtime/agent.ts";
import { isLocalServerKind, resolveReference } from "../runtime/references.ts";
import { findStatePlaceholders } from "../runtime/state.ts";
import { defaultRuntime, isOldKagent, kagentSettingsOf } from "../settings.ts";
import { attachmentOf, type Attachment, type BuiltSkill } from "./attachments.ts";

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

/** The crew's Agents, after the ConfigMap that holds their modules. */
export function manifestsOf(crew: CrewModel, built: readonly BuiltSkill[], out: Emitter): object[] {
  const agents = exportAgents(crew, { name: "kagent" }, out);
  if (agents.length === 0) return [];
  const { config } = crew.view.environment;
  const { namespace = crew.namespace, modelConfig } = kagentSettingsOf(config);
  const attachment = attachmentOf(crew.view, built, out);
  const { iconUrl, ...card } = cardFieldsOf(config);
  if (iconUrl && isOldKagent(config)) out.note("a2a.iconUrl is left out, since kagent has that field only from 0.10");
  const configMap = `${crew.name || "adl"}-modules`;
  const data = new Map<string, string>();
  const skills = crew.skills.map((skill) => {
    checkLimit(skill, "tags", skill.tags, out);
    checkLimit(skill, "examples", skill.examples, out);
    return cardSkill(crew, skill);
  });
  const manifests = agents.map((exported) => {
    const { agent } = exported;
    if (!SERVICE_NAME.test.test(agent.name) || agent.name.length > 63)
      out.fail(
        agent,
        `kagent cannot run an agent named ${quote(agent.name)}`,
        `use at most 63 ${SERVICE_NAME.expects}`,
      );
    const parts = promptParts(crew, exported, out);
    for (const [key, text] of parts) data.set(key, text);
    return {
      apiVersion: "kagent.dev/v1alpha2",
      kind: "Agent",
      metadata: { name: agent.name, namespace },
      spec: {
        type: "Declarative",
        description: agent.description,
        ...card,
        iconUrl: isOldKagent(config) ? undefined : iconUrl,
        skills: attachedSkills(exported, built, attachment, out),
        declarative: {
          runtime: runtimeOf(crew, exported, parts.map(([, text]) => text).join("\n\n"), out),
          modelConfig,
          systemMessage: parts.map(([key]) => `{{include "${ALIAS}/${key}"}}`).join("\n\n"),
          promptTemplate: { dataSources: [{ kind: "ConfigMap", name: configMap, alias: ALIAS }] },
          tools: unlessEmpty(toolsOf(crew, exported, namespace, out)),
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
  const { config } = view.environment;
  const { runtime = defaultRuntime(config) } = kagentSettingsOf(config);
  const [placeholder] = runtime === "go" ? findStatePlaceholders(prompt) : [];
  if (!placeholder) return runtime;
  const found = prompt.slice(placeholder.start, placeholder.end);
  out.note(
    "The runtime is python where the Go runtime would look up a name in session state",
    `${agent.name}: ${found}`,
  );
  return "python";
}

function toolsOf(
  { view }: CrewModel,
  { agent, servers, asked, delegates }: ExportedAgent,
  agentNamespace: string | undefined,
  out: Emitter,
): object[] {
  const configured = new Map(Object.entries(kagentSettingsOf(view.environment.config).servers ?? {}));
  const serverTools = servers.map(([server, tools]) => {
    const { name = server, kind = "RemoteMCPServer", namespace } = configured.get(server) ?? {};
    if (!configured.has(server))
      out.note("Not under kagent.servers, so each is taken for a RemoteMCPServer of that name", server);
    checkReach(view, { ...agent, namespace: agentNamespace }, server, { name, kind, namespace }, out);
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

/** Refuses a server that the controller would keep from the agent, and says what it needs where that is not known. */
function checkReach(
  view: ProjectView,
  agent: Agent,
  server: string,
  { name, kind, namespace }: { name: string; kind: string; namespace: string | undefined },
  out: Emitter,
): void {
  const setting = `kagent.servers.${server}`;
  if (!DNS_SUBDOMAIN.test.test(name))
    out.fail(
      agent,
      `no resource can be named ${quote(name)}, so ${NEVER_STARTS}`,
      `set ${setting}.name in adl.config.json`,
    );
  if (namespace === undefined || namespace === agent.namespace) return;
  if (isLocalServerKind(kind)) {
    if (agent.namespace === undefined)
      out.note(`The agents start only in the namespace ${namespace}, since they use`, name);
    else
      out.fail(
        agent,
        `kagent lets an agent use the ${kind} ${quote(name)} only from its namespace, ${namespace}`,
        `make ${setting} a RemoteMCPServer, or set kagent.namespace to ${namespace}`,
      );
    return;
  }
  const at = (text: string): Located => ({ text, start: 0, end: 0 });
  const found = resolveReference(view, "server", { name: at(name), kind, namespace: at(namespace) }, agent);
  if (found.some(({ admitsOtherNamespaces }) => admitsOtherNamespaces)) return;
  if (found[0] && agent.namespace !== undefined)
    out.fail(
      found[0],
      `${quote(name)} may be used only in its own namespace`,
      "set its spec.allowedNamespaces.from to All or Selector",
    );
  else out.note("Agents of another namespace start only if they are among the allowedNamespaces of", name);
}

/** As in Kubemoot, the bodies go to the agents that do the work. */
function attachedSkills(
  { agent, delegates, mayGain }: ExportedAgent,
  built: readonly BuiltSkill[],
  attachment: Attachment | undefined,
  out: Emitter,
): object | undefined {
  if (built.length === 0 || (isCoordinator(agent) && delegates.length > 0)) return undefined;
  if (!attachment) {
    out.note(
      "The skills are on the agents' cards but not attached, since that would give the agents bash; set kagent.registry, kagent.git or kagent.s3 to attach them",
    );
    return undefined;
  }
  if (!mayGain(SKILL_TOOLS)) {
    out.note("The skills are not attached to those that may not have bash or file tools", agent.name);
    return undefined;
  }
  checkLimit(agent, "skill references", built, out);
  out.note(`${attachment.step}. Attaching the skills gives bash and file writing to`, agent.name);
  return attachment.skills;
}

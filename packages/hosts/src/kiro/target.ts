import { systemPrompt } from "@adl/compiler";
import { quote, type CrewModel, type Emitter, type Target } from "@adl/model";
import { exportAgents, type ExportedAgent } from "../shared/emit/exported-agents.ts";
import { emitSkillFolder } from "../shared/emit/skill-folder.ts";
import { toYaml, unlessEmpty } from "../shared/emit/yaml.ts";
import { loadersNamed } from "../shared/skill-format/loaders.ts";
import { KIRO_SETTINGS, kiroSettingsOf, type KiroServer } from "./settings.ts";

const SKILLS = ".kiro/skills";

export const kiroTarget: Target = {
  name: "kiro",
  packsFiles: true,
  keepsRestrictions: true,
  settings: KIRO_SETTINGS,
  emit: emitCrews,
};

function emitCrews(crews: readonly CrewModel[], out: Emitter): void {
  for (const crew of crews) {
    const agents = exportAgents(crew, { name: "kiro", exemptFrom: ["ingress"] }, out);
    for (const skill of crew.skills) {
      const hasFiles = emitSkillFolder(crew, skill, SKILLS, out, loadersNamed(["kiro"])).length > 1;
      if (hasFiles && agents.length > 0)
        out.note("The agents get no read or shell tool to use the bundled files of", skill.name);
    }
    const servers = new Map<string, KiroServer | undefined>();
    for (const [name] of agents.flatMap((agent) => agent.servers)) {
      if (!servers.has(name)) servers.set(name, serverOf(crew, name, out));
    }
    for (const exported of agents) {
      refusePatterns(exported, out);
      const prompt = exported.fillIn(systemPrompt(crew.view, exported.agent));
      const frontMatter = toYaml(frontMatterOf(crew, exported, servers));
      out.file(crew, `.kiro/agents/${exported.agent.name}.md`, `---\n${frontMatter}---\n${prompt}`);
      if (exported.delegates.length > 0)
        out.note(
          "Kiro gives a sub-agent no more than its parent, so it may ask before the tool calls made for",
          exported.agent.name,
        );
    }
  }
}

/** Kubemoot takes a name letter by letter, and Kiro would take these for patterns. */
function refusePatterns({ agent, servers }: ExportedAgent, out: Emitter): void {
  for (const { server, name } of servers.flatMap(([, tools]) => tools)) {
    if (`${server}${name}`.includes("*") || name === "")
      out.fail(agent, `Kiro would read ${quote(`@${server}/${name}`)} as a pattern, and give the agent more tools`);
  }
}

function serverOf({ view }: CrewModel, name: string, out: Emitter): KiroServer | undefined {
  const server = new Map(Object.entries(kiroSettingsOf(view).servers ?? {})).get(name);
  const setting = `kiro.servers.${name} in adl.config.json`;
  if (!server) out.note("Kiro's own mcp.json must define these servers, since kiro.servers does not", name);
  else if ((server.command === undefined) === (server.url === undefined))
    out.fail(undefined, `${setting} must have either command or url`);
  else if (
    server.url !== undefined &&
    !/^https:|^http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$)/.test(server.url)
  )
    out.fail(undefined, `the url of ${setting} must use HTTPS, since Kiro takes plain HTTP only on localhost`);
  return server;
}

function frontMatterOf(
  { view, skills }: CrewModel,
  { agent, servers, asked, delegates }: ExportedAgent,
  definitions: ReadonlyMap<string, KiroServer | undefined>,
): object {
  const tools = servers.flatMap(([, listed]) => listed);
  const pathsOf = (isAsked: boolean): string[] =>
    tools.filter((tool) => asked.has(tool) === isAsked).map(({ server, name }) => `${server}/${name}`);
  const names = delegates.map(({ name }) => name);
  const rules = [
    { capability: "mcp", effect: "allow", match: pathsOf(false) },
    { capability: "mcp", effect: "ask", match: pathsOf(true) },
    { capability: "subagent", effect: "allow", match: names },
  ].filter(({ match }) => match.length > 0);
  // Any other agent could have tools that this crew does not.
  const otherAgents = names.length > 0 ? [{ capability: "subagent", effect: "deny", exclude: names }] : [];
  const defined = servers.map(([name]) => [name, definitions.get(name)] as const).filter(([, server]) => server);
  return {
    name: agent.name,
    description: agent.description,
    model: kiroSettingsOf(view).model,
    tools: [...tools.map(({ server, name }) => `@${server}/${name}`), ...(names.length > 0 ? ["subagent"] : [])],
    mcpServers: unlessEmpty(Object.fromEntries(defined)),
    includeMcpJson: defined.length < servers.length,
    includePowers: false,
    permissions: { rules: [...rules, ...otherAgents] },
    resources: unlessEmpty(skills.map(({ name }) => `skill://${SKILLS}/${name}/SKILL.md`)),
  };
}

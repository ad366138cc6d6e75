import { isCoordinator, type Agent, type Skill } from "../model/resources.ts";
import { compareText } from "../model/source.ts";
import { expandBody } from "./expand.ts";
import { compareByOrder, modulesOf } from "./queries.ts";
import type { ProjectView } from "./view.ts";

/** What the Kubemoot operator derives from resources, to the byte. Budgets, builds and previews all use these. */

export const MODULE_SEPARATOR = "\n\n";
/** The name of the one placeholder, which is filled in only in a system prompt. */
export const AGENT_TOOLS = "agent.tools";
export const SKILLS_INDEX = "skills-index";
export const CONFIG_MAP_LIMIT = 1024 * 1024;

export function systemPrompt(project: ProjectView, agent: Agent): string {
  return modulesOf(project, agent)
    .map(({ body }) => expandBody(project, body))
    .join(MODULE_SEPARATOR);
}

export function skillsIndex(skills: readonly Skill[]): string {
  return skills
    .toSorted(compareByOrder)
    .map(({ name, description }) => `${name}: ${description.text}`)
    .join("\n");
}

/** The data of a crew's ConfigMap, which is also the folder that its pods mount. */
export function skillFiles(project: ProjectView, skills: readonly Skill[]): Map<string, string> {
  const files = new Map(
    skills.toSorted(compareByOrder).map(({ name, body }) => [`${name}.txt`, expandBody(project, body)]),
  );
  return skills.length > 0 ? files.set(`${SKILLS_INDEX}.txt`, skillsIndex(skills)) : files;
}

/** The size that the API server holds against its limit: that of the values. */
export function configMapBytes(files: ReadonlyMap<string, string>): number {
  let bytes = 0;
  for (const text of files.values()) bytes += Buffer.byteLength(text);
  return bytes;
}

/** What the coordinator chooses agents and skills from. */
export function catalog(agents: readonly Agent[], skills: readonly Skill[]): string {
  const agentLines = agents
    .filter((agent) => !isCoordinator(agent))
    .sort((a, b) => compareText(a.name, b.name))
    .map(({ name, role, description, enabledTools }) => {
      const tools = enabledTools.length > 0 ? ` Tools: ${enabledTools.map(({ text }) => text).join(", ")}.` : "";
      return `- ${name}${role && role !== "tooler" ? ` [${role}]` : ""}${description ? `: ${description}` : ""}${tools}\n`;
    });
  const skillLines = skills.toSorted(compareByOrder).map(({ name, description }) => `- ${name}: ${description.text}\n`);
  return agentLines.join("") + (skills.length > 0 ? `\nSkills available:\n${skillLines.join("")}` : "");
}

/** What the runtime puts before the user's message once the coordinator has selected these skills. */
export function injectedSkills(project: ProjectView, skills: readonly Skill[]): string {
  const blocks = skills.map(({ name, body }) => `--- Skill: ${name} ---\n${expandBody(project, body)}`);
  return blocks.length > 0 ? `Skills context for this discussion:\n\n${blocks.join("\n\n")}\n\n` : "";
}

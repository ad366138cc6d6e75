// What the Kubemoot operator derives from resources, to the byte. Budgets, builds and previews all use these.

import { expandBody, withoutExcluded } from "@adl/compiler";
import {
  compareByOrder,
  compareText,
  isAgentOf,
  isCoordinator,
  type Agent,
  type CrewRuntime,
  type ProjectView,
  type Skill,
} from "@adl/model";
import { CONFIG_MAP_LIMIT, configMapBytes } from "../../shared/kubernetes/config-map-size.ts";
import type { KubemootAgent } from "./agent.ts";
export const SKILLS_INDEX = "skills-index";

function skillsIndex(skills: readonly Skill[]): string {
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

/** What the coordinator chooses agents and skills from. */
function catalogText(agents: readonly Agent[], skills: readonly Skill[]): string {
  const agentLines = agents
    .filter((agent) => isAgentOf<KubemootAgent>("kubemoot", agent))
    .filter((agent) => !isCoordinator(agent))
    .sort((a, b) => compareText(a.name, b.name))
    .map(({ name, role, description, catalogTools }) => {
      const tools = catalogTools.length > 0 ? ` Tools: ${catalogTools.map(({ text }) => text).join(", ")}.` : "";
      return `- ${name}${role && role !== "tooler" ? ` [${role}]` : ""}${description ? `: ${description}` : ""}${tools}\n`;
    });
  const skillLines = skills.toSorted(compareByOrder).map(({ name, description }) => `- ${name}: ${description.text}\n`);
  return agentLines.join("") + (skills.length > 0 ? `\nSkills available:\n${skillLines.join("")}` : "");
}

/** What the runtime puts before the user's message once the coordinator has selected these skills. */
function skillsContext(project: ProjectView, skills: readonly Skill[]): string {
  const blocks = skills.map(({ name, body }) => `--- Skill: ${name} ---\n${expandBody(project, body)}`);
  return blocks.length > 0 ? `Skills context for this discussion:\n\n${blocks.join("\n\n")}\n\n` : "";
}

export const kubemootCrews: CrewRuntime = {
  deployed: (project, skills) => withoutExcluded(project, "kubemoot", skills),
  catalog: catalogText,
  injectedSkills: skillsContext,
  storage: (project, skills) => ({ bytes: configMapBytes(skillFiles(project, skills)), limit: CONFIG_MAP_LIMIT }),
};

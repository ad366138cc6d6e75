import type { CrewModel, Emitter, Target } from "@adl/model";
import { noteAgentsAndModules } from "../shared/emit/losses.ts";
import { emitSkillFolder } from "../shared/emit/skill-folder.ts";
import { portableDescription } from "../shared/emit/skill-front-matter.ts";
import { LOADERS, loadersNamed } from "../shared/skill-format/loaders.ts";

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
};

/** Those that share `.agents/skills`. The output is for them, unless the configuration names its hosts. */
const SHARED_LOADERS = LOADERS.filter(({ folders }) => folders?.includes(".agents/skills"));

export const agentSkillsTarget: Target = {
  name: "agent-skills",
  packsFiles: true,
  keepsRestrictions: true,
  holdsOnlySkills: true,
  emit: emitCrews,
};

function emitCrews(crews: readonly CrewModel[], out: Emitter): void {
  for (const crew of crews) {
    const named = loadersNamed(crew.view.environment.config.hosts);
    const loaders = named.length > 0 ? named : SHARED_LOADERS;
    for (const skill of crew.skills) emitSkillFolder(crew, skill, "skills", out, loaders);
    noteAgentsAndModules(crew, out);
  }
  const element = (tag: string, text: string): string =>
    `<${tag}>\n${text.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character)}\n</${tag}>\n`;
  const items = crews.flatMap((crew) =>
    crew.skills.map((skill) => {
      const { name } = skill;
      const fields = element("name", name) + element("description", portableDescription(skill));
      return { crew, key: name, text: `<skill>\n${fields}${element("location", `skills/${name}/SKILL.md`)}</skill>\n` };
    }),
  );
  out.index("available_skills.xml", { head: "<available_skills>\n", tail: "</available_skills>", items });
}

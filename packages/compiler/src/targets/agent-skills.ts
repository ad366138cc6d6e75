import { compareText } from "@adl/checker";
import type { Target } from "../emitter.ts";
import { emitSkillFolder, portableDescription } from "../formats/skill-folder.ts";
import { noteAgentsAndModules } from "../losses.ts";

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
};

export const agentSkills: Target = (crews, out) => {
  for (const crew of crews) {
    for (const skill of crew.skills) emitSkillFolder(crew, skill, "skills", out);
    noteAgentsAndModules(crew, out);
  }
  const withSkills = crews.filter(({ skills }) => skills.length > 0);
  const skills = new Map(withSkills.flatMap((crew) => crew.skills.map((skill) => [skill.name, skill] as const)));
  const element = (tag: string, text: string): string =>
    `<${tag}>\n${text.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character)}\n</${tag}>\n`;
  const items = [...skills]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, skill]) => {
      const fields = element("name", name) + element("description", portableDescription(skill));
      return `<skill>\n${fields}${element("location", `skills/${name}/SKILL.md`)}</skill>\n`;
    });
  if (items.length > 0)
    out.file(withSkills, "available_skills.xml", `<available_skills>\n${items.join("")}</available_skills>`);
};

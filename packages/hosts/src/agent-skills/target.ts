import { compareText, type CrewModel, type Emitter, type Target } from "@adl/model";
import { noteAgentsAndModules } from "../shared/emit/losses.ts";
import { emitSkillFolder, portableDescription } from "../shared/emit/skill-folder.ts";

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
};

export const agentSkillsTarget: Target = { name: "agent-skills", emit: emitCrews };

function emitCrews(crews: readonly CrewModel[], out: Emitter): void {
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
}

import type { Skill } from "@adl/checker";
import type { CrewModel } from "../../crews.ts";
import type { Emitter, Target } from "../../emitter.ts";
import { imageOf, zipOf } from "../../formats/archives.ts";
import { emitSkillFolder } from "../../formats/skill-folder.ts";
import { toYamlStream } from "../../formats/yaml.ts";
import { manifestsOf } from "./agents.ts";

export const kagent: Target = (crews, out) => {
  for (const crew of crews) {
    const images = crew.skills.map((skill) => `${skill.name}:${emitSkill(crew, skill, out)}`);
    const manifests = manifestsOf(crew, images, out);
    if (manifests.length > 0) out.file(crew, "agents.yaml", toYamlStream(manifests));
  }
};

/** Writes a skill in each form that kagent can fetch, and gives the tag of its image. */
function emitSkill(crew: CrewModel, skill: Skill, out: Emitter): string {
  const entries = emitSkillFolder(crew, skill, "skills", out);
  if (entries.length === 0) return "";
  out.file(crew, `archives/${skill.name}.zip`, zipOf(entries));
  const { tag, files } = imageOf(entries, crew.view.environment.config.kagent?.tag);
  for (const [path, bytes] of files) out.file(crew, `images/${skill.name}/${path}`, bytes);
  return tag;
}

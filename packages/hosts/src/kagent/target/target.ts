import type { CrewModel, Emitter, Skill, Target } from "@adl/model";
import { emitSkillFolder } from "../../shared/emit/skill-folder.ts";
import { toYamlStream } from "../../shared/emit/yaml.ts";
import { loadersNamed } from "../../shared/skill-format/loaders.ts";
import { isOfNewApi } from "../runtime/agent.ts";
import { KAGENT_SETTINGS, kagentSettingsOf } from "../settings.ts";
import { manifestsOf } from "./agents.ts";
import { imageOf, zipOf } from "./archives.ts";
import type { BuiltSkill } from "./attachments.ts";

export const kagentTarget: Target = { name: "kagent", packsFiles: true, settings: KAGENT_SETTINGS, emit: emitCrews };

function emitCrews(crews: readonly CrewModel[], out: Emitter): void {
  for (const crew of crews) {
    const { version } = kagentSettingsOf(crew.view.environment.config);
    const newer = version === undefined ? crew.hosted.find(({ document }) => isOfNewApi(document)) : undefined;
    if (newer || /^v?[1-9]/.test(version ?? "")) {
      const cause = newer ? "this is a resource of kagent 1.x" : `kagent.version is ${version ?? ""}`;
      const help =
        "for a cluster that runs 0.9 or 0.10, set kagent.version to that; --target agent-skills writes the skills alone";
      out.fail(newer, `${cause}, and adl cannot build for 1.x until the shape of its Agent is settled`, help);
      return;
    }
    const built = crew.skills.map((skill): BuiltSkill => [skill.name, emitSkill(crew, skill, out)]);
    const manifests = manifestsOf(crew, built, out);
    if (manifests.length > 0) out.file(crew, "agents.yaml", toYamlStream(manifests));
  }
}

/** Writes a skill in each form that kagent can fetch, and gives the tag of its image. */
function emitSkill(crew: CrewModel, skill: Skill, out: Emitter): string {
  const entries = emitSkillFolder(crew, skill, "skills", out, loadersNamed(["kagent"]));
  if (entries.length === 0) return "";
  out.archive(crew, `archives/${skill.name}.zip`, zipOf(entries), entries);
  const { tag, files, layer } = imageOf(
    entries,
    kagentSettingsOf(crew.view.environment.config).tag,
    out.options.digest,
  );
  for (const [path, bytes] of files) {
    // Only the index has a word of the user's, the tag. The rest is the layer, and digests.
    if (path === "index.json") out.file(crew, `images/${skill.name}/${path}`, bytes);
    else out.archive(crew, `images/${skill.name}/${path}`, bytes, bytes === layer ? entries : []);
  }
  return tag;
}

// Skills that are saved where their host does not look.

import { fileNameOf, folderOf, type FileContext } from "@adl/model";
import { findFrontMatter, sliceOf, type Span } from "@adl/parser";
import { LOADERS, type Quirk } from "../../shared/skill-format/loaders.ts";
import { effectOn, failsOn } from "../../shared/skill-format/verdicts.ts";
import { listsOwnSkills, placeOfSkill, skillAround } from "./place.ts";

/** `SKILL.md` in any case, or Markdown that lies directly in a folder of skills. */
export function mayBeSkillFile(path: string): boolean {
  return /\/(?:skill\.md|skills?\/(?!readme\b)[^/]+\.md)$/i.test(path);
}

export function isLoneFile(path: string): boolean {
  return fileNameOf(path).toLowerCase() !== "skill.md";
}

/** A file of another name is taken for a skill only if it describes itself as one, and no real one stands in for it. */
export function isMeantAsSkill(context: FileContext): boolean {
  const { path, text } = context.file;
  if (fileNameOf(path) === "SKILL.md") return true;
  const frontMatter = findFrontMatter(text);
  if (!frontMatter || !/^description:/m.test(sliceOf(text, frontMatter.yaml))) return false;
  const { collection } = placeOfSkill(context);
  const folder = folderOf(path);
  if (isLoneFile(path)) return folder === collection && !context.exists(path.replace(/\.md$/i, "/SKILL.md"));
  // Where the disk ignores case, the file answers to both names.
  const hasTwin = fileNameOf(context.realPath(`${folder}/SKILL.md`) ?? "") === "SKILL.md";
  return !hasTwin && context.projectPath.includes("/skills/") && !skillAround(context, folderOf(folder));
}

export function checkDiscovery(context: FileContext, at: Span, name: string): void {
  const { path } = context.file;
  const { meant, collection, plugin } = placeOfSkill(context);
  const report = (quirk: Quirk, fact: string, help: string): void => {
    const loaders = meant.length > 0 ? meant : LOADERS;
    const isStruck = loaders.some((loader) => failsOn(loader, quirk) || loader.mayDrop?.includes(quirk));
    const effect = effectOn(isStruck ? loaders : LOADERS, quirk, "not find");
    context.report("undiscovered-skill", at, `${fact}, so ${effect}`, {
      help,
      severity: isStruck ? undefined : "info",
    });
  };
  if (isLoneFile(path)) report("file-name", "this skill has no folder of its own", `move it to ${name}/SKILL.md`);
  else if (fileNameOf(path) !== "SKILL.md")
    report("file-name", `this file is called ${fileNameOf(path)}`, "rename it to SKILL.md, in capitals");
  else if (collection !== undefined && folderOf(folderOf(path)).length > collection.length) {
    if (plugin !== undefined && listsOwnSkills(context, plugin)) return;
    const group = folderOf(folderOf(path)).slice(collection.length + 1);
    report(
      "grouping-folder",
      `this skill lies in the grouping folder ${group}`,
      `move it directly into ${fileNameOf(collection)}/`,
    );
  }
}

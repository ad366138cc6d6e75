// The files that go with a skill which has a folder of its own.

import { REVIEW_FILE } from "@adl/checker";
import { bodiesOf } from "@adl/compiler";
import { compareText, CONFIG_FILE, folderOf, isWithin, type Bundle, type BundledFile, type Skill } from "@adl/model";
import { childOf, relativePath } from "../files/paths.ts";
import type { Exclusions } from "./exclusions.ts";
import type { LoadedProject } from "./loaded-project.ts";
import { SKILL_FILE } from "./scope.ts";
import type { Selection } from "./selection.ts";

export function bundleIn(selection: Selection | undefined, { file, body, hasFolder }: Skill): Bundle {
  const { loaded, project } = selection ?? {};
  if (!loaded || !project || !hasFolder) return { files: [], skipped: [], escaping: [] };
  const top = folderOf(file.path);
  // The fragments that it includes are in its text already, and a SKILL.md beside a SKILL.adl is what it was built into.
  const own = new Set([
    ...bodiesOf(project.view, body).map((part) => part.file.path),
    file.path,
    childOf(top, SKILL_FILE),
    childOf(top, REVIEW_FILE),
    childOf(top, CONFIG_FILE),
  ]);
  // A skill further in is built on its own. It comes along only for the sake of a link to it.
  const isOtherSkill = (path: string): boolean =>
    [SKILL_FILE, "SKILL.adl"].some((name) =>
      project.summaryOf(childOf(path, name))?.resources.some(({ kind }) => kind === "skill"),
    ) && !body.content.text.includes(`${relativePath(top, path)}/`);
  return bundleBeside(loaded, file.path, (path) => own.has(path) || isOtherSkill(path));
}

function bundleBeside(project: LoadedProject, skillFile: string, isElsewhere: (path: string) => boolean): Bundle {
  const { fileSystem } = project;
  const top = folderOf(skillFile);
  const [files, skipped, escaping]: [BundledFile[], string[], Bundle["escaping"][number][]] = [[], [], []];
  // On Windows, and on some shared disks, only git keeps the bit.
  const hasRunBitInGit = (path: string): boolean => project.repositories.trackedFile(path)?.type === "executable";
  const walk = (folder: string, outer: Exclusions, open: readonly string[]): void => {
    const entries = fileSystem.list(folder).sort((a, b) => compareText(a.name, b.name));
    const exclusions = outer.enter(folder, (name) => entries.some((entry) => entry.name === name));
    for (const { name } of entries) {
      const path = childOf(folder, name);
      if (isElsewhere(path) || exclusions.builtBy(path) !== undefined) continue;
      const shown = relativePath(top, path);
      const [stats, real] = [fileSystem.stat(path), fileSystem.realPath(path)];
      const isLeftOut = (at: string): boolean =>
        /(?:^|\/)\./.test(relativePath(top, at)) ||
        exclusions.ignores(at, name, stats?.type === "folder") ||
        project.isIgnoredByConfig(at, stats?.type === "folder");
      const realTop = open[0] ?? top;
      if (isLeftOut(path)) skipped.push(shown);
      else if (!stats || real === undefined || !isWithin(realTop, real))
        escaping.push({ path: shown, target: fileSystem.readLink(path), dangles: !stats });
      // A link must not carry along a file that is left out under its own name.
      else if (open.includes(real) || isLeftOut(top + real.slice(realTop.length))) skipped.push(shown);
      else if (stats.type === "folder") walk(path, exclusions, [...open, real]);
      else if (stats.type !== "file") skipped.push(shown);
      else
        files.push({
          path: shown,
          executable: stats.executable || hasRunBitInGit(real),
          read: () => fileSystem.readBytes(path),
        });
    }
  };
  if (fileSystem.list(top).length > 1) {
    const above = project.exclusionsAboveSkill(top).admittingOutput().through(top);
    // A skill that git ignores was asked for on purpose. One that it tracks in an ignored folder has only tracked files.
    const isIgnored = above.ignores(skillFile, "", false);
    walk(top, isIgnored ? above.admittingIgnored(top) : above, [fileSystem.realPath(top) ?? top]);
  }
  return { files, skipped, escaping };
}
